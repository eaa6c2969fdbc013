// The ring of nodes under std::list. libstdc++ only declares these, and no device has its shared library.
#pragma once

#include_next <bits/stl_list.h>

namespace __oclkit_list {

inline void __join(std::__detail::_List_node_base *__first, std::__detail::_List_node_base *__second) {
  __first->_M_next = __second;
  __second->_M_prev = __first;
}

} // namespace __oclkit_list

inline void std::__detail::_List_node_base::_M_hook(_List_node_base *const __next) _GLIBCXX_USE_NOEXCEPT {
  __oclkit_list::__join(__next->_M_prev, this);
  __oclkit_list::__join(this, __next);
}

inline void std::__detail::_List_node_base::_M_unhook() _GLIBCXX_USE_NOEXCEPT {
  __oclkit_list::__join(_M_prev, _M_next);
}

/// Moves a range of nodes to just before this one.
inline void std::__detail::_List_node_base::_M_transfer(_List_node_base *const __first,
                                                        _List_node_base *const __end) _GLIBCXX_USE_NOEXCEPT {
  if (this == __end || __first == __end) return;
  _List_node_base *__last = __end->_M_prev;
  __oclkit_list::__join(__first->_M_prev, __end);
  __oclkit_list::__join(_M_prev, __first);
  __oclkit_list::__join(__last, this);
}

inline void std::__detail::_List_node_base::_M_reverse() _GLIBCXX_USE_NOEXCEPT {
  _List_node_base *__node = this;
  do {
    _List_node_base *__next = __node->_M_next;
    __node->_M_next = __node->_M_prev;
    __node->_M_prev = __next;
    __node = __next;
  } while (__node != this);
}

/// Exchanges the nodes of two lists, given their heads.
inline void std::__detail::_List_node_base::swap(_List_node_base &__a, _List_node_base &__b) _GLIBCXX_USE_NOEXCEPT {
  if (&__a == &__b) return;
  _List_node_base *__first_of_a = __a._M_next;
  __first_of_a->_M_transfer(__b._M_next, &__b);
  __b._M_transfer(__first_of_a, &__a);
}
