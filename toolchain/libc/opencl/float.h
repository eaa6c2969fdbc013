/* For headers that C and OpenCL C share. What OpenCL C has of <float.h> is built in. */
