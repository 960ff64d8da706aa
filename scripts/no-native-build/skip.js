#!/usr/bin/env node
// The grammar packages run `node-gyp-build` when installed, which compiles C wherever their prebuilt binding does not
// load. Sextant takes only their .wasm files, so `overrides` in package.json puts this command in its place.
console.log('Skipped the native binding: Sextant uses the WebAssembly grammar.');
