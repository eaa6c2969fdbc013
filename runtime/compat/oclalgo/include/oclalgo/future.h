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

  future(future &&) = default;
  future &operator=(future &&other) {
    if (this == &other) return *this;
    let_go();
    result_ = std::move(other.result_);
    event_ = std::move(other.event_);
    borrowed_ = std::move(other.borrowed_);
    return *this;
  }
  ~future() { let_go(); }

  /// Waits, and moves the result out.
  T get() {
    wait();
    borrowed_.reset();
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
  cl::Event event_;
  detail::Owner borrowed_;
};

} // namespace oclalgo

#endif
