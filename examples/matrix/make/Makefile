# make && ./matrix        To choose the device or the kernel's macros: make OCL_OPTIONS='dev=CPU nth=16'
FC = gfortran
OCL_LDFLAGS = -L. -L$(OPENCL_DIR) -lOclWrapperF -lOclWrapper -lOpenCL -lstdc++

matrix: trace.f95 oclWrapper.o
	$(FC) -O2 -o $@ $^ $(OCL_LDFLAGS)

# SCons knows whether the options have changed.
oclWrapper.o: FORCE
	scons -Q $(OCL_OPTIONS)

clean:
	scons -Q -c
	rm -f matrix

.PHONY: clean FORCE
