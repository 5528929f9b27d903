name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The app runs on the Linux that it was built on, and on later ones.
          - { os: ubuntu-24.04, app: smartcube, program: smartcube/smartcube }
          - { os: macos-latest, app: smartcube.app, program: smartcube.app/Contents/MacOS/smartcube }
          - { os: windows-latest, app: smartcube, program: smartcube/smartcube.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Qt's libraries and D-Bus
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y dbus libegl1 libgl1 libglib2.0-0t64 libdbus-1-3 libfontconfig1 \
            libxkbcommon0 fonts-dejavu-core libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 \
            libxcb-randr0 libxcb-shape0 libxkbcommon-x11-0 xvfb xauth xdotool xclip
      - name: Install make
        if: runner.os == 'Windows'
        run: choco install make --no-progress
      - name: Test
        # With CI set, the tests would insist on the real data, which is not in the repository.
        run: CI='' make test PYTHON=python
      - name: Bundle
        run: make bundle PYTHON=python
      - name: Run the app's demo
        run: dist/${{ matrix.program }} demo --headless --seed 1
      - name: Drive the app's window
        if: runner.os == 'Linux'
        run: xvfb-run -a python -m benchmarks.bundle
      - name: Pack it, since an artifact loses links and the right to execute
        run: tar -czf smartcube.tar.gz -C dist ${{ matrix.app }}
      - uses: actions/upload-artifact@v6
        with:
          name: smartcube-${{ runner.os }}
          path: smartcube.tar.gz
