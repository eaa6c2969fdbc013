/* Allocatable variables of device code, which live on the device's heap. */
#include "descriptor.h"

#define STATUS bool has_status, UNUSED const Array *message, WHERE

/* gfortran's values for `stat=`. */
enum { NOT_ALLOCATED = 1, CANNOT_ALLOCATE = 5014 };

static void require_intrinsic_type(const Array *array) {
  require_of(array->type, array->type != DERIVED,
             "a device can allocate or free a derived type only in the procedure that declares the variable");
}

void ENTRY(AllocatableSetBounds)(Array *array, int dim, int64_t lower, int64_t upper) {
  if (array->base) return;
  EACH_DIMENSION(array, if (d == dim) array->dim[d].lower = upper < lower ? 1 : lower,
                 array->dim[d].extent = upper < lower ? 0 : upper - lower + 1);
}

void ENTRY(AllocatableApplyMold)(Array *array, const Array *mold, UNUSED int rank) {
  if (array->base) return;
  if (is_character(array->type) && !array->size) array->size = mold->size;
  EACH_DIMENSION(mold, array->dim[d].lower = mold->dim[d].lower, array->dim[d].extent = mold->dim[d].extent);
}

void ENTRY(AllocatableInitCharacterForAllocate)(Array *array, int64_t length, int kind, UNUSED int rank,
                                                UNUSED int corank) {
  if (!array->base) array->size = length < 0 ? 0 : length * kind;
}

/* oclcc calls these two for a derived type, once it has dealt with the components. */
int ENTRY(AllocatableAllocateBytes)(Array *array, STATUS) {
  require(has_status || !array->base, "'allocate' has a variable that is allocated already");
  if (array->base) return CANNOT_ALLOCATE;
  int64_t size = array->size;
  require_rank(array);
  EACH_DIMENSION(array, array->dim[d].stride = size, size *= array->dim[d].extent);
  array->base = __oclkit_allocate(size);
  return 0;
}

int ENTRY(AllocatableDeallocateBytes)(Array *array, STATUS) {
  require(has_status || array->base, "'deallocate' has a variable that is not allocated");
  if (!array->base) return NOT_ALLOCATED;
  free(array->base);
  array->base = NULL;
  return 0;
}

int ENTRY(AllocatableAllocate)(Array *array, STATUS) {
  require_intrinsic_type(array);
  return ENTRY(AllocatableAllocateBytes)(array, has_status, NULL, NULL, 0);
}

int ENTRY(AllocatableDeallocate)(Array *array, STATUS) {
  require_intrinsic_type(array);
  return ENTRY(AllocatableDeallocateBytes)(array, has_status, NULL, NULL, 0);
}

int ENTRY(AllocatableAllocateSource)(Array *array, const Array *source, STATUS) {
  const int status = ENTRY(AllocatableAllocateBytes)(array, has_status, NULL, NULL, 0);
  if (status == 0) assign_all(array, source);
  return status;
}

/* oclcc calls this to point a descriptor to a copy of its elements, if it has any. */
void ENTRY(CloneElements)(Array *array) {
  if (!array->base) return;
  Array old;
  take_shape(&old, array);
  old.base = array->base;
  EACH_DIMENSION(array, old.dim[d].stride = array->dim[d].stride);
  int64_t size = array->size;
  EACH_DIMENSION(array, array->dim[d].stride = size, size *= array->dim[d].extent);
  array->base = __oclkit_allocate(size);
  move_all(array, &old);
}

/* And these two to keep an assigned component where it was. The count is -1 unless both have as many bytes. */
int64_t ENTRY(CommonCount)(const Array *a, const Array *b) {
  return a->base && b->base && a->size == b->size && count_of(a) == count_of(b) ? count_of(a) : -1;
}

void ENTRY(TakeMemory)(Array *array, Array *old) {
  char *values = array->base;
  __builtin_memcpy(old->base, values, count_of(array) * array->size);
  array->base = old->base, old->base = NULL;
  free(values);
}

int ENTRY(MoveAlloc)(Array *to, Array *from, UNUSED const void *type, UNUSED STATUS) {
  if (to->base) require_intrinsic_type(to);
  free(to->base);
  to->base = from->base, to->size = from->size;
  EACH_DIMENSION(from, to->dim[d] = from->dim[d]);
  from->base = NULL;
  return 0;
}
