# Shared by the scripts beside it. It moves to the root of the checkout.
# shellcheck shell=sh disable=SC2034 # The scripts that source this use its variables.
set -eu
cd "$(dirname "$0")/.."

# Tools that no Debian package gives. Every checkout shares them.
tools=${THENCE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/thence}

# With relative paths, checkouts share ccache's objects.
export CCACHE_BASEDIR="${CCACHE_BASEDIR:-$PWD}" CCACHE_NOHASHDIR=1

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$0: $*" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  else
    has sudo || fail "installing packages needs root, and sudo is missing"
    sudo "$@"
  fi
}

# Installs those of the named packages that are missing.
need_packages() {
  if ! has dpkg-query; then
    echo "$0: this is not Debian or Ubuntu, so install these or their like yourself: $*" >&2
    return
  fi
  missing=
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing$missing"
  as_root apt-get update -qq
  # shellcheck disable=SC2086 # One word a package.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=600 $missing
}

need_build_packages() {
  need_packages g++ cmake ninja-build pkg-config ccache python3 tzdata node-d3 \
    libabsl-dev libasio-dev libcli11-dev libfmt-dev libgmock-dev libgtest-dev \
    libhowardhinnant-date-dev libhwy-dev libicu-dev libmd4c-dev libmd4c-html0-dev libpugixml-dev \
    libtomlplusplus-dev libyaml-cpp-dev libzip-dev nlohmann-json3-dev
}

need_test_packages() {
  need_build_packages
  need_packages timbl curl git patch file dpkg-dev faketime qemu-user strace
}

# Where the kernel randomises addresses too much, the sanitizers of Clang 18 and later restart the
# program without randomisation, while GCC 12's crash. llvm-19 turns a report's addresses into
# lines.
need_sanitizer_packages() {
  need_test_packages
  need_packages clang-19 libclang-rt-19-dev llvm-19
}

# Ninja's default of two jobs more than there are cores only costs memory.
cores() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || sysctl -n hw.ncpu)}"; }

# build PRESET [OPTION...]. The configure preset is PRESET up to its first dash.
build() {
  cmake --preset "${1%%-*}" --log-level=WARNING
  cmake --build --parallel "$(cores)" --preset "$@"
}

# install_once FOLDER FUNCTION ARGUMENT...: runs again only if the arguments have changed.
install_once() {
  folder=$tools/$1
  shift
  [ "$(cat "$folder/.installed" 2>/dev/null)" != "$*" ] || return 0
  rm -rf "$folder"
  mkdir -p "$tools"
  "$@"
  echo "$*" >"$folder/.installed"
}

from_pypi() {
  python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
}

from_conda() {
  has micromamba || fail "micromamba is missing, and it installs $* from conda-forge." \
    "See https://mamba.readthedocs.io, then run this again."
  micromamba create --yes --quiet --prefix "$folder" --override-channels -c conda-forge "$@"
}
