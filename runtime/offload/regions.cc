#include "offload/regions.hpp"

#include "launch/session.hpp"

#include <algorithm>
#include <cstring>
#include <list>

namespace oclkit::offload {
namespace {

using format::offload::Entry;
using format::offload::Parameter;
using format::offload::Passing;
using format::offload::pointer_shift;
using format::offload::Source;

/// Kernels may compute their offsets in 32 bits.
constexpr std::int64_t farthest_base = 1 << 28;

/// Elements that are reduced in a copy. It may reach past them, to others that the region changes in place.
struct Copy {
  Place place;
  RawBuffer buffer;
  std::string start;
  std::int64_t element;

  void put_back() const {
    const auto bytes = static_cast<std::int64_t>(start.size());
    std::string result(bytes, '\0'), now = result;
    buffer.read(result.data(), bytes);
    place.block->peek(place.offset, now.data(), bytes);
    for (std::int64_t at = 0; at < bytes; at += element)
      if (result.compare(at, element, start, at, element) != 0) now.replace(at, element, result, at, element);
    place.block->write(place.offset, now.data(), bytes);
  }
};

/// Returns whether it has left the launch in the queue.
[[gnu::hot]] bool launch_bound(Table &table, std::unique_lock<std::mutex> &lock, const BoundRegion &bound,
                               bool may_queue) {
  bound.kernel->launch(table.device, bound.range, bound.arguments.data(), bound.arguments.size());
  table.era += (bound.flags & format::offload::writes_elsewhere) != 0;
  for (Block *block : bound.written) block->forget();
  // In shared memory, any of the host's tasks may read the results.
  if (may_queue && (bound.flags & format::offload::is_quiet) != 0 && !table.shares_memory()) return note_busy(), true;
  lock.unlock();
  table.device.finish();
  lock.lock();
  return false;
}

/// Binds one launch of one entry.
class RegionLaunch {
public:
  RegionLaunch(Table &table, const LinkedRegion &region, const Entry &entry, const Values &captured)
      : table_(table), region_(region), entry_(entry), values_(captured.get_allocator()),
        bound_(table.recent[region.description->id].take_oldest()) {
    values_.reserve(entry.parameter_count);
    bound_.words.reserve(2 * entry.parameter_count + 2);
    for (const Parameter *parameter = begin(); parameter != end(); ++parameter) {
      Captured &value = values_.emplace_back(value_of(*parameter, captured));
      if (!parameter->is_number() && !value.place && value.word != 0) value.place = table.at_address(value.word);
    }
  }

  /// The names of the pointers that lead to no memory of the device.
  std::string strays() const {
    std::string names;
    for (std::size_t nth = 0; nth < values_.size(); ++nth)
      if (const Parameter &parameter = begin()[nth];
          !parameter.is_number() && !values_[nth].place && values_[nth].word != 0)
        names += (names.empty() ? "'" : ", '") + std::string(parameter.name) + "'";
    return names;
  }

  /// Whether each pointer is null, or can be given as a buffer and an offset; and each in a table is attached.
  bool has_all_buffers() const {
    for (std::size_t nth = 0; nth < values_.size(); ++nth) {
      const auto &[word, place] = values_[nth];
      if (begin()[nth].passing == Passing::expected && word != static_cast<std::uint64_t>(begin()[nth].size))
        return false;
      if (begin()[nth].source == Source::table && !has_attached(nth)) return false;
      if (begin()[nth].passing != Passing::buffer && begin()[nth].passing != Passing::none) continue;
      if (place ? place.offset < -farthest_base : word != 0) return false;
    }
    return true;
  }

  bool writes_what_it_reads() const {
    for (std::size_t a = 0; a < values_.size(); ++a)
      for (std::size_t b = 0; b < values_.size() && begin()[a].is_written; ++b)
        if (!begin()[b].is_written && values_[a].place && values_[a].place.block == values_[b].place.block) return true;
    return false;
  }

  /// Nothing if the loop's bounds lie in memory that is not mapped.
  std::optional<Range> iterations() {
    for (std::size_t nth = 0; nth < values_.size(); ++nth)
      bound_.words.push_back(begin()[nth].is_number() ? values_[nth].word
                             : values_[nth].place     ? format::offload::pointer_for(nth)
                                                      : 0);
    std::int64_t counts[format::offload::most_indices] = {};
    entry_.count(bound_.words.data(), peek, this, counts);
    bound_.words.clear();
    if (failure_) std::rethrow_exception(failure_);
    if (has_strayed_) return std::nullopt;
    Point point;
    point.dimensions = entry_.indices;
    for (std::int64_t nth = 0; nth < entry_.indices; ++nth)
      point.values[entry_.indices - 1 - nth] = std::max<std::int64_t>(counts[nth], 0);
    return Range(point);
  }

  /// Returns whether it has left the launch in the queue.
  bool run(std::unique_lock<std::mutex> &lock, const Range &range, std::int64_t teams, std::int64_t device,
           const Wishes &wishes) {
    for (std::size_t nth = 0; nth < values_.size(); ++nth) {
      pass(begin()[nth], values_[nth]);
      if (begin()[nth].is_written && values_[nth].place) bound_.written.push_back(values_[nth].place.block.get());
    }
    pass_number(teams, 4);
    pass_number(device, 4);
    bound_.kernel = &region_.program->kernels[entry_.kernel], bound_.range = range, bound_.flags = entry_.flags;
    if (wishes.clauses && is_repeatable_ && &entry_ == &region_.description->usual) remember(*wishes.clauses);
    const bool is_queued = launch_bound(table_, lock, bound_, wishes.may_queue && copies_.empty());
    for (const Copy &copy : copies_) copy.put_back();
    return is_queued;
  }

private:
  const Parameter *begin() const { return entry_.parameters; }
  const Parameter *end() const { return entry_.parameters + entry_.parameter_count; }

  Captured value_of(const Parameter &parameter, const Values &captured) {
    if (parameter.source == Source::captured) return captured.at(parameter.position);
    if (parameter.source == Source::variable) {
      const auto host =
          reinterpret_cast<std::uintptr_t>(region_.program->description.variables[parameter.position].host);
      return {0, table_.overlapping(host, 1)->start};
    }
    if (parameter.source == Source::table) return {};
    const Place slot = values_[parameter.position].place + parameter.offset;
    if (!slot) return {};
    Captured pointer{1, slot.block->attached(slot.offset)};
    is_repeatable_ &= static_cast<bool>(pointer.place);
    if (!pointer.place && slot.block->holds(slot.offset, sizeof pointer.word))
      slot.block->peek(slot.offset, &pointer.word, sizeof pointer.word);
    return pointer;
  }

  bool has_attached(std::size_t table) const {
    const auto holder = static_cast<std::size_t>(begin()[table].position);
    // The table that leads to this one checks it.
    return begin()[holder].source == Source::table || !values_[holder].place ||
           is_attached(table, values_[holder].place);
  }

  bool is_attached(std::size_t table, const Place &holder) const {
    const Parameter &parameter = begin()[table];
    Block &block = *holder.block;
    const std::int64_t start = holder.offset + parameter.offset,
                       step = parameter.size != 0 ? parameter.size : block.size();
    const std::int64_t first = parameter.size != 0 ? (start % step + step) % step : start;
    std::uint64_t &passed = block.checked[{&parameter, first}];
    if (passed == table_.changes) return true;
    if (parameter.size == 0 && !block.holds(first, sizeof(void *))) return false;
    for (std::int64_t slot = first; block.holds(slot, sizeof(void *)); slot += step) {
      const Place target = block.attached(slot);
      if (!target) return false;
      for (std::size_t inner = table + 1; inner < values_.size(); ++inner)
        if (begin()[inner].source == Source::table && begin()[inner].position == static_cast<std::int64_t>(table) &&
            !is_attached(inner, target))
          return false;
    }
    passed = table_.changes;
    return true;
  }

  // Generated code calls it, and cannot unwind.
  static void peek(void *context, std::uint64_t pointer, std::int64_t size, void *result) noexcept {
    auto &launch = *static_cast<RegionLaunch *>(context);
    const std::uint64_t number = (pointer >> pointer_shift) - 1, unit = std::uint64_t{1} << pointer_shift;
    const Place place = number < launch.values_.size()
                            ? launch.values_[number].place + static_cast<std::int64_t>(pointer % unit - unit / 2)
                            : Place();
    launch.is_repeatable_ = false;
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
    bound_.arguments.push_back(
        {Argument::value, {Element::signed_integer, size}, false, &bound_.words.emplace_back(word)});
  }
  void pass_buffer(const RawBuffer &buffer) { bound_.arguments.push_back({Argument::buffer, {}, true, &buffer}); }

  void pass(const Parameter &parameter, const Captured &value) {
    switch (parameter.passing) {
    case Passing::none:
    case Passing::spare:
    case Passing::expected: return;
    case Passing::number: return pass_number(value.word, parameter.size);
    case Passing::address: return pass_number(value.place ? table_.address_of(value.place) : value.word, 8);
    case Passing::reduction: return pass_reduction(parameter, value);
    case Passing::buffer:
      value.place ? pass_buffer(value.place.block->buffer()) : bound_.arguments.push_back({Argument::null});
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

  void pass_reduction(const Parameter &parameter, const Captured &value) {
    const Place place = value.place + parameter.offset;
    const auto &[block, offset] = place;
    const auto bytes = parameter.count != 0               ? parameter.count * parameter.size
                       : block && block->holds(offset, 0) ? (block->size() - offset) / parameter.size * parameter.size
                                                          : 0;
    if (block ? !block->holds(offset, bytes) : bytes != 0)
      throw Error(std::string("'") + parameter.name + "' is reduced, but not all of that is mapped");
    is_repeatable_ &= !parameter.is_logical;
    if (parameter.is_logical) make_truth_values(place, parameter);
    // Not every block is a buffer, and a driver cannot start a buffer at just any byte.
    if (bytes != 0 && (offset != 0 || block->is_variable())) {
      is_repeatable_ = false;
      std::string start(bytes, '\0');
      block->peek(offset, start.data(), bytes);
      pass_buffer(
          copies_.emplace_back(Copy{place, RawBuffer(table_.device, {}, bytes, start.data()), start, parameter.size})
              .buffer);
    } else if (bytes == 0) {
      is_repeatable_ = false;
      pass_buffer(empties_.emplace_back(table_.device, Element{}, 0));
    } else {
      pass_buffer(block->buffer());
    }
    if (parameter.count == 0) pass_number(bytes / parameter.size, 8);
  }

  void remember(const std::vector<std::uint64_t> &clauses) {
    for (const Captured &value : values_)
      if (value.place) value.place.block->is_remembered = true;
    bound_.clauses.assign(clauses.begin(), clauses.end());
    bound_.changes = table_.changes;
  }

  Table &table_;
  const LinkedRegion &region_;
  const Entry &entry_;
  Values values_; ///< one for each parameter
  BoundRegion &bound_;
  bool is_repeatable_ =
      true; ///< nothing that it has bound depends on the device's bytes, or lives only as long as this
  bool has_strayed_ = false;
  std::exception_ptr failure_;
  std::list<RawBuffer> empties_;
  std::list<Copy> copies_;
};

std::int64_t choose_teams(const core::DeviceInfo &device, std::int64_t flags, const Wishes &wishes) {
  using namespace format::offload;
  if ((flags & has_teams) != 0 && wishes.teams > 0) return wishes.teams;
  if ((flags & is_serial) != 0 || ((flags & has_teams) == 0 && wishes.threads == 1)) return 1;
  if ((flags & has_distribute) == 0) return device.compute_units;
  const std::uint64_t enough = device.is_cpu() ? 16 * device.compute_units : 65536;
  return static_cast<std::int64_t>(wishes.iterations == 0 ? enough : std::min(wishes.iterations, enough));
}

/// Whether the clauses leave one thread for iterations that the entry would run side by side.
bool must_keep_order(const format::offload::Region &region, const Wishes &wishes) {
  using namespace format::offload;
  if ((region.flags & has_teams) == 0 || (region.usual.flags & has_inner_loop) != 0)
    return wishes.threads == 1 || ((region.flags & has_teams) != 0 && wishes.teams == 1);
  return wishes.teams == 1 && ((region.flags & needs_teams) != 0 || wishes.threads == 1);
}

} // namespace

[[gnu::hot]] std::optional<bool> repeat_region(Table &table, std::unique_lock<std::mutex> &lock, const void *id,
                                               const std::vector<std::uint64_t> &clauses, bool may_queue) {
  for (const BoundRegion &bound : table.recent[id].launches)
    if (bound.changes == table.changes &&
        std::equal(clauses.begin(), clauses.end(), bound.clauses.begin(), bound.clauses.end()))
      return launch_bound(table, lock, bound, may_queue);
  return std::nullopt;
}

bool run_region(Table &table, std::unique_lock<std::mutex> &lock, int device, const LinkedRegion &region,
                const Values &captured, const Wishes &wishes) {
  const format::offload::Region &described = *region.description;
  const core::DeviceInfo &info = core::Access::session(table.device)->device();
  const auto as_teams = [&](RegionLaunch &launch, std::int64_t teams) {
    return launch.run(lock, (described.flags & format::offload::is_serial) != 0 ? Range() : Range(teams), teams, device,
                      wishes);
  };
  std::int64_t teams = choose_teams(info, described.flags, wishes);
  const bool has_choice = described.careful.kernel >= 0, keeps_order = has_choice && must_keep_order(described, wishes);
  RegionLaunch usual(table, region, described.usual, captured);
  if (!has_choice || usual.has_all_buffers()) {
    if (!described.usual.count) return as_teams(usual, teams);
    if (!keeps_order && ((described.usual.flags & format::offload::reads_ahead) == 0 || !usual.writes_what_it_reads()))
      if (const std::optional<Range> range = usual.iterations()) return usual.run(lock, *range, 1, device, wishes);
  }
  if (!has_choice) throw Error("the bounds of its loop are in memory that is not mapped");
  // Where no code can tell the teams apart, neighbouring work-items may as well take neighbouring iterations.
  if (described.usual.count && !keeps_order && !info.is_cpu() && wishes.iterations != 0)
    teams = static_cast<std::int64_t>(std::min<std::uint64_t>(wishes.iterations, 1 << 30));
  const std::string strays = usual.strays();
  try {
    RegionLaunch careful(table, region, described.careful, captured);
    return as_teams(careful, teams);
  } catch (const Fault &fault) {
    if (strays.empty() || fault.kind() != Fault::Kind::trap) throw;
    throw Error(fault.what() + ("\nWhat is not mapped: " + strays));
  }
}

} // namespace oclkit::offload
