/* The intrinsics on one real or complex number that flang does not expand itself. */
#include "descriptor.h"
#include <math.h>

#define KIND_float 4
#define KIND_double 8
#define LETTER_float c
#define LETTER_double z
#define JOIN(a, b, c) a##b##c
#define JOINED(a, b, c) JOIN(a, b, c)
/* _FortranA<name><kind of REAL><suffix> */
#define OF_KIND(name, suffix) JOINED(ENTRY(name), JOINED(KIND_, REAL, ), suffix)
#define OF_COMPLEX(name) JOINED(_FortranA, JOINED(LETTER_, REAL, ), name)

#define GENERIC "../fortran/scalars_generic.h"
#include "../src/real.h"

#if __clang_major__ >= 22
/* flang's own code for NEAREST raises floating-point flags. No routine that reads them is here. */
uint32_t ENTRY(MapException)(uint32_t flags) { return flags; }
void ENTRY(feraiseexcept)(UNUSED uint32_t flags) {}
#endif
