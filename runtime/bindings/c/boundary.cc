#include "bindings/c/boundary.hpp"

#include "devices/handle.hpp"
#include "process/process.hpp"
#include "process/table.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <optional>

namespace oclkit::c {
namespace {

static_assert(OCLKIT_FAULT == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
static_assert(int{OCLKIT_INTEGER} == Element::enumeration && int{OCLKIT_RECORD} == Element::record);

// The main thread's thread_local objects are destroyed before atexit handlers run, and those may still call us.
thread_local bool message_is_gone = false;
struct Message {
  std::string text;
  ~Message() { message_is_gone = true; }
};

std::string &message() {
  thread_local Message own;
  return message_is_gone ? core::immortal<Message>().text : own.text;
}

struct Handles : core::Table<const void *, std::optional<Object>> {
  std::atomic<std::uintptr_t> last{reinterpret_cast<std::uintptr_t>(OCLKIT_NULL_MEMORY)};
};

// In a forked child, a thread that no longer exists may hold the lock.
bool is_forked() { return !core::driver_usable() && !core::exiting(); }

std::optional<Object> find(const void *handle) {
  if (is_forked()) core::require_driver();
  return core::immortal<Handles>().find(handle);
}

template <class Type> Type object_of(const void *handle, const char *missing, cl_int code) {
  std::optional<Object> object = find(handle);
  if (!object || !std::holds_alternative<Type>(*object)) throw Error(missing, code);
  return std::get<Type>(std::move(*object));
}

} // namespace

oclkit_status current_status() noexcept {
  const auto keep = [](const char *text, oclkit_status status) {
    try {
      message() = text;
    } catch (const std::bad_alloc &) {
      message() = "out of memory"; // short enough to need none
    }
    return status;
  };
  try {
    throw;
  } catch (const Error &error) {
    return keep(error.what(), error.code());
  } catch (const std::bad_alloc &) {
    return keep("the host is out of memory", CL_OUT_OF_HOST_MEMORY);
  } catch (const std::exception &error) {
    return keep(error.what(), Error::invalid_value);
  }
}

void *new_handle(Object object) {
  if (is_forked()) core::require_driver();
  auto &handles = core::immortal<Handles>();
  void *handle = reinterpret_cast<void *>(handles.last += 2); // NOLINT(performance-no-int-to-ptr)
  handles.put(handle, std::move(object));
  return handle;
}

Device device_of(const oclkit_device *handle) {
  return object_of<Device>(handle, "the device was never opened, or has been closed", CL_INVALID_DEVICE);
}

RawBuffer buffer_of(const oclkit_memory *handle) {
  return object_of<RawBuffer>(handle, "the buffer was never created, or has been freed", CL_INVALID_MEM_OBJECT);
}

Module module_of(const oclkit_module *handle) {
  if (handle && reinterpret_cast<std::uintptr_t>(handle) % 2 == 0 && !is_forked()) return Module(*handle);
  return object_of<Module>(handle, "the module was never loaded, or has been freed", CL_INVALID_PROGRAM);
}

Element element_from(const oclkit_type &type) {
  if (type.kind < OCLKIT_ANY || type.kind > OCLKIT_ADDRESS)
    throw Error("there is no oclkit_kind " + std::to_string(type.kind));
  const Element element{static_cast<Element::Kind>(type.kind), type.size};
  const std::size_t part = element.kind == Element::complex ? type.size / 2 : type.size;
  if (element.is_number() && (part == 0 || part > 16 || (part & (part - 1)) != 0))
    throw Error("there is no number of " + std::to_string(type.size) + " bytes");
  if (element.kind == Element::pointer && type.size != sizeof(void *))
    throw Error("there is no pointer of " + std::to_string(type.size) + " bytes");
  return element;
}

} // namespace oclkit::c

using namespace oclkit;

const char *oclkit_message() { return c::message().c_str(); }

void oclkit_check(oclkit_status status) {
  if (status == OCLKIT_OK) return;
  std::fprintf(stderr, "oclkit: error: %s\n", oclkit_message());
  std::exit(1);
}

oclkit_status oclkit_fail(const char *message) {
  return c::guarded([&] { throw Error(c::required(message, "the message")); });
}

oclkit_status oclkit_share(const void **copy, const void *handle) {
  return c::guarded([&] {
    c::required(copy, "the place for the copy");
    std::optional<c::Object> object = c::find(handle);
    *copy = object ? c::new_handle(std::move(*object)) : handle;
  });
}

void oclkit_release(const void *handle) {
  if (handle && !c::is_forked()) core::immortal<c::Handles>().take(handle);
}
