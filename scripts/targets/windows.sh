#!/bin/sh
# build/windows/thence.exe, for 64-bit Windows 10 (version 1903) or later.
# shellcheck disable=SC2154 # common.sh sets the variables.
need_packages python3-venv

# CMake takes each tool as a program of its own.
with_tools() {
  from_pypi "$@"
  for tool in cc c++ rc ar ranlib; do
    printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$folder"/lib/*/site-packages/ziglang/zig $tool \
      >"$folder/$tool"
    chmod +x "$folder/$tool"
  done
}
install_once zig with_tools ziglang==0.15.2

build_bundled windows --toolchain "$PWD/cmake/windows_toolchain.cmake" -DZIG_TOOLS="$tools/zig"
