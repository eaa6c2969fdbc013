/* How a project's build options reach the prebuilt library. Installed libraries keep this layout: only add at the end.
 */
#ifndef OCLWRAPPER_SETTINGS_H
#define OCLWRAPPER_SETTINGS_H

struct OclWrapperSettings {
  int configured;          /* 0 in the toolkit's own library */
  const char *device_type; /* "cpu", "gpu" or "acc"; empty for the best device */
  int device, platform;    /* -1: automatic */
  int read_mode;           /* MRMODE */
  int verbose, device_info, platform_info, fpga;
  const char *kernel_options;
};

extern "C" __attribute__((visibility("default"))) const OclWrapperSettings oclkit_wrapper_settings;

namespace oclkit_wrapper {

/* What the macros of the file that is being compiled say. */
static constexpr OclWrapperSettings macro_settings = {
    1,
#if defined(DEV_GPU)
    "gpu",
#elif defined(DEV_ACC) || defined(DEV_FPGA)
    "acc",
#elif defined(DEV_CPU)
    "cpu",
#else
    "",
#endif
#ifdef DEVIDX
    DEVIDX,
#else
    -1,
#endif
#ifdef PLATIDX
    PLATIDX,
#else
    -1,
#endif
#ifdef MRMODE
    MRMODE,
#else
    0,
#endif
#ifdef VERBOSE
    1,
#else
    0,
#endif
#ifdef DEVINFO
    1,
#else
    0,
#endif
#ifdef PLATINFO
    1,
#else
    0,
#endif
#ifdef FPGA
    1,
#else
    0,
#endif
    "",
};

} // namespace oclkit_wrapper

#endif
