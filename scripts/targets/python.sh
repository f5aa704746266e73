#!/bin/sh
# A wheel in build/python, for the python3 on the PATH. Its tag says the oldest Linux that it fits.
# shellcheck disable=SC2154 # common.sh sets the variables.
need_packages g++ python3-venv python3-dev
install_once wheel from_pypi auditwheel patchelf

rm -rf build/python
CMAKE_BUILD_PARALLEL_LEVEL=$(cores) "$tools/wheel/bin/pip" wheel --quiet --no-deps \
  --disable-pip-version-check --wheel-dir build/python/plain .
PATH=$tools/wheel/bin:$PATH auditwheel repair --wheel-dir build/python build/python/plain/*.whl
rm -r build/python/plain
