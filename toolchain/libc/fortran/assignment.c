/* Assignment of whole arrays, and the temporaries that flang's code builds piece by piece. */
#include "descriptor.h"

/* The bytes from an array's lowest element to the end of its highest. */
static void find_span(const Array *array, uintptr_t *low, uintptr_t *high) {
  *low = (uintptr_t)array->base, *high = *low + array->size;
  EACH_DIMENSION(array, const int64_t reach = (array->dim[d].extent - 1) * array->dim[d].stride;
                 *low += reach < 0 ? reach : 0, *high += reach > 0 ? reach : 0);
}

static bool overlap(const Array *a, const Array *b) {
  uintptr_t a_low, a_high, b_low, b_high;
  find_span(a, &a_low, &a_high);
  find_span(b, &b_low, &b_high);
  return a_low < b_high && b_low < a_high;
}

/* Gives an allocatable the shape of its new value, and the value. Returns false if it has that shape already. */
static bool reallocate(Array *to, const Array *from, int64_t size) {
  bool differs = !to->base || to->size != size;
  EACH_DIMENSION(from, differs |= to->dim[d].extent != from->dim[d].extent);
  if (!differs) return false;
  require(to->base || from->rank == to->rank, "a scalar is assigned to an array that is not allocated");
  char *old = to->base;
  to->size = size;
  EACH_DIMENSION(from, to->dim[d].extent = from->dim[d].extent);
  to->base = __oclkit_allocate(lay_out(to));
  EACH_DIMENSION(from, if (from->dim[d].extent) to->dim[d].lower = from->dim[d].lower);
  assign_all(to, from);
  free(old);
  return true;
}

static void assign(Array *to, const Array *from, int64_t size) {
  if (to->attribute == ALLOCATABLE && reallocate(to, from, size)) return;
  const int64_t count = count_of(to);
  require(!from->rank || count == count_of(from), "the two sides of an array assignment have different sizes");
  Array source;
  take_shape(&source, from);
  source.base = from->base;
  EACH_DIMENSION(from, source.dim[d].stride = from->dim[d].stride);
  bool backwards = false, copied = false;
  if (from->rank && !__oclkit_disjoint(to->base, from->base)) {
    /* The right direction is enough for a vector that is only shifted. */
    if (from->rank == 1 && to->dim[0].stride == from->dim[0].stride) {
      backwards = (to->base > from->base) == (to->dim[0].stride > 0);
    } else if ((copied = overlap(to, from))) {
      allocate(&source);
      move_all(&source, from);
    }
  }
  for (int64_t k = 0; k < count; k++) assign_element(to, &source, backwards ? count - 1 - k : k);
  if (copied) free(source.base);
}

void ENTRY(Assign)(Array *to, const Array *from, WHERE) { assign(to, from, from->size); }
void ENTRY(AssignExplicitLengthCharacter)(Array *to, const Array *from, WHERE) { assign(to, from, to->size); }

void ENTRY(AssignTemporary)(Array *to, const Array *from, WHERE) {
  if (to->attribute == ALLOCATABLE && !to->base) allocate_like(to, from);
  assign_all(to, from);
}

void ENTRY(CopyInAssign)(Array *copy, const Array *variable, WHERE) {
  allocate_like(copy, variable);
  move_all(copy, variable);
}

void ENTRY(CopyOutAssign)(const Array *variable, const Array *copy, WHERE) {
  if (variable) move_all(variable, copy);
  free(copy->base);
}

/* An array constructor that is being filled. The caller gives 80 bytes for it. */
typedef struct {
  Array *result;
  int64_t count, capacity;
  bool takes_length;
} Constructor;

void ENTRY(InitArrayConstructorVector)(Constructor *constructor, Array *result, bool takes_length,
#if __clang_major__ < 20 /* flang has the same version */
                                       UNUSED int size,
#endif
                                       WHERE) {
  *constructor = (Constructor){result, 0, result->dim[0].extent, takes_length};
  if (!result->base && !takes_length) {
    if (constructor->capacity <= 0) constructor->capacity = 32;
    allocate_vector(result, result->size, constructor->capacity);
    result->dim[0].extent = 0;
  }
}

/* Returns the address of the new elements. */
static char *extend(Constructor *constructor, int64_t added) {
  Array *result = constructor->result;
  const int64_t used = constructor->count * result->size;
  constructor->count += added;
  if (constructor->count > constructor->capacity || (constructor->takes_length && !result->base)) {
    constructor->capacity = 2 * constructor->count;
    char *larger = __oclkit_allocate(constructor->capacity * result->size);
    __builtin_memcpy(larger, result->base, used);
    free(result->base);
    result->base = larger;
  }
  result->dim[0].extent = constructor->count;
  return result->base + used;
}

void ENTRY(PushArrayConstructorSimpleScalar)(Constructor *constructor, const void *value) {
  copy_element(constructor->result, extend(constructor, 1), value);
}

void ENTRY(PushArrayConstructorValue)(Constructor *constructor, const Array *values) {
  Array *result = constructor->result;
  if (constructor->takes_length && !result->base) result->dim[0].stride = result->size = values->size;
  Array added;
  added.rank = 1, added.type = result->type, added.size = added.dim[0].stride = result->size;
  added.base = extend(constructor, added.dim[0].extent = count_of(values));
  for (int64_t k = 0; k < added.dim[0].extent; k++) assign_element(&added, values, k);
}

/* forall, where and vector subscripts save places and values, and then go through them in the same order. */
typedef struct Saved {
  struct Saved *next;
  Array array; /* cut off after its last dimension */
} Saved;

typedef struct {
  Saved *first, *last, *cursor;
  int64_t position;
} Stack;

static void copy_descriptor(Array *to, const Array *from, int rank) {
  to->base = from->base, to->size = from->size;
  for (int d = 0; d < rank; d++) to->dim[d] = from->dim[d];
}

static Stack *create_stack(void) {
  Stack *stack = __oclkit_temporary(sizeof *stack);
  *stack = (Stack){0};
  return stack;
}

static Array *push(Stack *stack, const Array *array, int64_t room) {
  const int64_t size = (offsetof(Saved, array.dim) + array->rank * sizeof *array->dim + 15) & -16;
  Saved *saved = __oclkit_allocate(size + room);
  saved->next = NULL;
  saved->array.rank = array->rank, saved->array.type = array->type;
  copy_descriptor(&saved->array, array, array->rank);
  if (room) saved->array.base = (char *)saved + size;
  if (stack->last)
    stack->last->next = saved;
  else
    stack->first = stack->cursor = saved;
  stack->last = saved;
  return &saved->array;
}

static void fetch(Stack *stack, int64_t position, Array *result) {
  if (position < stack->position) stack->cursor = stack->first, stack->position = 0;
  for (; stack->position < position; stack->position++) stack->cursor = stack->cursor->next;
  const Array *saved = &stack->cursor->array;
  result->version = 0, result->attribute = result->has_addendum = 0;
  result->rank = saved->rank, result->type = saved->type;
  copy_descriptor(result, saved, saved->rank);
}

static void destroy_stack(Stack *stack) {
  for (Saved *saved = stack->first, *next; saved; saved = next) next = saved->next, free(saved);
  free(stack);
}

void *ENTRY(CreateDescriptorStack)(WHERE) { return create_stack(); }
void ENTRY(PushDescriptor)(Stack *stack, const Array *place) { push(stack, place, 0); }
void ENTRY(DescriptorAt)(Stack *stack, int64_t position, Array *result) { fetch(stack, position, result); }
void ENTRY(DestroyDescriptorStack)(Stack *stack) { destroy_stack(stack); }

void *ENTRY(CreateValueStack)(WHERE) { return create_stack(); }
void ENTRY(ValueAt)(Stack *stack, int64_t position, Array *result) { fetch(stack, position, result); }
void ENTRY(DestroyValueStack)(Stack *stack) { destroy_stack(stack); }

void ENTRY(PushValue)(Stack *stack, const Array *value) {
  Array *copy = push(stack, value, count_of(value) * value->size);
  lay_out(copy);
  for (int64_t k = 0, count = count_of(value); k < count; k++)
    copy_element(value, copy->base + k * value->size, element(value, k));
}
