#include "shared.h"

float fused_residue(float a, float b) { return shared_residue(a, b); }

#pragma clang fp contract(fast)
