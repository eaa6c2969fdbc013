# After `source env/ocl_env.sh`: make && mpirun -n 2 ./heat
export OMPI_CC = oclkit-cc
CC = mpicc
CFLAGS = -O2 -fopenmp

heat: heat.c
