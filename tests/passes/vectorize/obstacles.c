// Code that could tell that indices run together stays scalar, even if the user insists.
// RUN: oclcc --emit=llvm -fopt-info-vec -fvectorize=always %s
// CONTROL: oclcc --emit=llvm -fopt-info-vec -fno-vectorize %s
// NOWHERE: is vectorised
#include <oclkit/kernel.h>
#include <stdio.h>

// CHECK-DAG: 'locks' is not vectorised for AVX2: {{.*}} may be a lock
OCL_KERNEL void locks(ocl_index i, int *lock) {
  while (__atomic_exchange_n(lock + i % 2, 1, __ATOMIC_ACQUIRE)) continue;
}

// CHECK-DAG: 'prints' is not vectorised for AVX2: it calls 'printf', whose calls must stay in order
OCL_KERNEL void prints(ocl_index i) { printf("%ld", i); }

// CHECK-DAG: 'keeps' is not vectorised for AVX2: it uses a thread-local variable
_Thread_local int own[4];
OCL_KERNEL void keeps(ocl_index i, int *y) { own[y[i]]++, y[i] = own[i % 4]; }
