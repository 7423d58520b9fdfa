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
        include:
          # A binary needs the glibc that it is linked with, and the runners' own is too new for many readers.
          - { os: ubuntu-24.04, container: 'rust:1-bookworm' }
          - { os: ubuntu-24.04-arm, container: 'rust:1-bookworm' }
          - { os: macos-latest, container: '' }
          - { os: windows-latest, container: '' }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update && rustup default stable
      - name: Build the archive, and try its binary in an empty folder
        run: |
          archive=$(scripts/package)
          checkout=$PWD
          cd "$(mktemp -d)"
          tar -xzf - --strip-components=1 < "$archive"
          mkdir empty && cd empty
          "$checkout/scripts/try-binary" ../cutaway
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/*.tar.gz
  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum *.tar.gz > SHA256SUMS && gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes *.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
