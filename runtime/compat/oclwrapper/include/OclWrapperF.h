/* The C interface, and for C++ also the class. A wrapper's handle is an OclWrapper*, a buffer's a cl::Buffer*. */
#ifndef OCLWRAPPER_F_H
#define OCLWRAPPER_F_H

#include "OclWrapperC.h"

#ifdef __cplusplus
#include "OclWrapper.h"

template <class Pointer> Pointer fromWord(int64_t word) { return reinterpret_cast<Pointer>(word); }
template <class Pointer> int64_t toWord(Pointer pointer) { return reinterpret_cast<int64_t>(pointer); }
#endif

#endif
