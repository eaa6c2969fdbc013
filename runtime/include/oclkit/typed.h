/* The part of the C API that knows types: buffers, ranges and arguments. Include <oclkit/oclkit.h>.
   The macros need gcc or clang, and evaluate each argument once. Names that end with _ are for them and for stubs. */
#ifndef OCLKIT_TYPED_H
#define OCLKIT_TYPED_H

/* Each use is a new type, so give it a name with typedef. `element_` is there for its type, and points to nothing. */
#define OCLKIT_BUFFER(type)                                                                                            \
  union {                                                                                                              \
    oclkit_memory *memory;                                                                                             \
    __typeof__(type) *element_;                                                                                        \
  }

typedef OCLKIT_BUFFER(float) oclkit_float_buffer;
typedef OCLKIT_BUFFER(double) oclkit_double_buffer;
typedef OCLKIT_BUFFER(char) oclkit_char_buffer;
typedef OCLKIT_BUFFER(int8_t) oclkit_int8_buffer;
typedef OCLKIT_BUFFER(int16_t) oclkit_int16_buffer;
typedef OCLKIT_BUFFER(int32_t) oclkit_int32_buffer, oclkit_int_buffer;
typedef OCLKIT_BUFFER(int64_t) oclkit_int64_buffer;
typedef OCLKIT_BUFFER(uint8_t) oclkit_uint8_buffer;
typedef OCLKIT_BUFFER(uint16_t) oclkit_uint16_buffer;
typedef OCLKIT_BUFFER(uint32_t) oclkit_uint32_buffer;
typedef OCLKIT_BUFFER(uint64_t) oclkit_uint64_buffer;

/* clang-format off */
#define OCLKIT_KIND_(x) (__extension__ _Generic((x), \
  _Bool: OCLKIT_BOOL, char: (char)-1 < 1 ? OCLKIT_SIGNED : OCLKIT_UNSIGNED, \
  signed char: OCLKIT_SIGNED, short: OCLKIT_SIGNED, int: OCLKIT_SIGNED, long: OCLKIT_SIGNED, \
  long long: OCLKIT_SIGNED, __int128: OCLKIT_SIGNED, \
  unsigned char: OCLKIT_UNSIGNED, unsigned short: OCLKIT_UNSIGNED, unsigned: OCLKIT_UNSIGNED, \
  unsigned long: OCLKIT_UNSIGNED, unsigned long long: OCLKIT_UNSIGNED, unsigned __int128: OCLKIT_UNSIGNED, \
  float: OCLKIT_FLOATING, double: OCLKIT_FLOATING, long double: OCLKIT_FLOATING, \
  float _Complex: OCLKIT_COMPLEX, double _Complex: OCLKIT_COMPLEX, long double _Complex: OCLKIT_COMPLEX, \
  default: OCLKIT_RECORD))
/* clang-format on */
#define OCLKIT_TYPE_(x) {OCLKIT_KIND_(x), sizeof(x)}
/* An array has the class of a pointer too, but another type after the comma. */
#define OCLKIT_IS_ADDRESS_(x)                                                                                          \
  (__builtin_classify_type(x) == __builtin_classify_type((void *)0) && OCLKIT_HAS_TYPE_(x, __typeof__((void)0, x)))
#define OCLKIT_ELEMENT_(x) {OCLKIT_IS_ADDRESS_(x) ? OCLKIT_ADDRESS : OCLKIT_KIND_(x), sizeof(x)}
#define OCLKIT_IS_(x, kind, size) (OCLKIT_KIND_(x) == (kind) && sizeof(x) == (size))
#define OCLKIT_HAS_TYPE_(x, type) __builtin_types_compatible_p(__typeof__(x), type)
#define OCLKIT_ASSERT_(condition, message) __extension__ _Static_assert(condition, message)

/* `x` if it is a buffer. Otherwise some buffer, so that what follows compiles and an assertion can explain. */
#define OCLKIT_IS_BUFFER_(x) (__builtin_classify_type(x) == __builtin_classify_type(*(oclkit_char_buffer *)0))
#define OCLKIT_AS_BUFFER_(x) __builtin_choose_expr(OCLKIT_IS_BUFFER_(x), x, (oclkit_char_buffer){0})
/* A pointer to the element type: the handle of a buffer, or the host's own pointer. */
#define OCLKIT_POINTER_(x) __builtin_choose_expr(OCLKIT_IS_BUFFER_(x), OCLKIT_AS_BUFFER_(x).element_, x)
#define OCLKIT_IS_WRITABLE_(pointer) !OCLKIT_HAS_TYPE_(&*(pointer), const __typeof__(*(pointer)) *)

/* `data`, which must point to the buffer's type, to rows of it, or to void. */
#define OCLKIT_DATA_(buffer, data) (OCLKIT_CHECK_DATA_(buffer, data), (data))
#define OCLKIT_CHECK_DATA_(buffer, data)                                                                               \
  __extension__({                                                                                                      \
    typedef __typeof__(*(buffer).element_) oclkit_wanted_;                                                             \
    typedef __typeof__(*__builtin_choose_expr(OCLKIT_HAS_TYPE_(data, void *) || OCLKIT_HAS_TYPE_(data, const void *),  \
                                              (buffer).element_, data)) oclkit_given_;                                 \
    OCLKIT_ASSERT_(__builtin_types_compatible_p(oclkit_given_, oclkit_wanted_) ||                                      \
                       __builtin_types_compatible_p(oclkit_given_, oclkit_wanted_[]),                                  \
                   "the host's elements do not have the type of the buffer's");                                        \
    (void)0;                                                                                                           \
  })

/* A null pointer has no room, and a negative count has a message of its own. */
static inline int oclkit_exceeds_(size_t count, size_t room, size_t element) {
  return room != 0 && room != (size_t)-1 && (ptrdiff_t)count > 0 && count > room / element;
}
/* `call`, unless the compiler sees that `data` has fewer than `count` elements. `call` gets that as `oclkit_n_`. */
#define OCLKIT_WITHIN_(buffer, data, count, call)                                                                      \
  __extension__({                                                                                                      \
    const size_t oclkit_n_ = (size_t)(count), oclkit_room_ = __builtin_object_size(data, 0);                           \
    oclkit_exceeds_(oclkit_n_, oclkit_room_, sizeof *(buffer).element_)                                                \
        ? oclkit_fail("the count is more than the host's array holds; a count is of elements, not bytes")              \
        : (call);                                                                                                      \
  })

/* `buffer` and `part` are pointers where the call sets them. */
#define oclkit_create(buffer, device, count, data)                                                                     \
  OCLKIT_WITHIN_(*(buffer), data, count,                                                                               \
                 oclkit_create_memory(&(buffer)->memory, device, &(oclkit_type)OCLKIT_ELEMENT_(*(buffer)->element_),   \
                                      oclkit_n_, OCLKIT_DATA_(*(buffer), data)))
#define oclkit_slice(part, buffer, offset, count)                                                                      \
  oclkit_slice_memory(&(part)->memory, (oclkit_memory *)OCLKIT_DATA_(*(part), (buffer).element_), offset, count)
#define OCLKIT_TRANSFER_(function, buffer, data, count, offset)                                                        \
  OCLKIT_WITHIN_(buffer, data, count, function((buffer).memory, OCLKIT_DATA_(buffer, data), oclkit_n_, offset))
#define oclkit_read(buffer, data, count) OCLKIT_TRANSFER_(oclkit_read_memory, buffer, data, count, NULL)
#define oclkit_write(buffer, data, count) OCLKIT_TRANSFER_(oclkit_write_memory, buffer, data, count, NULL)
#define oclkit_read_part(buffer, data, count, offset)                                                                  \
  OCLKIT_TRANSFER_(oclkit_read_memory, buffer, data, count, &(size_t){(size_t)(offset)})
#define oclkit_write_part(buffer, data, count, offset)                                                                 \
  OCLKIT_TRANSFER_(oclkit_write_memory, buffer, data, count, &(size_t){(size_t)(offset)})
/* C compilers only warn when a value's address is given for the value. */
/* clang-format off */
#define oclkit_fill(buffer, value) (__extension__({ \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wint-conversion\"") \
  const __typeof__(*(buffer).element_) oclkit_element_[] = {value}; \
  _Pragma("GCC diagnostic pop") \
  oclkit_fill_memory((buffer).memory, oclkit_element_); }))
/* clang-format on */
#define oclkit_copy(target, source)                                                                                    \
  oclkit_copy_memory((target).memory, (oclkit_memory *)OCLKIT_DATA_(target, (source).element_))
#define oclkit_size(buffer) oclkit_memory_size((buffer).memory)
/* A pointer to the buffer's type, for kernels. If there is none, it prints why and exits, as oclkit_check does. */
#define oclkit_address(buffer) ((__typeof__((buffer).element_))oclkit_address_((buffer).memory))
static inline void *oclkit_address_(oclkit_memory *memory) {
  void *address = NULL;
  oclkit_check(oclkit_memory_address(memory, &address));
  return address;
}
#define oclkit_free(buffer) oclkit_release((buffer).memory)
/* Takes the place of a buffer of `buffer_type` where a kernel accepts a null pointer. */
#define oclkit_null(buffer_type) ((buffer_type){OCLKIT_NULL_MEMORY})

static inline oclkit_range oclkit_counts_(int dimensions, const int64_t n[7]) {
  oclkit_range range = {{0, {0}}, {dimensions, {n[0], n[1], n[2], n[3], n[4], n[5], n[6]}}, {0, {0}}, 0};
  return range;
}
static inline oclkit_range oclkit_range1(int64_t n) { return oclkit_counts_(1, (int64_t[7]){n}); }
static inline oclkit_range oclkit_range2(int64_t nx, int64_t ny) { return oclkit_counts_(2, (int64_t[7]){nx, ny}); }
static inline oclkit_range oclkit_range3(int64_t nx, int64_t ny, int64_t nz) {
  return oclkit_counts_(3, (int64_t[7]){nx, ny, nz});
}
/* One to seven counts. */
#define oclkit_counts(...)                                                                                             \
  oclkit_counts_((int)(sizeof(int64_t[]){__VA_ARGS__} / sizeof(int64_t)), (int64_t[7]){__VA_ARGS__})

static inline oclkit_range oclkit_between_(oclkit_range begin, oclkit_range end) {
  end.begin = begin.end;
  return end;
}
static inline oclkit_range oclkit_with_local_(oclkit_range range, oclkit_range sizes) {
  range.local = sizes.end;
  return range;
}
/* For OpenCL C: rounded up to whole work-groups. */
static inline oclkit_range oclkit_padded(oclkit_range range) {
  range.padded = 1;
  return range;
}

/* An oclkit_range, or a count. */
#define OCLKIT_RANGE_(x)                                                                                               \
  __extension__({                                                                                                      \
    OCLKIT_ASSERT_(OCLKIT_HAS_TYPE_(x, oclkit_range) || OCLKIT_KIND_(x) <= OCLKIT_UNSIGNED,                            \
                   "a range is an integer or an oclkit_range");                                                        \
    __builtin_choose_expr(OCLKIT_HAS_TYPE_(x, oclkit_range), x,                                                        \
                          oclkit_range1((int64_t)__builtin_choose_expr(OCLKIT_HAS_TYPE_(x, oclkit_range), 0, x)));     \
  })
/* The pieces of {nx, ny}, {nx, ny, nz} and so on. */
#define OCLKIT_BRACED_(dimensions, ...) oclkit_counts_(dimensions, (int64_t[7])__VA_ARGS__)
/* From `begin` up to, not including, `end`. */
#define oclkit_between(begin, end) oclkit_between_(OCLKIT_RANGE_(begin), OCLKIT_RANGE_(end))
#define oclkit_with_local(range, sizes) oclkit_with_local_(OCLKIT_RANGE_(range), OCLKIT_RANGE_(sizes))

static inline size_t oclkit_at_most_(size_t count, size_t room) { return count < room ? count : room; }

/* Arguments for launches by name. They last until the end of the enclosing block. */
#define oclkit_value(x) ((oclkit_argument){OCLKIT_VALUE, OCLKIT_TYPE_(x), (__typeof__(x)[]){x}, 1})
#define oclkit_buffer(buffer) ((oclkit_argument){OCLKIT_MEMORY, {OCLKIT_ANY, 1}, (buffer).memory, 1})
/* Where the compiler sees that the object is smaller than `count`, the launch is refused. */
#define oclkit_host(pointer, count)                                                                                    \
  ((oclkit_argument){OCLKIT_HOST, OCLKIT_TYPE_(*(pointer)), pointer,                                                   \
                     oclkit_at_most_(count, __builtin_object_size(pointer, 0) / sizeof *(pointer))})
#define oclkit_local(type, count) ((oclkit_argument){OCLKIT_LOCAL, OCLKIT_TYPE_(*(type *)0), NULL, (size_t)(count)})

#define OCLKIT_RESULT_(x, count)                                                                                       \
  (OCLKIT_IS_BUFFER_(x) ? oclkit_buffer(OCLKIT_AS_BUFFER_(x)) : oclkit_host(OCLKIT_POINTER_(x), count))

#endif
