name: Sources
description: Puts the sources of the libraries, from the job of that name, where a build finds them.
runs:
  using: composite
  steps:
    - uses: actions/download-artifact@v4
      with: { name: release-libraries, path: "${{ runner.temp }}" }
    - shell: sh
      run: |
        mkdir -p ~/.cache/thence
        tar -xzf "$RUNNER_TEMP/thence-libraries.tar.gz" -C ~/.cache/thence
