/* For headers that C and OpenCL C share. What OpenCL C has of <limits.h> is built in. */
