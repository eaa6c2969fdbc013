// The linker's name of a function says nothing of the layout of its types. So a class whose layout differs from an
// earlier release's has this tag, and an object that was compiled with that release's headers does not link.
#pragma once

#define OCLKIT_ABI_1 __attribute__((abi_tag("v1")))
