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

# oclcc takes from the host's flags those that change macros, headers or layouts. $1: the source.
oclkit_cxx = %.cc %.cpp %.cxx %.c++ %.C
oclkit_host_flags = $(if $(filter $(oclkit_cxx),$1),--host-flags $(filter -%,$(CXX)) $(CXXFLAGS) --other-host-flags \
  $(FFLAGS) $(FCFLAGS) $(CFLAGS) $(filter -%,$(CC) $(FC)) --end-host-flags,$(call oclkit_other_flags,$1))
oclkit_other_flags = $(if $(filter %.c,$1),--host-flags $(CFLAGS) --other-host-flags $(FFLAGS) $(FCFLAGS),$(if \
  $(filter %.cl,$1),--other-host-flags $(FFLAGS) $(FCFLAGS) $(CFLAGS),--host-flags $(FFLAGS) $(FCFLAGS) \
  --other-host-flags $(CFLAGS))) $(CXXFLAGS) $(filter -%,$(CC) $(CXX) $(FC)) --end-host-flags
oclkit_compile_flags = $(call oclkit_host_flags,$1) $(CPPFLAGS) $(OCLFLAGS)$(if \
  $(filter %.c %.cl $(oclkit_cxx),$1),, -J ocl-modules)
oclkit_depfile_flags = -MMD -MP -MF $@.d --gnu-make

# A .flags file holds a command's flags. It is written only when they change, and then makes the command run again.
oclkit_record = $(if $(findstring <$1>,$(file <$@)),,$(shell mkdir -p $(@D))$(file >$@,<$1>))
.PHONY: oclkit-always
.PRECIOUS: %.ocl.o.flags
%.ocl.o.flags: oclkit-always
	+@$(call oclkit_record,$(OCLCC) $(call oclkit_compile_flags,$*))

%.ocl.o: % %.ocl.o.flags $(wildcard $(OCLCC))
	$(OCLCC) -c $< -o $@ $(oclkit_depfile_flags) $(call oclkit_compile_flags,$<)

oclkit_objects = $(foreach source,$1,$(if $(filter %.o %.a,$(source)),$(source),$(source).ocl.o))
oclkit_stub_option.hpp = --header
oclkit_stub_option.h = --c-header
oclkit_stub_option.f90 = --fortran-module

# $1: the name. $2: the objects. $3: the stubs.
define oclkit_rules
oclkit_goal := $$(.DEFAULT_GOAL)
override CPPFLAGS += -iquote $1.ocl
OCLKIT_PRODUCTS += $1.ocl $(foreach object,$(filter %.ocl.o,$2),$(object) $(object).d $(object).flags)

$1.ocl/$1.o.flags: oclkit-always
	+@$$(call oclkit_record,$$(OCLCC) $2 $3 $$(OCLFLAGS))
$1.ocl/$1.o: $2 $1.ocl/$1.o.flags
	$$(OCLCC) $$(wordlist 1,$(words $(sort $2)),$$^) -o $$@ $$(oclkit_depfile_flags) \
	  $(foreach stub,$3,$(oclkit_stub_option$(suffix $(stub)))=$(stub)) $$(OCLFLAGS)
$3: $1.ocl/$1.o
	@touch -c $$@
-include $(wildcard $(patsubst %,%.d,$2 $1.ocl/$1.o))
.DEFAULT_GOAL := $$(oclkit_goal)
endef

# $(call oclkit_module,NAME,SOURCES[,STUBS]), where STUBS are among hpp, h and f90.
oclkit_module = $(eval $(call oclkit_rules,$(strip $1),$(call oclkit_objects,$2),$(addprefix \
  $(strip $1).ocl/$(strip $1).,$(or $3,hpp h))))
