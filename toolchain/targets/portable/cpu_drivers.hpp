// Macros with which a driver for CPUs builds the same text sooner. A program gets those that it uses.
#pragma once

namespace oclcc::portable {

/// Whether one instruction reaches memory of every space, at an address whose top bits are zero.
constexpr const char *one_space_definition = R"(#ifdef __x86_64__
#define OCLKIT_ONE_SPACE true
#else
#define OCLKIT_ONE_SPACE false
#endif
)";

/// These load a word from any address. PoCL's vload reads single bytes, which its optimiser must then join again.
constexpr const char *misaligned_definitions = R"(#ifdef __x86_64__
typedef uint __attribute__((may_alias, aligned(1))) oclkit_loose_uint;
typedef ulong __attribute__((may_alias, aligned(1))) oclkit_loose_ulong;
#define oclkit_misaligned_uint(space, p) (*(space oclkit_loose_uint *)(p))
#define oclkit_misaligned_ulong(space, p) (*(space oclkit_loose_ulong *)(p))
#else
#define oclkit_misaligned_uint(space, p) as_uint(vload4(0, p))
#define oclkit_misaligned_ulong(space, p) as_ulong(vload8(0, p))
#endif
)";

/// PoCL optimises each function as it compiles the source, and twice more at the launch. Before LLVM 17 the first round
/// optimises a function before it inlines it, so a body that is inlined into an `optnone` function gets that round
/// alone.
constexpr const char *can_optimize_once = "#if defined __x86_64__ && defined __clang_major__ && __clang_major__ < 17\n";

} // namespace oclcc::portable
