/* libstdc++'s configuration. With this value, std::string is compiled from its header like any other template, and
   does not need the host's shared library. */
#include_next <bits/c++config.h>

#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE (-1)
