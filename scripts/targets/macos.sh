#!/bin/sh
# build/macos/thence, for macOS 13.3 or later on this processor. docs/install.md says where a Mac
# gets the sources of the libraries.
[ "$(uname)" = Darwin ] || fail "only a Mac builds for macOS"
build_bundled macos -DCMAKE_OSX_DEPLOYMENT_TARGET=13.3
strip build/macos/thence
