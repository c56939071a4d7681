# Tests the program on each system, and builds its archives. A tag such as v0.2.0 also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  player:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: bash .ci/player
      - uses: actions/upload-artifact@v4
        with:
          name: player
          path: target/player
          if-no-files-found: error

  archive:
    needs: player
    strategy:
      fail-fast: false
      matrix:
        # A program for Linux needs a C library as new as the one that it was built with, so those are old.
        system: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, macos-15]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: player
          path: target/player
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked
      - run: bash .ci/install-check
      - run: bash .ci/release
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: target/dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --title "Turnwright ${GITHUB_REF_NAME#v}" --notes "See CHANGELOG.md in each archive."
        env:
          GH_TOKEN: ${{ github.token }}
