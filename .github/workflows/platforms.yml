# The tests on each system and version of Node. `.ci/run` also installs every outside program, and needs Debian.
name: platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - name: Index this repository and ask about it, apart from anything that the tests assume
        shell: bash
        run: |
          node dist/cli.js index
          node dist/cli.js callers src/workspace/paths.ts#pathWithin | grep 'src/workspace/'
      - run: npm test
        env:
          # With CI set, a test fails for want of an outside program, such as PostgreSQL. Here it is skipped.
          CI: ''
