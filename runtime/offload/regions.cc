#include "offload/regions.hpp"

#include "launch/session.hpp"

#include <cstring>
#include <deque>

namespace oclkit::offload {
namespace {

using format::offload::Entry;
using format::offload::Parameter;
using format::offload::Passing;
using format::offload::pointer_shift;
using format::offload::Source;

/// Kernels may compute their offsets in 32 bits.
constexpr std::int64_t farthest_base = 1 << 28;

/// One launch of one entry.
class RegionLaunch {
public:
  RegionLaunch(Table &table, const LinkedRegion &region, const Entry &entry, const std::vector<Captured> &captured)
      : table_(table), region_(region), entry_(entry) {
    values_.reserve(entry.parameter_count);
    for (const Parameter *parameter = begin(); parameter != end(); ++parameter) {
      Captured &value = values_.emplace_back(value_of(*parameter, captured));
      if (parameter->passing != Passing::number && !value.place && value.word != 0)
        value.place = table.at_address(value.word);
    }
  }

  /// The names of the pointers that lead to no memory of the device.
  std::string strays() const {
    std::string names;
    for (std::size_t nth = 0; nth < values_.size(); ++nth)
      if (const Parameter &parameter = begin()[nth];
          parameter.passing != Passing::number && !values_[nth].place && values_[nth].word != 0)
        names += (names.empty() ? "'" : ", '") + std::string(parameter.name) + "'";
    return names;
  }

  /// Whether each pointer is null, or can be given as a buffer and an offset.
  bool has_all_buffers() const {
    for (std::size_t nth = 0; nth < values_.size(); ++nth) {
      const auto &[word, place] = values_[nth];
      if (begin()[nth].passing != Passing::buffer && begin()[nth].passing != Passing::none) continue;
      if (place ? place.offset < -farthest_base : word != 0) return false;
    }
    return true;
  }

  /// Nothing if the loop's bounds lie in memory that is not mapped.
  std::optional<Range> iterations() {
    std::vector<std::uint64_t> words;
    for (std::size_t nth = 0; nth < values_.size(); ++nth)
      words.push_back(begin()[nth].passing == Passing::number ? values_[nth].word
                      : values_[nth].place                    ? (2 * nth + 3) << (pointer_shift - 1)
                                                              : 0);
    std::int64_t counts[3] = {0, 1, 1};
    entry_.count(words.data(), peek, this, counts);
    if (failure_) std::rethrow_exception(failure_);
    if (has_strayed_) return std::nullopt;
    Point point;
    point.dimensions = entry_.indices;
    for (std::int64_t nth = 0; nth < entry_.indices && counts[0] > 0; ++nth)
      point.values[entry_.indices - 1 - nth] = counts[nth] / (nth + 1 < entry_.indices ? counts[nth + 1] : 1);
    return Range(point);
  }

  void run(std::unique_lock<std::mutex> &lock, const Range &range, std::int64_t teams, std::int64_t device) {
    for (std::size_t nth = 0; nth < values_.size(); ++nth) pass(begin()[nth], values_[nth]);
    pass_number(teams, 4);
    pass_number(device, 4);
    region_.program->kernels[entry_.kernel].launch(table_.device, range, arguments_.data(), arguments_.size());
    for (auto &[part, staged] : results_) part.copy_from(*staged);
    forget_what_changes();
    lock.unlock();
    table_.device.finish();
    lock.lock();
    for (auto &[place, copy] : variables_) {
      std::string result(copy.size_bytes(), '\0');
      copy.read(result.data(), result.size());
      place.block->write(place.offset, result.data(), static_cast<std::int64_t>(result.size()));
    }
  }

private:
  const Parameter *begin() const { return entry_.parameters; }
  const Parameter *end() const { return entry_.parameters + entry_.parameter_count; }

  Captured value_of(const Parameter &parameter, const std::vector<Captured> &captured) {
    if (parameter.source == Source::captured) return captured.at(parameter.position);
    if (parameter.source == Source::variable) {
      const auto host =
          reinterpret_cast<std::uintptr_t>(region_.program->description.variables[parameter.position].host);
      return {0, table_.overlapping(host, 1)->start};
    }
    const Place slot = values_[parameter.position].place + parameter.offset;
    if (!slot) return {};
    Captured pointer{1, slot.block->attached(slot.offset)};
    if (!pointer.place && slot.block->holds(slot.offset, sizeof pointer.word))
      slot.block->peek(slot.offset, &pointer.word, sizeof pointer.word);
    return pointer;
  }

  // Generated code calls it, and cannot unwind.
  static void peek(void *context, std::uint64_t pointer, std::int64_t size, void *result) noexcept {
    auto &launch = *static_cast<RegionLaunch *>(context);
    const std::uint64_t number = (pointer >> pointer_shift) - 1, unit = std::uint64_t{1} << pointer_shift;
    const Place place = number < launch.values_.size()
                            ? launch.values_[number].place + static_cast<std::int64_t>(pointer % unit - unit / 2)
                            : Place();
    // With ones, no step of a loop is zero.
    std::memset(result, 0, size);
    *static_cast<char *>(result) = 1;
    try {
      if (place && place.block->holds(place.offset, size))
        place.block->peek(place.offset, result, size);
      else
        launch.has_strayed_ = true;
    } catch (...) {
      launch.failure_ = std::current_exception();
    }
  }

  void pass_number(std::uint64_t word, std::size_t size) {
    arguments_.push_back({Argument::value, {Element::signed_integer, size}, false, &words_.emplace_back(word)});
  }
  void pass_buffer(const RawBuffer &buffer) { arguments_.push_back({Argument::buffer, {}, true, &buffer}); }

  void pass(const Parameter &parameter, const Captured &value) {
    switch (parameter.passing) {
    case Passing::none: return;
    case Passing::number: return pass_number(value.word, parameter.size);
    case Passing::address: return pass_number(value.place ? table_.address_of(value.place) : value.word, 8);
    case Passing::reduction: return pass_reduction(parameter, value);
    case Passing::buffer:
      value.place ? pass_buffer(value.place.block->buffer()) : arguments_.push_back({Argument::null});
      return pass_number(value.place ? value.place.offset : 0, 8);
    }
  }

  static void make_truth_values(const Place &place, const Parameter &parameter) {
    std::string old(parameter.count * parameter.size, '\0'), truths = old;
    place.block->peek(place.offset, old.data(), static_cast<std::int64_t>(old.size()));
    for (std::size_t byte = 0; byte < old.size(); ++byte)
      if (old[byte] != 0) truths[byte - byte % parameter.size] = 1;
    if (truths != old) place.block->write(place.offset, truths.data(), static_cast<std::int64_t>(truths.size()));
  }

  // A driver cannot start a buffer at just any byte, so a part of a block is reduced in a copy.
  void pass_reduction(const Parameter &parameter, const Captured &value) {
    const auto [block, offset] = value.place;
    const auto bytes = parameter.count != 0               ? parameter.count * parameter.size
                       : block && block->holds(offset, 0) ? (block->size() - offset) / parameter.size * parameter.size
                                                          : 0;
    if (bytes != 0 && (!block || !block->holds(offset, bytes)))
      throw Error(std::string("'") + parameter.name + "' is reduced, but not all of that is mapped");
    if (parameter.is_logical) make_truth_values(value.place, parameter);
    // A declared variable has no buffer.
    if (bytes != 0 && block->is_variable()) {
      std::string start(bytes, '\0');
      block->peek(offset, start.data(), bytes);
      RawBuffer &copy = variables_.emplace_back(value.place, RawBuffer::uninitialized(table_.device, {}, bytes)).second;
      copy.write(start.data(), bytes);
      pass_buffer(copy);
      return parameter.count == 0 ? pass_number(bytes / parameter.size, 8) : void();
    }
    RawBuffer &given =
        buffers_.emplace_back(bytes == 0 ? RawBuffer(table_.device, {}, 0) : block->buffer().slice(offset, bytes));
    if (bytes != 0 && offset != 0) {
      const RawBuffer &part = results_.emplace_back(given, &given).first;
      (given = RawBuffer::uninitialized(table_.device, {}, bytes)).copy_from(part);
    }
    pass_buffer(given);
    if (parameter.count == 0) pass_number(bytes / parameter.size, 8);
  }

  void forget_what_changes() {
    table_.era += entry_.writes_elsewhere;
    for (std::size_t nth = 0; nth < values_.size(); ++nth)
      if (begin()[nth].is_written && values_[nth].place) values_[nth].place.block->forget();
  }

  Table &table_;
  const LinkedRegion &region_;
  const Entry &entry_;
  std::vector<Captured> values_; ///< one for each parameter
  bool has_strayed_ = false;
  std::exception_ptr failure_;
  std::vector<Argument> arguments_;
  std::deque<std::uint64_t> words_;
  std::deque<RawBuffer> buffers_;
  std::vector<std::pair<RawBuffer, const RawBuffer *>> results_;
  std::deque<std::pair<Place, RawBuffer>> variables_; ///< those that are reduced, each with its copy
};

std::int64_t choose_teams(const core::DeviceInfo &device, std::int64_t flags, const Wishes &wishes) {
  using namespace format::offload;
  if ((flags & is_serial) != 0 || ((flags & has_teams) == 0 && wishes.threads == 1)) return 1;
  if ((flags & has_teams) != 0 && wishes.teams > 0) return wishes.teams;
  if ((flags & has_distribute) == 0) return device.compute_units;
  const std::uint64_t enough = device.is_cpu() ? 16 * device.compute_units : 65536;
  return static_cast<std::int64_t>(wishes.iterations == 0 ? enough : std::min(wishes.iterations, enough));
}

/// Whether the clauses leave one thread for all the iterations.
bool must_keep_order(std::int64_t flags, const Wishes &wishes) {
  using namespace format::offload;
  return (flags & has_teams) == 0 ? wishes.threads == 1
                                  : wishes.teams == 1 && ((flags & needs_teams) != 0 || wishes.threads == 1);
}

} // namespace

void run_region(Table &table, std::unique_lock<std::mutex> &lock, int device, const LinkedRegion &region,
                const std::vector<Captured> &captured, const Wishes &wishes) {
  const format::offload::Region &described = *region.description;
  const std::int64_t teams = choose_teams(core::Access::session(table.device)->device(), described.flags, wishes);
  const Range each_team = (described.flags & format::offload::is_serial) != 0 ? Range() : Range(teams);
  RegionLaunch usual(table, region, described.usual, captured);
  if (described.careful.kernel < 0 || usual.has_all_buffers()) {
    if (!described.usual.count) return usual.run(lock, each_team, teams, device);
    if (described.careful.kernel < 0 || !must_keep_order(described.flags, wishes))
      if (const std::optional<Range> range = usual.iterations()) return usual.run(lock, *range, 1, device);
  }
  if (described.careful.kernel < 0) throw Error("the bounds of its loop are in memory that is not mapped");
  const std::string strays = usual.strays();
  try {
    RegionLaunch(table, region, described.careful, captured).run(lock, each_team, teams, device);
  } catch (const Fault &fault) {
    if (strays.empty() || fault.kind() != Fault::Kind::trap) throw;
    throw Error(fault.what() + ("\nWhat is not mapped: " + strays));
  }
}

} // namespace oclkit::offload
