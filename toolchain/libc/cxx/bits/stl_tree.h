// The red-black tree under std::map and std::set. libstdc++ only declares these, and no device has its shared library.
// A tree's header is a red node whose parent is the root, and whose children are the first and the last node.
#pragma once

#include_next <bits/stl_tree.h>

namespace __oclkit_tree {

typedef std::_Rb_tree_node_base _Node;

inline _Node *&__child(_Node *__node, bool __right) { return __right ? __node->_M_right : __node->_M_left; }
inline bool __is_red(const _Node *__node) { return __node && __node->_M_color == std::_S_red; }
inline bool __is_header(const _Node *__node) { return __is_red(__node) && __node->_M_parent->_M_parent == __node; }
inline bool __is_right(const _Node *__node) { return __node->_M_parent->_M_right == __node; }

inline _Node *__outermost(_Node *__node, bool __right) {
  while (__child(__node, __right)) __node = __child(__node, __right);
  return __node;
}

inline _Node *__neighbour(_Node *__node, bool __right) {
  if (__child(__node, __right)) return __outermost(__child(__node, __right), !__right);
  while (!__is_header(__node->_M_parent) && __is_right(__node) == __right) __node = __node->_M_parent;
  return __node->_M_parent;
}

inline void __attach(_Node *__parent, bool __right, _Node *__node) {
  __child(__parent, __right) = __node;
  if (__node) __node->_M_parent = __parent;
}

/// Gives the parent of a node another child in its place.
inline void __replace(_Node *__old, _Node *__node, _Node &__header) {
  if (__old != __header._M_parent) return __attach(__old->_M_parent, __is_right(__old), __node);
  __header._M_parent = __node;
  if (__node) __node->_M_parent = &__header;
}

/// Moves a node down to one side, and its child on the other side up.
inline void __rotate(_Node *__node, bool __right, _Node &__header) {
  _Node *__risen = __child(__node, !__right);
  __replace(__node, __risen, __header);
  __attach(__node, !__right, __child(__risen, __right));
  __attach(__risen, __right, __node);
}

/// Mends the tree when the paths through a node, which may be null, have one black node too few.
inline void __add_black(_Node *__node, _Node *__parent, _Node &__header) {
  while (__node != __header._M_parent && !__is_red(__node)) {
    const bool __right = __parent->_M_left != __node;
    _Node *__sibling = __child(__parent, !__right);
    if (__is_red(__sibling)) {
      __sibling->_M_color = std::_S_black;
      __parent->_M_color = std::_S_red;
      __rotate(__parent, __right, __header);
    } else if (__is_red(__child(__sibling, !__right))) {
      __sibling->_M_color = __parent->_M_color;
      __parent->_M_color = __child(__sibling, !__right)->_M_color = std::_S_black;
      return __rotate(__parent, __right, __header);
    } else if (__is_red(__child(__sibling, __right))) {
      __child(__sibling, __right)->_M_color = std::_S_black;
      __sibling->_M_color = std::_S_red;
      __rotate(__sibling, !__right, __header);
    } else {
      __sibling->_M_color = std::_S_red;
      __node = __parent;
      __parent = __node->_M_parent;
    }
  }
  if (__node) __node->_M_color = std::_S_black;
}

} // namespace __oclkit_tree

inline std::_Rb_tree_node_base *std::_Rb_tree_increment(_Rb_tree_node_base *__node) throw() {
  return __oclkit_tree::__neighbour(__node, true);
}

inline std::_Rb_tree_node_base *std::_Rb_tree_decrement(_Rb_tree_node_base *__node) throw() {
  return __oclkit_tree::__is_header(__node) ? __node->_M_right : __oclkit_tree::__neighbour(__node, false);
}

inline const std::_Rb_tree_node_base *std::_Rb_tree_increment(const _Rb_tree_node_base *__node) throw() {
  return _Rb_tree_increment(const_cast<_Rb_tree_node_base *>(__node));
}

inline const std::_Rb_tree_node_base *std::_Rb_tree_decrement(const _Rb_tree_node_base *__node) throw() {
  return _Rb_tree_decrement(const_cast<_Rb_tree_node_base *>(__node));
}

inline void std::_Rb_tree_insert_and_rebalance(const bool __left, _Rb_tree_node_base *__node,
                                               _Rb_tree_node_base *__parent, _Rb_tree_node_base &__header) throw() {
  using namespace __oclkit_tree;
  __node->_M_left = __node->_M_right = 0;
  __node->_M_color = _S_red;
  __attach(__parent, !__left, __node);
  if (__parent == &__header)
    __header._M_parent = __header._M_right = __node;
  else if (__parent == __child(&__header, !__left))
    __child(&__header, !__left) = __node;

  while (__node != __header._M_parent && __is_red(__node->_M_parent)) {
    __parent = __node->_M_parent;
    const bool __right = __is_right(__parent);
    _Node *__above = __parent->_M_parent, *__uncle = __child(__above, !__right);
    if (__is_red(__uncle)) {
      __parent->_M_color = __uncle->_M_color = _S_black;
      __above->_M_color = _S_red;
      __node = __above;
    } else if (__is_right(__node) != __right) {
      __rotate(__parent, __right, __header);
      __node = __parent;
    } else {
      __parent->_M_color = _S_black;
      __above->_M_color = _S_red;
      __rotate(__above, !__right, __header);
    }
  }
  __header._M_parent->_M_color = _S_black;
}

inline std::_Rb_tree_node_base *std::_Rb_tree_rebalance_for_erase(_Rb_tree_node_base *const __node,
                                                                  _Rb_tree_node_base &__header) throw() {
  using namespace __oclkit_tree;
  if (__node == __header._M_left) __header._M_left = __neighbour(__node, true);
  if (__node == __header._M_right) __header._M_right = __neighbour(__node, false);

  // A node with two children gives its place and its colour to the next one, which has at most one.
  _Node *__taken = __node->_M_left && __node->_M_right ? __neighbour(__node, true) : __node;
  _Node *__orphan = __child(__taken, !__taken->_M_left), *__parent = __taken->_M_parent;
  const bool __was_black = !__is_red(__taken);
  __replace(__taken, __orphan, __header);
  if (__taken != __node) {
    __replace(__node, __taken, __header);
    __attach(__taken, false, __node->_M_left);
    __attach(__taken, true, __node->_M_right);
    __taken->_M_color = __node->_M_color;
    if (__parent == __node) __parent = __taken;
  }
  if (__was_black) __add_black(__orphan, __parent, __header);
  return __node;
}
