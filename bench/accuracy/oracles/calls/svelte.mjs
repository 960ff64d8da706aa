// Svelte's components, through the code that svelte2tsx generates for the editor.
import { dirname, join } from 'node:path';
import { componentTruth } from './components.mjs';

const lineStartsOf = (text) => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];

function converter(load) {
  const { svelte2tsx } = load('svelte2tsx');
  const { TraceMap, originalPositionFor } = load('@jridgewell/trace-mapping');
  const convert = (text, filename) => {
    const isTsFile = /<script[^>]*\blang=["']ts/.test(text);
    const { code, map } = svelte2tsx(text, { filename, isTsFile, mode: 'ts' });
    const [trace, generated, written] = [new TraceMap(map), lineStartsOf(code), lineStartsOf(text)];
    const sourceOffsetOf = (offset) => {
      const row = generated.findLastIndex((start) => start <= offset);
      const { line, column } = originalPositionFor(trace, { line: row + 1, column: offset - generated[row] });
      return line === null ? undefined : written[line - 1] + column;
    };
    return { code, ending: isTsFile ? '.ts' : '.js', sourceOffsetOf };
  };
  const home = dirname(load.resolve('svelte2tsx'));
  return { convert, shims: ['svelte-shims-v4.d.ts', 'svelte-jsx-v4.d.ts'].map((name) => join(home, name)) };
}

const FORMAT = {
  extension: '.svelte',
  packages: ['svelte2tsx@0.7.64', 'svelte@5.63.0', '@jridgewell/trace-mapping@0.3.31'],
  converter,
};

export const callTruth = (corpus, folder, scratch) => componentTruth(FORMAT, corpus, folder, scratch);
