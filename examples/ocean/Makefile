# `make run` builds with gfortran, and `OMPI_FC=oclkit-fc make run` for a device.
FC = mpif90
FFLAGS = -O2 -ffp-contract=off -fopenacc -foffload=disable
RANKS = 2
OBJECTS = kinds.o settings.o ranks.o grid.o state.o halos.o forcing.o turbulence.o ice.o dynamics.o tracers.o mixing.o \
  plankton.o drifters.o averages.o restart.o diagnostics.o main.o

ocean: $(OBJECTS)
	$(FC) $(FFLAGS) $^ -o $@

%.o: %.f90
	$(FC) $(FFLAGS) -c $<

settings.o ranks.o: kinds.o
grid.o: settings.o ranks.o
state.o: grid.o
halos.o forcing.o ice.o mixing.o drifters.o averages.o restart.o diagnostics.o: state.o
turbulence.o: halos.o
plankton.o: ice.o
dynamics.o: turbulence.o ice.o
dynamics.o tracers.o: halos.o forcing.o
main.o: $(filter-out main.o,$(OBJECTS))

run: ocean
	mpirun -np $(RANKS) ./ocean

clean:
	rm -rf ocean *.o *.mod ocl-modules

.PHONY: run clean
