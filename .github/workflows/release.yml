name: Wheels and binaries

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update
      - run: cargo build --locked --release --package corefkit-cli
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target/wheel
          manylinux: auto
      - name: Try both
        run: |
          target/release/corefkit score examples/key.conll examples/response.jsonl
          pip install dist/*.whl
          corefkit score examples/key.conll examples/response.jsonl
      - uses: actions/upload-artifact@v4
        with:
          name: corefkit-${{ matrix.os }}
          path: |
            dist/*.whl
            target/release/corefkit
            target/release/corefkit.exe
