// What belongs to the handles that a C interface has given out.
#pragma once

#include <mutex>
#include <unordered_map>

namespace oclkit::core {

/// Thread-safe. Values are destroyed outside the lock, since that may wait for a device.
template <class Key, class Value> class Table {
public:
  void put(Key key, Value value) {
    const std::lock_guard lock(mutex_);
    std::swap(values_[key], value);
  }

  /// Value() if there is none.
  Value find(Key key) {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(key);
    return found == values_.end() ? Value() : found->second;
  }

  /// As `find`, and removes it.
  Value take(Key key) {
    const std::lock_guard lock(mutex_);
    auto node = values_.extract(key);
    return node ? std::move(node.mapped()) : Value();
  }

private:
  std::mutex mutex_;
  std::unordered_map<Key, Value> values_;
};

} // namespace oclkit::core
