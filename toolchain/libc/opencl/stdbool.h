/* For headers that C and OpenCL C share. What OpenCL C has of <stdbool.h> is built in. */
