# shellcheck shell=bash
# Source this in bash or zsh, from any directory, to use the toolkit that it belongs to. It needs no editing: a
# compiler or an SDK root that is already exported is kept. docs/scons.md lists the variables.

oclkit_setup() {
  local home directory
  home=$(dirname "$(readlink -f "$1")")
  if [ -d "$home/../site_scons" ]; then
    set -- "$(dirname "$home")/bin" "$(dirname "$home")/build/bin"
  else # in PREFIX/lib/oclkit
    set -- "${home%/lib/oclkit}/bin"
  fi
  for directory in "$@"; do
    PATH=":$PATH:"
    PATH=$directory${PATH//":$directory:"/:}
    export PATH=${PATH%:}
  done
  eval "$("$1/oclkit-detect" exports)"
}

oclkit_setup "${BASH_SOURCE[0]:-$0}"
unset -f oclkit_setup
