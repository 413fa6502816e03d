#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image: it installs the tools and builds the judge.
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/warplab
[[ -d $root ]] || root=/autograder/source/warplab
umask 022
# shellcheck source=bin/setup.sh
source "$root/bin/setup.sh"

# Ubuntu 22.04, the default image, comes with Python 3.10 and g++ 11.
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
  install_packages python3.11 python3.11-venv
fi
if ! have g++ || (($(g++ -dumpversion | cut -d. -f1) < 12)); then
  install_packages g++-12
  for tool in gcc g++; do ln -sf "/usr/bin/$tool-12" "/usr/local/bin/$tool"; done
  ln -sf /usr/bin/g++-12 /usr/local/bin/c++
fi

set_up run
WARPLAB_JOBS=2 "$venv/bin/python" -P -m grader.commands.autograder prepare
