name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  archive:
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup default stable
      - name: Build the archive, and try its binary in an empty folder
        run: |
          archive=$(scripts/package)
          checkout=$PWD
          cd "$(mktemp -d)"
          tar -xzf - --strip-components=1 < "$archive"
          mkdir empty && cd empty
          "$checkout/scripts/try-binary" ../cutaway
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*.tar.gz
  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum *.tar.gz > SHA256SUMS && gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes *.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
