// A reference-counted array. It needs no OpenCL.
#ifndef OCLALGO_SHARED_ARRAY_H
#define OCLALGO_SHARED_ARRAY_H

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace oclalgo {

/// Copies share the elements.
template <class T> class shared_array {
public:
  typedef T element_type;

  shared_array() {}
  explicit shared_array(std::size_t size) : shared_array(new T[size](), size) {}
  /// Takes over memory from new[].
  shared_array(T *elements, std::size_t size) : elements_(elements, std::default_delete<T[]>()), size_(size) {}
  shared_array(const std::shared_ptr<T> &elements, std::size_t size) : elements_(elements), size_(size) {}

  /// An array of another type would become a bool, and so a size of 1.
  template <class U, class = typename std::enable_if<!std::is_same<const U, T>::value>::type>
  explicit shared_array(const shared_array<U> &) = delete;

  shared_array(const shared_array &) = default;
  shared_array(shared_array &&other) noexcept { swap(other); }
  shared_array &operator=(shared_array other) noexcept {
    swap(other);
    return *this;
  }

  void reset() { *this = shared_array(); }
  void reset(T *elements, std::size_t size) { *this = shared_array(elements, size); }
  void reset(const std::shared_ptr<T> &elements, std::size_t size) { *this = shared_array(elements, size); }
  void swap(shared_array &other) noexcept {
    elements_.swap(other.elements_);
    std::swap(size_, other.size_);
  }

  T &operator[](std::ptrdiff_t index) { return get_raw()[index]; }
  const T &operator[](std::ptrdiff_t index) const { return get_raw()[index]; }
  operator bool() const noexcept { return get_raw() != nullptr; }
  operator shared_array<const T>() const { return shared_array<const T>(elements_, size_); }

  std::shared_ptr<T> get() const noexcept { return elements_; }
  T *get_raw() const noexcept { return elements_.get(); }
  std::size_t size() const noexcept { return size_; }
  std::size_t memsize() const noexcept { return size_ * sizeof(T); }
  bool unique() const noexcept { return use_count() == 1; }
  int use_count() const noexcept { return static_cast<int>(elements_.use_count()); }

private:
  std::shared_ptr<T> elements_;
  std::size_t size_ = 0;
};

template <class T> void swap(shared_array<T> &a, shared_array<T> &b) noexcept { a.swap(b); }

template <class T, class U> bool operator==(const shared_array<T> &a, const shared_array<U> &b) {
  return a.size() == b.size() && std::equal(a.get_raw(), a.get_raw() + a.size(), b.get_raw());
}

template <class T, class U> bool operator!=(const shared_array<T> &a, const shared_array<U> &b) { return !(a == b); }

/// By size first, and then element by element.
template <class T, class U> bool operator<(const shared_array<T> &a, const shared_array<U> &b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::lexicographical_compare(a.get_raw(), a.get_raw() + a.size(), b.get_raw(), b.get_raw() + b.size());
}

// Without these, the conversion to bool would answer.
template <class T, class U> bool operator>(const shared_array<T> &a, const shared_array<U> &b) { return b < a; }
template <class T, class U> bool operator<=(const shared_array<T> &a, const shared_array<U> &b) { return !(b < a); }
template <class T, class U> bool operator>=(const shared_array<T> &a, const shared_array<U> &b) { return !(a < b); }

} // namespace oclalgo

#endif
