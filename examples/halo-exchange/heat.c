/* Heat spreads from the hot top edge of a plate. Each rank keeps its band of rows on its device, and only the rows at
   the band's edges travel. This is plain MPI and OpenMP. */
#include <mpi.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 64, COLUMNS = 256, STEPS = 1500 };

/* Row 0 and row `rows + 1` belong to the neighbours, or are the plate's edges. */
static void exchange(double *t, int rows, int above, int below) {
  double *first = t + COLUMNS, *last = t + rows * COLUMNS;
#pragma omp target update from(first[ : COLUMNS], last[ : COLUMNS])
  MPI_Sendrecv(first, COLUMNS, MPI_DOUBLE, above, 0, last + COLUMNS, COLUMNS, MPI_DOUBLE, below, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  MPI_Sendrecv(last, COLUMNS, MPI_DOUBLE, below, 1, t, COLUMNS, MPI_DOUBLE, above, 1, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
#pragma omp target update to(t[ : COLUMNS], last[COLUMNS : COLUMNS])
}

static void step(const double *t, double *next, int rows) {
#pragma omp target teams distribute parallel for collapse(2)
  for (int j = 1; j <= rows; j++)
    for (int i = 1; i < COLUMNS - 1; i++) {
      const int at = j * COLUMNS + i;
      next[at] = 0.25 * (t[at - 1] + t[at + 1] + t[at - COLUMNS] + t[at + COLUMNS]);
    }
}

int main(int argc, char **argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int rows = ROWS * (rank + 1) / ranks - ROWS * rank / ranks, size = (rows + 2) * COLUMNS;
  double *t = calloc(size, sizeof *t), *next = calloc(size, sizeof *next);
  if (!t || !next || ranks > ROWS) return MPI_Abort(MPI_COMM_WORLD, 1);
  for (int i = 0; rank == 0 && i < COLUMNS; i++) t[i] = next[i] = 100;

#pragma omp target enter data map(to : t[ : size], next[ : size])
  for (int done = 0; done < STEPS; done++) {
    exchange(t, rows, rank > 0 ? rank - 1 : MPI_PROC_NULL, rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL);
    step(t, next, rows);
    double *old = t;
    t = next, next = old;
  }
  /* In millionths, so that the sum is the same in any order. */
  long own = 0, heat;
  int on_host = 0;
#pragma omp target teams distribute parallel for reduction(+ : own) reduction(max : on_host)
  for (int at = COLUMNS; at < size - COLUMNS; at++) own += (long)(t[at] * 1e6), on_host = omp_is_initial_device();
#pragma omp target exit data map(delete : t[ : size], next[ : size])

  MPI_Reduce(&own, &heat, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf("mean temperature %.9f, %s\n", heat * 1e-6 / (ROWS * COLUMNS), on_host ? "on the host" : "on a device");
  free(t), free(next);
  return MPI_Finalize();
}
