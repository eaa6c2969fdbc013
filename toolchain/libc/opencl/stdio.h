/* For headers that C and OpenCL C share. What OpenCL C has of <stdio.h> is built in. */
