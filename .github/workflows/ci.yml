name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version-file: .python-version}
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/tflite-forge/objects
            ~/.cache/tflite-forge/sources
          key: ci-${{ github.sha }}
          restore-keys: ci-
      - run: sudo apt-get update && sudo apt-get install --no-install-recommends -y libegl1 libgl1-mesa-dri libgles2 mono-mcs
      - run: .ci/run

  other-hosts:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version-file: .python-version}
      - run: scripts/invoke release --platform host --require-run
      - if: runner.os == 'macOS'
        run: scripts/invoke release --platform ios --component core --component flex --component gpu
