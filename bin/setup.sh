# shellcheck shell=bash
# Sourced by bin/grader and bin/test, with $root set to the checkout. `set_up run` installs what
# the grader needs and `set_up test` what the tests need too. Once done, either costs one file test.

# A checkout that this user cannot write to keeps its environment and build in the user's cache.
state=$root
if [[ ! -w $root || (-e $root/.venv && ! -w $root/.venv) ]]; then
  state=${WARPLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/warplab}/checkouts$root
fi
venv=$state/.venv
export WARPLAB_BUILD=${WARPLAB_BUILD:-$state/build}
export PATH=$venv/bin:$venv/cuda/bin:$PATH # a fetched nvcc is there because no other would do
export PYTHONPATH=$root
unset PYTHONDONTWRITEBYTECODE # or every command would compile every library again

say() { echo "warplab: $*" >&2; }
have() { command -v "$1" >/dev/null; }
# shellcheck disable=SC2086  # conda and cluster modules name their folders in these flags
have_header() { "${CXX:-g++}" ${CPPFLAGS:-} ${CXXFLAGS:-} -E -x c++ - <<<"#include <$1>" &>/dev/null; }
fail() {
  say "$@"
  exit 3
}

# Runs a command that is slow and says nothing, and prints a dot every two seconds meanwhile.
with_dots() {
  local status=0
  (while sleep 2 &>/dev/null; do printf . >&2; done) 9>&- &
  local dots=$!
  "$@" || status=$?
  kill "$dots"
  echo >&2
  return "$status"
}

# Installs Debian packages if this user may. Otherwise names the command and fails.
install_packages() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo -n)
  if have apt-get && "${as_root[@]}" true 2>/dev/null; then
    say "installing $* with apt-get"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
      apt-get -qq -o DPkg::Lock::Timeout=120)
    "${apt[@]}" update >&2 || true
    with_dots "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null && return
  fi
  say "cannot install $* as this user on this system. To do so, run:"
  say "  $(install_command "$@")"
  return 1
}

install_command() {
  local names=" $* "
  if have dnf; then
    names=${names/doctest-dev/doctest-devel}
    names=${names/nlohmann-json3-dev/json-devel}
    names=${names/libeigen3-dev/eigen3-devel}
    names=${names/libseccomp2/libseccomp}
    names=${names/ python3-venv/}
    names=${names/ g++/ gcc-c++}
    names=${names/clang-format/clang-tools-extra}
    names=${names/clang-tidy/clang-tools-extra}
    echo "sudo dnf install${names% }"
  else
    echo "sudo apt-get install $*"
  fi
}

set_up_system() {
  local needed=() wanted=()
  have "${CXX:-g++}" || needed+=(g++)
  have python3 || have python3.11 || needed+=(python3 python3-venv)
  have addr2line || needed+=(binutils)
  have prlimit || needed+=(util-linux)
  if [[ $1 == test ]]; then
    have clang-format || needed+=(clang-format)
    have clang-tidy || needed+=(clang-tidy)
    [[ -d /usr/include/eigen3 ]] || pkg-config eigen3 2>/dev/null || wanted+=(libeigen3-dev)
    have chromium || have chromium-browser || have google-chrome || wanted+=(chromium)
    have sbatch || wanted+=(slurmctld slurmd slurm-client munge)
  fi
  have bwrap || wanted+=(bubblewrap)
  PATH=$PATH:/sbin ldconfig -p 2>/dev/null | grep -F libseccomp.so.2 >/dev/null ||
    [[ -e ${CONDA_PREFIX:-}/lib/libseccomp.so.2 ]] || wanted+=(libseccomp2)
  have pkg-config || wanted+=(pkg-config)
  have_header doctest/doctest.h || wanted+=(doctest-dev)
  have_header nlohmann/json_fwd.hpp || wanted+=(nlohmann-json3-dev)

  ((${#needed[@]} + ${#wanted[@]})) || return 0
  install_packages "${needed[@]}" "${wanted[@]}" && return
  ((${#needed[@]} == 0)) || exit 3
  say "going on: Meson can download the C++ libraries, and the sandbox is optional"
}

create_venv() {
  local python
  rm -rf "$venv" # or its own interpreter would be the first on the path
  hash -r
  for python in python3 python3.{14,13,12,11} ""; do
    [[ -n $python ]] || fail "Python 3.11 or newer is needed: $(install_command python3.11)"
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
  done
  python=$(command -v "$python")
  say "creating a Python environment in $venv"
  "$python" -m venv --without-pip "$venv" >&2 || fail "could not create $venv"
  add_pip "$python" || { install_packages python3-pip && add_pip "$python"; } ||
    fail "could not put pip in $venv. Check the network and run this command again"
}

# Debian's and Colab's interpreters have no ensurepip. Any other pip can then fetch a copy.
add_pip() {
  "$venv/bin/python" -m ensurepip --default-pip &>/dev/null && return
  local other folder
  folder=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
  for other in "$1" /usr/bin/python3; do
    "$other" -m pip install --quiet --target "$folder" pip &>/dev/null &&
      return
  done
  return 1
}

# The machine's own Meson and Ninja come first, so that they and we can share one build folder.
have_meson() { printf '%s\n' 1.2 "$(meson --version 2>/dev/null)" | sort -CV; }

set_up_python() {
  "$venv/bin/python" -m pip --version &>/dev/null || create_venv
  local extras=() packages
  [[ $1 == test ]] && extras+=(dev)
  mapfile -t packages < <("$venv/bin/python" -I - "$root/pyproject.toml" "${extras[@]}" <<'PYTHON'
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    project = tomllib.load(file)["project"]
extra = [package for name in sys.argv[2:] for package in project["optional-dependencies"][name]]
print(*project["dependencies"], *extra, sep="\n")
PYTHON
  )
  have_meson && mapfile -t packages < <(printf '%s\n' "${packages[@]}" | grep -v '^meson>')
  ninja --version &>/dev/null && mapfile -t packages < <(printf '%s\n' "${packages[@]}" | grep -vx ninja)
  say "installing ${packages[*]} with pip"
  with_dots "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
    "${packages[@]}" >&2 ||
    fail "pip failed. Check the network and run this command again"
  "$venv/bin/python" -P -m grader.toolchain.web_packages 2>/dev/null ||
    say "the slides and the editor will need the network"
}

set_up_toolkit() {
  "$venv/bin/python" -P -m grader.toolchain.fetch || exit 3
  local cuda=("$venv"/lib/python*/site-packages/nvidia/cu13)
  [[ ! -d ${cuda[0]} ]] || ln -sfnr "${cuda[0]}" "$venv/cuda"
}

is_set_up() { [[ $venv/ready-$1 -nt $root/pyproject.toml && -x $venv/bin/python ]]; }

set_up() {
  is_set_up "$1" && return
  mkdir -p "$state/.tools" || fail "cannot write to $state. Set WARPLAB_CACHE to a folder of yours"
  (
    if ! flock --nonblock 9; then
      say "waiting for another set-up of this checkout"
      flock 9
    fi
    is_set_up "$1" && exit
    set_up_system "$1"
    set_up_python "$1"
    set_up_toolkit
    touch "$venv/ready-run" "$venv/ready-$1"
  ) 9>"$state/.tools/setup.lock" </dev/null
}
