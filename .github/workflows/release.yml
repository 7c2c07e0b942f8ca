name: Release

on:
  push:
    tags: ["v*"]

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  bundle:
    needs: check
    strategy:
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: >-
          sudo apt-get update && sudo apt-get install -y libegl1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4
          libxcb-keysyms1 libxcb-shape0
      - run: python -m pip install uv
      - run: python -m uv run --group bundle pyinstaller packaging/woundtrack.spec
      - run: dist/woundtrack/woundtrack pdf resources/examples -o example.pdf
      - name: Pack
        run: |
          cd dist
          case "$RUNNER_OS" in
            Linux)
              cp ../packaging/woundtrack.desktop ../packaging/woundtrack-mime.xml ../resources/icons/* woundtrack/
              tar czf ../woundtrack-linux.tar.gz woundtrack ;;
            macOS) ditto -c -k --keepParent Woundtrack.app ../woundtrack-macos.zip ;;
            Windows) 7z a ../woundtrack-windows.zip woundtrack ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: woundtrack-*

  publish:
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" woundtrack-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
