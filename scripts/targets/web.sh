#!/bin/sh
# WebAssembly with SIMD. build/web/thence-cli.mjs is the command line for Node 20 or later, and needs
# thence.wasm, adapter.weights and charsets.dat beside it. build/web/site is the playground.
# shellcheck disable=SC2154 # common.sh sets $tools.
has npm || need_packages npm
install_once emscripten from_conda emscripten=4.0.9
# The Binaryen that comes with it is too old to read what it links.
install_once binaryen from_conda binaryen=121
[ -d node_modules/@codemirror ] || npm ci --no-audit --no-fund

export EM_BINARYEN_ROOT="$tools/binaryen" EMSDK_PYTHON="$tools/emscripten/bin/python3"
# So that ccache takes precompiled headers, and starts the compiler only once for a new file.
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime CCACHE_DEPEND=1
flags='-msimd128 -fwasm-exceptions'
build_bundled web -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" \
  -DTHENCE_EAST_ASIAN_CHARSETS=OFF \
  --toolchain "$tools/emscripten/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake"
editors/web/bundle build/web
