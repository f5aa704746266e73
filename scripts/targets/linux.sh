#!/bin/sh
# build/linux/thence. It holds even the C library, so it runs on any Linux of this processor.
need_packages g++
build_bundled linux -DCMAKE_EXE_LINKER_FLAGS='-static-pie -s'
