# shellcheck shell=bash
# Source this, from any directory, to use the toolkit that was built in this checkout.
oclkit_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export PATH="$oclkit_root/build/bin:$oclkit_root/bin:$PATH"
export PYTHONPATH="$oclkit_root/site_scons${PYTHONPATH:+:$PYTHONPATH}"
export PKG_CONFIG_PATH="$oclkit_root/build/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
unset oclkit_root
