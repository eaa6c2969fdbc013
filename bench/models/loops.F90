! Four loops of a model, in each spelling. The flags choose the directives; CONCURRENT, HOST and QUEUED choose the rest.
#ifdef QUEUED
#define ASYNC async
#else
#define ASYNC
#endif
#define ARGUMENTS integer(4), value :: m, n; real(8) :: a(m, n), b(m, n), c(n), s; integer :: i, j

subroutine stencil(m, n, a, b, c, s) bind(c)
  ARGUMENTS
#ifdef CONCURRENT
  do concurrent (j = 2:n - 1, i = 2:m - 1)
    b(i, j) = 0.25d0 * (a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1))
  end do
#else
#ifdef HOST
  !$omp parallel do
#else
  !$acc parallel loop collapse(2) ASYNC
  !$omp target teams distribute parallel do simd collapse(2)
#endif
  do j = 2, n - 1
    do i = 2, m - 1
      b(i, j) = 0.25d0 * (a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1))
    end do
  end do
#endif
end subroutine

subroutine reduction(m, n, a, b, c, s) bind(c)
  ARGUMENTS
#ifdef CONCURRENT
  do concurrent (j = 1:n, i = 1:m) reduce(+:s)
    s = s + a(i, j) * a(i, j)
  end do
#else
#ifdef HOST
  !$omp parallel do reduction(+:s)
#else
  !$acc parallel loop collapse(2) reduction(+:s) present(a, s) ASYNC
  !$omp target teams distribute parallel do simd collapse(2) reduction(+:s)
#endif
  do j = 1, n
#ifdef HOST
    !$omp simd reduction(+:s)
#endif
    do i = 1, m
      s = s + a(i, j) * a(i, j)
    end do
  end do
#endif
end subroutine

subroutine row_sum(m, n, a, b, c, s) bind(c)
  ARGUMENTS
  real(8) :: total
#ifdef CONCURRENT
  do concurrent (j = 1:n) local(total)
    total = 0
    do concurrent (i = 1:m) reduce(+:total)
#else
#ifdef HOST
  !$omp parallel do private(total)
#else
  !$acc parallel loop gang private(total) present(a, c) ASYNC
  !$omp target teams distribute private(total)
#endif
  do j = 1, n
    total = 0
#ifdef HOST
    !$omp simd reduction(+:total)
#else
    !$acc loop vector reduction(+:total)
    !$omp parallel do simd reduction(+:total)
#endif
    do i = 1, m
#endif
      total = total + a(i, j)
    end do
    c(j) = total
  end do
end subroutine

subroutine column_solve(m, n, a, b, c, s) bind(c)
  ARGUMENTS
#ifdef CONCURRENT
  do concurrent (i = 1:m)
#else
#ifdef HOST
  !$omp parallel do simd private(j)
#else
  !$acc parallel loop gang vector ASYNC
  !$omp target teams distribute parallel do simd private(j)
#endif
  do i = 1, m
#endif
    b(i, 1) = a(i, 1)
    do j = 2, n
      b(i, j) = a(i, j) - 0.5d0 * b(i, j - 1)
    end do
    do j = n - 1, 1, -1
      b(i, j) = b(i, j) + 0.25d0 * b(i, j + 1)
    end do
  end do
end subroutine

subroutine map_array(count, x) bind(c)
  integer(8), value :: count
  real(8) :: x(count)
#ifndef HOST
  !$acc enter data copyin(x)
  !$omp target enter data map(to: x)
#endif
end subroutine

subroutine read_array(count, x) bind(c)
  integer(8), value :: count
  real(8) :: x(count)
#ifndef HOST
  !$acc update self(x)
  !$omp target update from(x)
#endif
end subroutine

subroutine wait_for_regions() bind(c)
  !$acc wait
end subroutine
