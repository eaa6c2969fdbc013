#include "modules/output.hpp"

#include "format/abi.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace oclkit::core {
namespace {

// The parts of one record. A kernel can overwrite the buffer, so nothing in it is believed.
class Items {
public:
  explicit Items(std::string_view bytes) : rest_(bytes) {}

  std::string text() {
    const std::string text(rest_.substr(0, rest_.find('\0')));
    skip(text.size() / 8 * 8 + 8);
    return text;
  }

  template <class T> T number() {
    T value{};
    std::memcpy(&value, rest_.data(), std::min(sizeof value, rest_.size()));
    skip(8);
    return value;
  }

private:
  void skip(std::size_t bytes) { rest_.remove_prefix(std::min(bytes, rest_.size())); }
  std::string_view rest_;
};

// `format` starts after a '%', and loses one conversion.
void print_conversion(std::FILE *stream, std::string_view &format, Items &items) {
  const auto take = [&](const char *characters) {
    const std::string_view taken = format.substr(0, format.find_first_not_of(characters));
    format.remove_prefix(taken.size());
    return std::string(taken);
  };
  const auto take_one = [&](char c) { return !format.empty() && format[0] == c && (format.remove_prefix(1), true); };
  std::string spec = "%" + take("-+ #0'");
  if (!take_one('*'))
    spec += take("0123456789");
  else if (const int width = items.number<int>(); width != 0)
    spec += std::to_string(width);
  if (take_one('.')) {
    if (!take_one('*'))
      spec += "." + take("0123456789");
    else if (const int precision = items.number<int>(); precision >= 0)
      spec += "." + std::to_string(precision);
  }
  const std::string length = take("hljztLq");
  if (format.empty()) return;
  const char conversion = format[0];
  format.remove_prefix(1);
  const auto is = [&](std::string_view set) { return set.find(conversion) != std::string_view::npos; };
  const auto print = [&](const std::string &modifier, auto value) {
    std::fprintf(stream, (spec + modifier + conversion).c_str(), value);
  };

  if (is("diouxXbB") && !length.empty() && length[0] != 'h')
    print("ll", items.number<long long>());
  else if (is("diouxXbBc"))
    print(length.substr(0, is("c") ? 1 : 2), items.number<int>());
  else if (is("aAeEfFgG"))
    print("", items.number<double>());
  else if (is("s"))
    print("", items.text().c_str());
  else if (is("p"))
    print("", items.number<void *>());
  else if (is("n"))
    items.number<void *>();
  else
    std::fputs(is("%") ? "%" : (spec + length + conversion).c_str(), stream);
}

void print_record(std::FILE *stream, Items items) {
  const std::string text = items.text();
  for (std::string_view format = text; !format.empty();) {
    const std::string_view plain = format.substr(0, format.find('%'));
    std::fwrite(plain.data(), 1, plain.size(), stream);
    if (plain.size() == format.size()) return;
    format.remove_prefix(plain.size() + 1);
    print_conversion(stream, format, items);
  }
}

std::string describe_fault(std::uint32_t fault, int status, const char *stack_option) {
  switch (fault) {
  case OCLKIT_FAULT_ASSERT: return "an assertion failed";
  case OCLKIT_FAULT_ABORT: return "abort() was called";
  case OCLKIT_FAULT_EXIT: return "exit(" + std::to_string(status) + ") was called";
  case OCLKIT_FAULT_STACK: return std::string("stack overflow; raise the limit with ") + stack_option;
  case OCLKIT_FAULT_HEAP: return "the device's heap is exhausted; raise the limit with oclcc --heap-size";
  case OCLKIT_FAULT_BAD_CALL:
    return "a call through a pointer that is not a function of that type, or one between C and C++ that passes a "
           "struct by value";
  case OCLKIT_FAULT_TRAP: return "it reached a trap";
  case OCLKIT_FAULT_MOVED: return "the driver moved the module's variables, so the pointers among them are stale";
  case OCLKIT_FAULT_THROW: return "an exception was not caught";
  default: return "it overwrote the module's state; look for a write out of bounds";
  }
}

} // namespace

void print_records(std::string_view records) {
  oclkit_output_record record{};
  for (; records.size() >= sizeof record; records.remove_prefix(record.size)) {
    std::memcpy(&record, records.data(), sizeof record);
    if (record.size < sizeof record || record.size > records.size()) break;
    print_record(record.stream == 2 ? stderr : stdout,
                 Items(records.substr(sizeof record, record.size - sizeof record)));
  }
  // A Fortran or Perl host has an output buffer of its own.
  std::fflush(stdout);
}

Fault make_fault(const std::string &kernels, std::uint32_t fault, int status, const std::string &message,
                 const char *stack_option) {
  std::string text = describe_fault(fault, status, stack_option);
  if (!message.empty())
    text = fault == OCLKIT_FAULT_ASSERT || fault == OCLKIT_FAULT_THROW ? message : text + ": " + message;
  const std::uint32_t known = fault <= OCLKIT_FAULT_THROW ? fault : std::uint32_t{OCLKIT_FAULT_TRAP};
  return {kernels + ": " + text, static_cast<Fault::Kind>(known), status};
}

} // namespace oclkit::core
