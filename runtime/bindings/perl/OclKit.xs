/* The C API for Perl, and a module's manifest as Perl data. The runtime is linked in, and hidden.
   Perl dies with longjmp, so no C++ object that owns anything is alive at a call of check. */
#include "bindings/c/boundary.hpp"
#include "launch/access.hpp"
#include "modules/loaded_module.hpp"
#include "format/element.hpp"

#include <sstream>

#define PERL_NO_GET_CONTEXT
#include <EXTERN.h>
#include <perl.h>
#include <XSUB.h>
#undef form

using namespace oclkit;

/* Carp names the line of the user's script. */
static void check(pTHX_ oclkit_status status) {
  if (status == OCLKIT_OK) return;
  char *message[] = {const_cast<char *>(oclkit_message()), nullptr};
  call_argv("Carp::croak", G_DISCARD, message);
}

/* Freed with Perl's temporaries. */
template <class Type> static Type *zeros(pTHX_ size_t count) {
  return static_cast<Type *>(memset(SvPVX(sv_2mortal(newSV(count * sizeof(Type) + 1))), 0, count * sizeof(Type)));
}

static SV *at(pTHX_ AV *list, SSize_t position) { return *av_fetch(list, position, 1); }
static SV *text(pTHX_ const std::string &bytes) { return newSVpvn(bytes.data(), bytes.size()); }

static SV *hash(pTHX_ std::initializer_list<std::pair<const char *, SV *>> fields) {
  HV *result = newHV();
  for (const auto &[name, value] : fields) hv_store(result, name, strlen(name), value, 0);
  return newRV_noinc(MUTABLE_SV(result));
}

template <class Item, class Convert> static SV *array(pTHX_ const std::vector<Item> &items, Convert convert) {
  AV *result = newAV();
  for (const Item &item : items) av_push(result, convert(aTHX_ item));
  return newRV_noinc(MUTABLE_SV(result));
}

static SV *type_data(pTHX_ const format::Type &type);

static SV *member_data(pTHX_ const format::Member &member) {
  return hash(aTHX_ {{"name", text(aTHX_ member.name)}, {"offset", newSVuv(member.offset)},
                     {"bits", newSVuv(member.bit_width)}, {"type", type_data(aTHX_ member.type)}});
}

/* Types share the lists of their members, as they do in the manifest. */
static SV *members_data(pTHX_ const format::Members &members) {
  HV *known = get_hv("OclKit::Type::MEMBERS", GV_ADD);
  const std::string &id = members.id();
  SV **list = hv_fetch(known, id.data(), id.size(), 0);
  if (!list) list = hv_store(known, id.data(), id.size(), array(aTHX_ members.list(), member_data), 0);
  return newSVsv(*list);
}

static SV *type_data(pTHX_ const format::Type &type) {
  SV *data = hash(aTHX_ {{"name", text(aTHX_ type.name)}, {"kind", newSViv(format::as_element(type).kind)},
                         {"size", newSVuv(type.size)}, {"count", newSVuv(type.count)},
                         {"element", type.element.empty() ? newSV(0) : type_data(aTHX_ type.element.front())},
                         {"members", members_data(aTHX_ type.members)}});
  return sv_bless(data, gv_stashpvs("OclKit::Type", GV_ADD));
}

static SV *parameter_data(pTHX_ const format::Parameter &parameter) {
  static const char *const roles[] = {"index", "value", "buffer", "local", "result", "result", "result", "image", "sampler"};
  return hash(aTHX_ {{"name", text(aTHX_ parameter.name)}, {"spelling", text(aTHX_ parameter.spelling)},
                     {"role", newSVpv(parameter.is_reduction() ? "result" : roles[static_cast<int>(parameter.role)], 0)},
                     {"count", newSVuv(parameter.count)}, {"type", type_data(aTHX_ parameter.type)}});
}

static SV *kernel_data(pTHX_ const format::Kernel &kernel) {
  const std::vector<format::Parameter> given(kernel.parameters.begin(), kernel.parameters.end() - format::shape_count(kernel.parameters));
  const bool has_range = kernel.index_count() != 0 || kernel.language == format::Language::opencl;
  return hash(aTHX_ {{"name", text(aTHX_ kernel.name)}, {"has_range", newSViv(has_range)},
                     {"parameters", array(aTHX_ given, parameter_data)}});
}

static SV *export_data(pTHX_ const format::Export &variable) {
  return hash(aTHX_ {{"name", text(aTHX_ variable.name)}, {"type", type_data(aTHX_ variable.type)}});
}

static oclkit_point point_from(pTHX_ AV *numbers) {
  oclkit_point point{static_cast<int>(av_count(numbers)), {}};
  for (int d = 0; d < point.dimensions && d < static_cast<int>(std::size(point.values)); ++d) point.values[d] = SvIV(at(aTHX_ numbers, d));
  return point;
}

/* [form, data]: the data is a handle, a count of bytes, or packed bytes, which a result replaces. */
static oclkit_argument argument_from(pTHX_ SV *reference) {
  AV *pair = MUTABLE_AV(SvRV(reference));
  oclkit_argument argument{static_cast<int>(SvIV(at(aTHX_ pair, 0))), {OCLKIT_ANY, 1}, nullptr, 1};
  SV *data = at(aTHX_ pair, 1);
  if (argument.form == OCLKIT_MEMORY) argument.data = INT2PTR(void *, SvUV(data));
  if (argument.form == OCLKIT_LOCAL) argument.count = SvUV(data);
  if (argument.form == OCLKIT_VALUE) argument.data = SvPVbyte(data, argument.type.size);
  if (argument.form == OCLKIT_HOST) argument.data = SvPVbyte_force(data, argument.count);
  return argument;
}

typedef const oclkit_module *ModuleHandle;

MODULE = OclKit PACKAGE = OclKit::C

PROTOTYPES: DISABLE

TYPEMAP: <<END
oclkit_device * T_PTR
oclkit_memory * T_PTR
ModuleHandle T_PTR
END

void
release(void *handle)
  CODE:
    oclkit_release(handle);

oclkit_device *
open(const char *selector)
  CODE:
    check(aTHX_ oclkit_open(&RETVAL, selector));
  OUTPUT:
    RETVAL

void
finish(oclkit_device *device)
  CODE:
    check(aTHX_ oclkit_finish(device));

SV *
scalar_type(const char *name)
  CODE:
    RETVAL = &PL_sv_undef;
    for (const format::Scalar &scalar : format::scalars) {
      std::istringstream names{std::string(scalar.perl)};
      for (std::string one; std::getline(names, one, ',');)
        if (one == name) RETVAL = type_data(aTHX_ scalar.type(name));
    }
  OUTPUT:
    RETVAL

SV *
describe(oclkit_device *device)
  CODE:
    oclkit_device_info info;
    check(aTHX_ oclkit_describe(device, &info));
    RETVAL = hash(aTHX_ {{"name", newSVpv(info.name, 0)}, {"platform_name", newSVpv(info.platform_name, 0)},
                         {"type", newSVpv(info.type, 0)}, {"compute_units", newSVuv(info.compute_units)},
                         {"memory_size", newSVuv(info.memory_size)}, {"max_buffer_size", newSVuv(info.max_buffer_size)}});
  OUTPUT:
    RETVAL

oclkit_memory *
create(oclkit_device *device, int kind, size_t size, size_t count, SV *packed)
  CODE:
    const oclkit_type type{kind, size};
    check(aTHX_ oclkit_create_memory(&RETVAL, device, &type, count, SvOK(packed) ? SvPVbyte_nolen(packed) : nullptr));
  OUTPUT:
    RETVAL

oclkit_memory *
slice(oclkit_memory *memory, size_t offset, size_t count)
  CODE:
    check(aTHX_ oclkit_slice_memory(&RETVAL, memory, offset, count));
  OUTPUT:
    RETVAL

void
read(oclkit_memory *memory, size_t size, size_t count)
  PPCODE:
    SV *packed = sv_2mortal(newSVpvs(""));
    char *data = SvGROW(packed, size * count + 1);
    check(aTHX_ oclkit_read_memory(memory, data, count, nullptr));
    data[size * count] = 0;
    SvCUR_set(packed, size * count);
    XPUSHs(packed);

void
write(oclkit_memory *memory, SV *packed, size_t count, SV *offset)
  CODE:
    const size_t start = SvOK(offset) ? SvUV(offset) : 0;
    check(aTHX_ oclkit_write_memory(memory, SvPVbyte_nolen(packed), count, SvOK(offset) ? &start : nullptr));

void
fill(oclkit_memory *memory, SV *packed)
  CODE:
    check(aTHX_ oclkit_fill_memory(memory, SvPVbyte_nolen(packed)));

void
copy(oclkit_memory *target, oclkit_memory *source)
  CODE:
    check(aTHX_ oclkit_copy_memory(target, source));

ModuleHandle
load(const char *path)
  CODE:
    check(aTHX_ oclkit_load(&RETVAL, path));
  OUTPUT:
    RETVAL

ModuleHandle
compile(oclkit_device *device, AV *names_and_texts, AV *flags)
  CODE:
    const size_t count = av_count(names_and_texts) / 2;
    oclkit_source *sources = zeros<oclkit_source>(aTHX_ count);
    for (size_t i = 0; i < count; ++i) {
      SV *name = at(aTHX_ names_and_texts, 2 * i), *source = at(aTHX_ names_and_texts, 2 * i + 1);
      sources[i] = {SvPV_nolen(name), SvOK(source) ? SvPV_nolen(source) : nullptr};
    }
    const char **words = zeros<const char *>(aTHX_ av_count(flags) + 1);
    for (size_t i = 0; i < av_count(flags); ++i) words[i] = SvPV_nolen(at(aTHX_ flags, i));
    check(aTHX_ oclkit_compile(&RETVAL, device, sources, count, words));
  OUTPUT:
    RETVAL

SV *
manifest(ModuleHandle module)
  CODE:
    const format::Module *manifest = nullptr;
    check(aTHX_ c::guarded([&] { manifest = &core::Access::module(c::module_of(module))->manifest(); }));
    RETVAL = hash(aTHX_ {{"name", text(aTHX_ manifest->name)}, {"kernels", array(aTHX_ manifest->kernels, kernel_data)},
                         {"variables", array(aTHX_ manifest->exports, export_data)}});
  OUTPUT:
    RETVAL

void
launch(ModuleHandle module, oclkit_device *device, const char *kernel, AV *begin, AV *end, AV *local, int padded, AV *list)
  CODE:
    const oclkit_range range{point_from(aTHX_ begin), point_from(aTHX_ end), point_from(aTHX_ local), padded};
    oclkit_argument *arguments = zeros<oclkit_argument>(aTHX_ av_count(list));
    for (size_t i = 0; i < av_count(list); ++i) arguments[i] = argument_from(aTHX_ at(aTHX_ list, i));
    check(aTHX_ oclkit_launch(module, device, kernel, &range, arguments, av_count(list)));

void
variable(ModuleHandle module, oclkit_device *device, const char *name, bool sets, SV *pair)
  CODE:
    const oclkit_argument argument = argument_from(aTHX_ pair);
    check(aTHX_ (sets ? oclkit_set : oclkit_get)(module, device, name, &argument));
