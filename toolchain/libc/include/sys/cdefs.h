/* The decorations that headers written for glibc use. */
#ifndef _SYS_CDEFS_H
#define _SYS_CDEFS_H 1

#define __BEGIN_DECLS
#define __END_DECLS
#define __THROW
#define __THROWNL
#define __NTH(function) function
#define __P(parameters) parameters
#define __CONCAT(a, b) a##b
#define __STRING(text) #text
#define __wur
#define __nonnull(parameters)
#define __attr_access(parameters)
#define __attr_dealloc(function, parameter)
#define __attr_dealloc_free
#define __attribute_const__ __attribute__((__const__))
#define __attribute_pure__ __attribute__((__pure__))
#define __attribute_malloc__ __attribute__((__malloc__))
#define __attribute_format_arg__(parameter)
#define __attribute_deprecated__ __attribute__((__deprecated__))
#define __attribute_warn_unused_result__ __attribute__((__warn_unused_result__))
#define __always_inline __inline __attribute__((__always_inline__))
#define __flexarr []
#define __restrict_arr __restrict
#define __glibc_likely(condition) __builtin_expect((condition), 1)
#define __glibc_unlikely(condition) __builtin_expect((condition), 0)

#endif
