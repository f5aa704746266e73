name: Release

on:
  push:
    tags: ["v*"]
  # Builds and tests everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

env:
  THENCE_READER: ""
  PYTHONUTF8: "1"

jobs:
  # The libraries of every package are those of Debian 12.
  sources:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git python3 bzip2 xz-utils
      - uses: actions/checkout@v4
      - run: python3 cmake/bundled/fetch_sources.py tools/sources
      - run: tar -czf thence-libraries.tar.gz -C tools sources
      - uses: actions/upload-artifact@v4
        with: { name: release-libraries, path: thence-libraries.tar.gz }

  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: scripts/test
      - run: scripts/package
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test "$(build/release/thence --version | head -n 1)" = "thence ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with: { name: release-debian, path: build/release/packages/*.deb }

  program:
    needs: sources
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, target: linux, runner: ubuntu-24.04 }
          - { platform: linux-arm64, target: linux, runner: ubuntu-24.04-arm }
          - { platform: win32-x64, target: windows, runner: ubuntu-24.04 }
          - { platform: darwin-arm64, target: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/sources
      - run: scripts/test-packages "$TARGET"
      - name: Pack it with its licences
        run: |
          cp LICENSE core/models/CARD.md "build/$TARGET"
          cd "build/$TARGET"
          if [ "$TARGET" = windows ]; then
            zip "../thence-$PLATFORM.zip" thence.exe LICENSE CARD.md NOTICES.txt
          else
            tar -czf "../thence-$PLATFORM.tar.gz" thence LICENSE CARD.md NOTICES.txt
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.platform }}
          path: build/thence-${{ matrix.platform }}.*

  on-windows:
    needs: program
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/download-artifact@v4
        with: { name: release-win32-x64 }
      - run: Expand-Archive thence-win32-x64.zip "$env:RUNNER_TEMP/thence"
      - run: python -m unittest test_main_job
        env:
          THENCE: ${{ runner.temp }}/thence/thence.exe
          PYTHONPATH: tests/packages;tests/lsp;tests/cli

  wheels:
    needs: sources
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/sources
      # Only the project is copied into the container in which Linux's wheels are built.
      - run: mkdir .tools && cp -R ~/.cache/thence/sources .tools
      - uses: pypa/cibuildwheel@v3.2.1
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheels-${{ matrix.runner }}
          path: wheelhouse/*.whl

  web:
    needs: program
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: ./.github/actions/sources
      - run: scripts/setup --no-reader
      - run: scripts/test-packages web
      - uses: actions/download-artifact@v4
        with: { pattern: "release-*-{x64,arm64}", merge-multiple: true, path: native }
      - name: Put the native servers in the extension
        run: |
          unzip native/thence-win32-x64.zip -d native/win32-x64
          set -- win32-x64=native/win32-x64/thence.exe
          for platform in linux-x64 linux-arm64 darwin-arm64; do
            mkdir "native/$platform"
            tar -xzf "native/thence-$platform.tar.gz" -C "native/$platform"
            set -- "$@" "$platform=native/$platform/thence"
          done
          editors/vscode/pack "$@" build/thence.vsix
      - run: tar -czf build/thence-playground.tar.gz -C build/web site
      - run: tar -czf build/thence-node.tar.gz -C build/web thence-cli.mjs thence.wasm adapter.weights charsets.dat NOTICES.txt
      - uses: actions/upload-artifact@v4
        with:
          name: release-web
          path: |
            build/thence.vsix
            build/thence-*.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: [debian, on-windows, wheels, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: release-*, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes thence*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
