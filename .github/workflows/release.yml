# Written by `tflite-forge init`. Which targets it builds comes from targets.yaml.
# A tag such as v1.2.3 makes a release, and publishes it where the matrix says.
name: TensorFlow Lite

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  SOURCE: "."

jobs:
  plan:
    runs-on: ubuntu-24.04
    outputs:
      matrix: ${{ steps.read.outputs.matrix }}
    steps:
      - uses: actions/checkout@v4
        with: {lfs: true, persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.15"}
      - run: pip install "${SOURCE:?Set the repository variable TFLITE_FORGE_SOURCE}"
      - id: read
        shell: bash
        run: tflite-forge targets --json | jq -r '"matrix=" + tojson' >> "$GITHUB_OUTPUT"

  build:
    needs: plan

    name: ${{ matrix.target.name }}
    strategy:
      matrix:
        target: ${{ fromJSON(needs.plan.outputs.matrix).targets }}
    runs-on: ${{ contains(fromJSON('["macos", "ios"]'), matrix.target.os) && 'macos-15' || 'ubuntu-24.04' }}
    env:
      TARGET: ${{ matrix.target.name }}
    steps:
      - uses: actions/checkout@v4
        with: {lfs: true, persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.15"}
      - run: pip install "${SOURCE:?Set the repository variable TFLITE_FORGE_SOURCE}"
      - run: echo "TFLITE_FORGE_CACHE=$HOME/tflite-forge-cache" >> "$GITHUB_ENV"
      - uses: actions/cache@v4
        with:
          path: |
            ~/tflite-forge-cache/objects
            ~/tflite-forge-cache/sources
          key: tflite-forge-${{ matrix.target.name }}-${{ github.sha }}
          restore-keys: tflite-forge-${{ matrix.target.name }}-
      - run: tflite-forge build --platform "$TARGET"
      - run: tflite-forge verify-symbols
      - run: tflite-forge verify-models
      - uses: actions/upload-artifact@v4
        with:
          name: target-${{ matrix.target.name }}
          path: dist

  emulator:
    needs: plan
    if: fromJSON(needs.plan.outputs.matrix).emulator
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with: {lfs: true, persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.15"}
      - run: pip install "${SOURCE:?Set the repository variable TFLITE_FORGE_SOURCE}"
      - run: echo "TFLITE_FORGE_CACHE=$HOME/tflite-forge-cache" >> "$GITHUB_ENV"
      - uses: actions/cache@v4
        with:
          path: |
            ~/tflite-forge-cache/objects
            ~/tflite-forge-cache/sources
          key: tflite-forge-emulator-${{ github.sha }}
          restore-keys: tflite-forge-emulator-
      - run: tflite-forge build --platform android-x86_64 --ndk "$ANDROID_NDK_HOME"
      - run: sudo chmod 666 /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 30
          arch: x86_64
          script: tflite-forge verify-models --adb --require-run

  release:
    needs: [plan, build, emulator]

    if: ${{ !failure() && !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with: {lfs: true, persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.15"}
      - run: pip install "${SOURCE:?Set the repository variable TFLITE_FORGE_SOURCE}"
      - run: echo "TFLITE_FORGE_CACHE=$HOME/tflite-forge-cache" >> "$GITHUB_ENV"
      - uses: actions/cache@v4
        with:
          path: |
            ~/tflite-forge-cache/objects
            ~/tflite-forge-cache/sources
          key: tflite-forge-release-${{ github.sha }}
          restore-keys: tflite-forge-release-

      - run: sudo apt-get update && sudo apt-get install --no-install-recommends -y qemu-user wine wine64
      - uses: actions/download-artifact@v4
        with: {pattern: target-*, merge-multiple: true, path: prebuilt}
      - name: Make the release, and compare it with the latest if there is one
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          previous=()
          if gh release download --pattern release.json --dir previous; then previous=(--previous previous); fi
          tflite-forge release --prebuilt prebuilt "${previous[@]}"
      - uses: actions/upload-artifact@v4
        with: {name: release, path: dist/release}
      - if: github.ref_type == 'tag' && fromJSON(needs.plan.outputs.matrix).publish
        env:
          GITHUB_TOKEN: ${{ github.token }}
          MAVEN_TOKEN: ${{ secrets.MAVEN_TOKEN }}
          MAVEN_USERNAME: ${{ secrets.MAVEN_USERNAME }}
          MAVEN_PASSWORD: ${{ secrets.MAVEN_PASSWORD }}
        run: |
          version=v$(jq -r .version dist/release/release.json)
          [ "$version" = "$GITHUB_REF_NAME" ] || { echo "The matrix says $version." >&2; exit 1; }
          tflite-forge publish
