// What a C interface's public structs have no room for, kept by the handle that it belongs to.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

namespace oclkit::compat {

/// Thread-safe. Values are destroyed outside the lock, since that may wait for a device.
template <class Key, class Value> class Table {
public:
  void put(Key key, std::shared_ptr<Value> value) {
    const std::lock_guard lock(mutex_);
    values_[key].swap(value);
  }

  /// Null if there is none.
  std::shared_ptr<Value> find(Key key) {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : found->second;
  }

  /// As `find`, and removes it.
  std::shared_ptr<Value> take(Key key) {
    const std::lock_guard lock(mutex_);
    auto node = values_.extract(key);
    return node ? std::move(node.mapped()) : nullptr;
  }

private:
  std::mutex mutex_;
  std::unordered_map<Key, std::shared_ptr<Value>> values_;
};

} // namespace oclkit::compat
