# `make run` builds with gfortran, and `OMPI_FC=oclkit-fc make run` for a device.
FC = mpif90
FFLAGS = -O2 -ffp-contract=off -fopenacc -foffload=disable
RANKS = 2
OBJECTS = kinds.o settings.o ranks.o grid.o state.o halos.o forcing.o dynamics.o tracers.o mixing.o diagnostics.o main.o

ocean: $(OBJECTS)
	$(FC) $(FFLAGS) $^ -o $@

%.o: %.f90
	$(FC) $(FFLAGS) -c $<

settings.o ranks.o: kinds.o
grid.o: settings.o ranks.o
state.o: grid.o
halos.o forcing.o mixing.o diagnostics.o: state.o
dynamics.o tracers.o: halos.o forcing.o
main.o: dynamics.o tracers.o mixing.o diagnostics.o

run: ocean
	mpirun -np $(RANKS) ./ocean

clean:
	rm -rf ocean *.o *.mod ocl-modules

.PHONY: run clean
