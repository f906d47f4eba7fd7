# Pushing a tag such as v0.1.0 tests and builds for each system and for the browser, and makes a draft release.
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
  RUSTUP_TOOLCHAIN: stable

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs at least the C library that it was built with. This image keeps glibc 2.28.
          - { runner: ubuntu-latest, system: linux-x86_64, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { runner: macos-latest, system: macos-arm64 }
          # Windows itself lacks the runtime of Visual C++.
          - { runner: windows-latest, system: windows-x86_64, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo build --locked --release --package quisim
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
      - run: bash .ci/archive target/release ${{ matrix.system }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/archives/quisim-*
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update --target wasm32-unknown-unknown
      - run: bash web/build
      - run: bash .ci/archive target/web web
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: target/archives/quisim-*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [test, build, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes quisim-*
        env:
          GH_TOKEN: ${{ github.token }}
