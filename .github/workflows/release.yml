# A tag such as v0.2.0 builds everything and drafts a release. A manual run only builds.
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

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - run: rustup update --no-self-update stable
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: .ci/release ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.target }}
          path: target/dist
          if-no-files-found: error

  # One abi3 wheel for each platform serves every version of Python.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out dist
          manylinux: "2_28"
          rust-toolchain: stable
      - run: |
          python -m pip install dist/*.whl
          python -m plyforge solve connect4 4455 --json | grep '"plies":3'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: rustup update --no-self-update stable
      - run: .ci/release site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [command, wheel, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md says what is new." ./* ../SHA256SUMS
