# Rules for kernels, for GNU make. See docs/install.md.
#
#   include $(shell pkg-config --variable=makefile oclkit)
#   $(call oclkit_module,kernels,saxpy.c)
#
#   demo: main.o kernels.ocl/kernels.o
#   	$(CXX) $^ $(OCLKIT_LIBS) -o $@
#   main.o: kernels.ocl/kernels.hpp

OCLKIT_PREFIX := $(abspath $(dir $(realpath $(lastword $(MAKEFILE_LIST))))../..)
OCLCC ?= $(OCLKIT_PREFIX)/bin/oclcc
OCLKIT_LIBS = $(OCLKIT_PREFIX)/lib/libOclWrapper.a -lOpenCL -lstdc++ -lm
# The host's /usr/include must not come before the device's C library.
override CPPFLAGS += $(filter-out -I/usr/include,-I$(OCLKIT_PREFIX)/include)
# What `make clean` should remove.
OCLKIT_PRODUCTS = ocl-modules

%.ocl.o: %
	$(OCLCC) -c $< -o $@ -MMD -MP -MF $@.d $(CPPFLAGS) $(OCLFLAGS)$(if $(filter %.c %.cl,$<),, -J ocl-modules)

oclkit_objects = $(foreach source,$1,$(if $(filter %.o %.a,$(source)),$(source),$(source).ocl.o))
oclkit_stub_option.hpp = --header
oclkit_stub_option.h = --c-header
oclkit_stub_option.f90 = --fortran-module

# $1: the name. $2: the objects. $3: the stubs.
define oclkit_rules
oclkit_goal := $$(.DEFAULT_GOAL)
override CPPFLAGS += -iquote $1.ocl
OCLKIT_PRODUCTS += $1.ocl $(filter %.ocl.o,$2) $(patsubst %,%.d,$(filter %.ocl.o,$2))

$1.ocl/$1.o: $2
	@mkdir -p $1.ocl
	$$(OCLCC) $$^ -o $$@ $(foreach stub,$3,$(oclkit_stub_option$(suffix $(stub)))=$(stub)) $$(OCLFLAGS)
$3: $1.ocl/$1.o
	@touch -c $$@
-include $(wildcard $(patsubst %,%.d,$2))
.DEFAULT_GOAL := $$(oclkit_goal)
endef

# $(call oclkit_module,NAME,SOURCES[,STUBS]), where STUBS are among hpp, h and f90.
oclkit_module = $(eval $(call oclkit_rules,$(strip $1),$(call oclkit_objects,$2),$(addprefix \
  $(strip $1).ocl/$(strip $1).,$(or $3,hpp h))))
