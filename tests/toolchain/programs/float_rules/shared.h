/* Each file gets these with its own rules. */
#ifdef __OPENCL_VERSION__
static float shared_residue(float a, float b) { return a * a - b; }
#else
inline float shared_lost(float small, float large) { return (small + large) - large; }
#endif
