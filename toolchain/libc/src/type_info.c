/* dynamic_cast, on the type descriptions of the Itanium C++ ABI. A module has one description of each type. */
#include "libc.h"

/* A description starts with the address of the third entry of one of these, which tells its kind. */
#define KIND(name, symbol) const void *const name[3] __asm__("_ZTVN10__cxxabiv1" symbol "_type_infoE") = {0}
KIND(without_bases, "17__class");
KIND(with_one_base, "20__si_class");
KIND(with_bases, "21__vmi_class");
KIND(fundamental, "23__fundamental");
KIND(array, "17__array");
KIND(function, "20__function");
KIND(enumeration, "16__enum");
KIND(pointer, "19__pointer");
KIND(member_pointer, "29__pointer_to_member");

enum { VIRTUAL = 1, PUBLIC = 2, OFFSET_SHIFT = 8, MAX_PENDING = 32 };

typedef struct Class {
  const void *kind;
  const char *name;
  union {
    const struct Class *base;
    struct {
      unsigned flags, count;
    };
  };
  struct {
    const struct Class *type;
    long offset_and_flags;
  } bases[];
} Class;

/* A base of the whole object, as one path leads to it. */
typedef struct {
  const Class *type;
  char *address;
  char *wanted; /* the object of the wanted type of which it is a public base, or null */
  bool is_public;
} Part;

/* The distinct objects that a search has found, counted as far as two. */
typedef struct {
  char *address;
  unsigned count;
} Found;

static void note(Found *found, char *address) {
  if (found->count == 0 || found->address != address) found->count++;
  found->address = address;
}

NOINLINE void *__dynamic_cast(char *object, const Class *from, const Class *to, UNUSED ptrdiff_t hint) {
  char *table = *(char **)object;
  Part pending[MAX_PENDING];
  pending[0] = (Part){((const Class **)table)[-1], object + ((ptrdiff_t *)table)[-2], NULL, true};
  Found derived = {0}, anywhere = {0};
  bool from_is_public = false, to_is_public = false;
  for (unsigned count = 1; count != 0;) {
    Part part = pending[--count];
    if (part.type == to) {
      note(&anywhere, part.wanted = part.address);
      to_is_public |= part.is_public;
    }
    if (part.type == from && part.address == object) {
      from_is_public |= part.is_public;
      if (part.wanted) note(&derived, part.wanted);
    }
    if (part.type->kind == with_one_base + 2) {
      part.type = part.type->base;
      pending[count++] = part;
    } else if (part.type->kind == with_bases + 2) {
      for (unsigned i = 0; i < part.type->count; i++) {
        if (count == MAX_PENDING) __oclkit_fail_with(OCLKIT_FAULT_TRAP, "a class has too many bases for dynamic_cast");
        long flags = part.type->bases[i].offset_and_flags, offset = flags >> OFFSET_SHIFT;
        if (flags & VIRTUAL) offset = *(ptrdiff_t *)(*(char **)part.address + offset);
        pending[count++] = (Part){part.type->bases[i].type, part.address + offset, flags & PUBLIC ? part.wanted : NULL,
                                  part.is_public && flags & PUBLIC};
      }
    }
  }
  if (derived.count == 1) return derived.address;
  return from_is_public && to_is_public && anywhere.count == 1 ? anywhere.address : NULL;
}
