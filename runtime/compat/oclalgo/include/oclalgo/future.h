// The result of a command that may still be running.
#ifndef OCLALGO_FUTURE_H
#define OCLALGO_FUTURE_H

#include <oclkit/cl_exceptions.hpp>

#include "bridge.h"

#include <utility>

namespace oclalgo {

template <class T> class future {
public:
  future(T &&result, const cl::Event &event) : result_(std::move(result)), event_(event) {}
  /// `borrowed` is host memory that the command uses. It stays alive until then, even if the future does not.
  future(T &&result, cl::Event &&event, detail::Owner borrowed)
      : result_(std::move(result)), event_(std::move(event)), borrowed_(std::move(borrowed)) {}

  /// The result is copied only by `get`: a copy of a cl::Buffer takes a lock in the driver, which slows a launch.
  future(cl::Event &&event, std::shared_ptr<const T> result)
      : event_(std::move(event)), shared_(std::move(result)), copy_([](const T &value) { return value; }) {}

  future(future &&) = default;
  future &operator=(future &&other) {
    if (this == &other) return *this;
    let_go();
    result_ = std::move(other.result_);
    event_ = std::move(other.event_);
    borrowed_ = std::move(other.borrowed_);
    shared_ = std::move(other.shared_);
    copy_ = other.copy_;
    taken_ = other.taken_;
    return *this;
  }
  ~future() { let_go(); }

  /// Waits, and moves the result out. Only a task's buffers can be asked for again.
  T get() {
    wait();
    borrowed_.reset();
    if (shared_) return copy_(*shared_);
    if (taken_) throw cl::Error(CL_INVALID_OPERATION, "the future's result has been moved out by an earlier get()");
    taken_ = true;
    return std::move(result_);
  }

  void wait() const {
    if (!event_()) throw cl::Error(CL_INVALID_EVENT, "the future has no event: it may have been moved from");
    oclkit::with_cl_errors([&] { detail::wait(event_()); });
  }

  cl::Event event() const { return event_; }

private:
  void let_go() noexcept {
    if (borrowed_) detail::hold_until(event_(), std::move(borrowed_));
  }

  T result_;
  bool taken_ = false;
  cl::Event event_;
  detail::Owner borrowed_;
  std::shared_ptr<const T> shared_;
  T (*copy_)(const T &) = nullptr; ///< so that other futures can hold what cannot be copied
};

} // namespace oclalgo

#endif
