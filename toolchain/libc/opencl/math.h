/* For headers that C and OpenCL C share. What OpenCL C has of <math.h> is built in. */
