/* No guard: each inclusion follows NDEBUG anew. */
#include <features.h>

__attribute__((__noreturn__)) void __assert_fail(const char *, const char *, unsigned, const char *);

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, 0))
#endif

#if __STDC_VERSION__ >= 201112L && __STDC_VERSION__ <= 201710L && !defined static_assert
#define static_assert _Static_assert
#endif
