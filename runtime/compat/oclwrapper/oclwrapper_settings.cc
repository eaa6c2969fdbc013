// A project compiles this with its own macros, and puts the object into its copy of the library.
#include "oclwrapper/settings.h"

using oclkit_wrapper::macro_settings;

#ifdef OCLWRAPPER_DEFAULTS
#pragma weak oclkit_wrapper_settings
static constexpr int configured = 0;
// What OclBuilder gives with no options.
#define KERNEL_OPTS                                                                                                    \
  "-cl-fast-relaxed-math -DEXT_DEFS -DKERNEL=1 -DSELECT=1 -DNTH=1 -DNUNITS=1 -DWIDTH=1024 -DWX=128 -DWY=128 -DWZ=64 "  \
  "-DLOOP_ORDER=1"
#else
static constexpr int configured = 1;
#endif
#ifndef KERNEL_OPTS
#define KERNEL_OPTS ""
#endif

const OclWrapperSettings oclkit_wrapper_settings = {
    configured,
    macro_settings.device_type,
    macro_settings.device,
    macro_settings.platform,
    macro_settings.read_mode,
    macro_settings.verbose,
    macro_settings.device_info,
    macro_settings.platform_info,
    macro_settings.fpga,
    KERNEL_OPTS,
};
