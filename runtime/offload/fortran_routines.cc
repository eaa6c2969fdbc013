// The routines of Fortran's modules `openacc` and `omp_lib` that concern devices. All of OpenACC's queues are the one
// that a device has, and a transfer has ended when its routine returns.
#include "offload/devices.hpp"
#include "offload/fortran_constructs.hpp"

namespace oclkit::offload {
namespace {

using namespace format::offload;

constexpr std::int32_t host_type = 2, device_type = 4; // acc_device_host, acc_device_not_host

template <class Length> FortranVariable argument(std::int32_t use, const HostDescriptor &array, const Length *bytes) {
  if (!bytes) return {use, ";the argument;", {array, array.rank, array.element_size, true}};
  return {use, ";the argument;", {array, 0, static_cast<std::int64_t>(*bytes), false}};
}

bool is_present(const FortranVariable &variable) {
  const std::optional<int> device = is_host_chosen ? std::nullopt : device_for(-1);
  if (!device) return true;
  Table &table = table_of(*device);
  const std::lock_guard lock(table.mutex);
  const Item item = variable.item();
  const Mapping *mapping = table.overlapping(item.begin, std::max<std::size_t>(item.size, 1));
  return mapping && mapping->holds(item.begin, item.size);
}

} // namespace

#define OCLKIT_DATA_ROUTINE_FOR(name, Length, bits, what, use)                                                         \
  OCLKIT_OPENMP void oclkit_##name##_##bits##_(const HostDescriptor &array, const Length *bytes) {                     \
    or_stop(#name, [&] { move_variables(Move::what, {argument(use, array, bytes)}, {";" #name ";;0;0;;"}); });         \
  }                                                                                                                    \
  OCLKIT_OPENMP void oclkit_##name##_async_##bits##_(const HostDescriptor &array, const Length *bytes) {               \
    oclkit_##name##_##bits##_(array, bytes);                                                                           \
  }
#define OCLKIT_DATA_ROUTINE(name, what, use)                                                                           \
  OCLKIT_DATA_ROUTINE_FOR(name, std::int32_t, 4, what, use)                                                            \
  OCLKIT_DATA_ROUTINE_FOR(name, std::int64_t, 8, what, use)                                                            \
  OCLKIT_OPENMP void oclkit_##name##_async_(const HostDescriptor &array) { oclkit_##name##_4_(array, nullptr); }
OCLKIT_DATA_ROUTINE(acc_copyin, enter_counted, copy_to)
OCLKIT_DATA_ROUTINE(acc_create, enter_counted, 0)
OCLKIT_DATA_ROUTINE(acc_copyout, leave_counted, copy_from)
OCLKIT_DATA_ROUTINE(acc_copyout_finalize, leave_counted, copy_from | use_deletes)
OCLKIT_DATA_ROUTINE(acc_delete, leave_counted, 0)
OCLKIT_DATA_ROUTINE(acc_delete_finalize, leave_counted, use_deletes)
OCLKIT_DATA_ROUTINE(acc_update_device, update, copy_to | use_requires)
OCLKIT_DATA_ROUTINE(acc_update_self, update, copy_from | use_requires)

OCLKIT_OPENMP int oclkit_acc_is_present_4_(const HostDescriptor &array, const std::int32_t *bytes) {
  return or_stop("acc_is_present", [&] { return is_present(argument(0, array, bytes)); });
}
OCLKIT_OPENMP int oclkit_acc_is_present_8_(const HostDescriptor &array, const std::int64_t *bytes) {
  return or_stop("acc_is_present", [&] { return is_present(argument(0, array, bytes)); });
}

OCLKIT_OPENMP int oclkit_acc_get_num_devices_(const std::int32_t &type) {
  return type == host_type ? 1 : type == 0 ? 0 : or_stop("acc_get_num_devices", device_count);
}
OCLKIT_OPENMP void oclkit_acc_set_device_type_(const std::int32_t &type) { is_host_chosen = type == host_type; }
OCLKIT_OPENMP int oclkit_acc_get_device_type_() {
  return is_host_chosen || or_stop("acc_get_device_type", is_disabled) ? host_type : device_type;
}
OCLKIT_OPENMP void oclkit_choose_(const std::int64_t &number) {
  or_stop("acc_set_device_num",
          [&] { set_default_device(number < 0 ? first_default_device() : static_cast<int>(number)); });
}
OCLKIT_OPENMP void oclkit_acc_set_device_num_(const std::int32_t &number, const std::int32_t &type) {
  if (type != 0) oclkit_acc_set_device_type_(type);
  if (type != host_type) oclkit_choose_(number);
}
OCLKIT_OPENMP int oclkit_acc_get_device_num_(const std::int32_t &type) {
  return type == host_type ? 0 : or_stop("acc_get_device_num", default_device);
}
OCLKIT_OPENMP void oclkit_acc_init_(const std::int32_t &type) {
  if (type != host_type) or_stop("acc_init", [] { move_variables(Move::update, {}, {}); });
}
OCLKIT_OPENMP int oclkit_acc_on_device_(const std::int32_t &type) { return type == host_type; }
OCLKIT_OPENMP void oclkit_acc_wait_all_() { or_stop("acc_wait", finish_busy_devices); }
OCLKIT_OPENMP void oclkit_acc_wait_() { oclkit_acc_wait_all_(); }
OCLKIT_OPENMP void oclkit_acc_shutdown_() { oclkit_acc_wait_all_(); }
OCLKIT_OPENMP int oclkit_acc_async_test_all_() { return oclkit_acc_wait_all_(), 1; }
OCLKIT_OPENMP int oclkit_acc_async_test_() { return oclkit_acc_async_test_all_(); }
OCLKIT_OPENMP void oclkit_acc_wait_async_() {}
OCLKIT_OPENMP void oclkit_acc_wait_all_async_() {}

OCLKIT_OPENMP int omp_get_num_devices_() { return or_stop("omp_get_num_devices", device_count); }
OCLKIT_OPENMP int omp_get_initial_device_() { return omp_get_num_devices_(); }
OCLKIT_OPENMP int omp_get_device_num_() { return omp_get_num_devices_(); }
OCLKIT_OPENMP int omp_is_initial_device_() { return 1; }
OCLKIT_OPENMP int omp_get_default_device_() { return or_stop("omp_get_default_device", default_device); }
OCLKIT_OPENMP void omp_set_default_device_(const std::int32_t &device) {
  or_stop("omp_set_default_device", [&] { set_default_device(device); });
}
OCLKIT_OPENMP void omp_set_default_device_8_(const std::int64_t &device) {
  omp_set_default_device_(static_cast<std::int32_t>(device));
}

} // namespace oclkit::offload
