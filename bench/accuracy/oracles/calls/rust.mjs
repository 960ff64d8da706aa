// Call truth for a crate from rust-analyzer's SCIP index. It needs `rustup component add rust-analyzer rust-src`.
//
// A site is a name that the index resolves to a function or macro, and that its arguments follow. The index does not
// tell `Variant(x)` the call from `Variant(x)` the pattern, so neither is a site. Code that the default features leave
// out is not in the index. A function that a macro or a derive writes has no place, so its calls are `unknown`.
import { cpSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { run } from '../../corpora.mjs';

const ARGUMENTS = /^(?:!\s*[([{]|\s*(?:::\s*<(?:->|[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>\s*)?\()/;

function loadReader(scratch) {
  const outfile = join(scratch, 'read-scip.cjs');
  const source = fileURLToPath(new URL('../../../../src/toolchain/scip/read.ts', import.meta.url));
  buildSync({ entryPoints: [source], bundle: true, platform: 'node', outfile });
  return createRequire(import.meta.url)(outfile).readScip;
}

function formOf(before) {
  if (before.endsWith('::')) return 'module';
  if (!/(?<!\.)\.$/.test(before)) return 'plain';
  if (/(?<![\w.])self\s*\.$/.test(before)) return 'self';
  return /(?:^|[^\w.])\w+\s*\.$/.test(before) ? 'value' : 'chain';
}

/** The index counts bytes, so the text is read a byte to a character. */
function namesIn(folder, { path, occurrences }) {
  const text = readFileSync(join(folder, path), 'latin1');
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const names = occurrences.flatMap(({ line, start, end, symbol, isDefinition }) => {
    const [from, to] = [starts[line] + start, starts[line] + end];
    const name = text.slice(from, to).replace(/^r#/, '');
    if (!/^\w+$/.test(name)) return [];
    const [before, after] = [text.slice(Math.max(from - 200, 0), from).trimEnd(), text.slice(to, to + 200)];
    return { file: path, line: line + 1, from, name, symbol, isDefinition, before, after };
  });
  return { file: path, mentions: [...new Set(text.match(/[A-Za-z_]\w*/g))], names };
}

function rowsOf(index, folder, packageName) {
  const files = index.documents.map((document) => namesIn(folder, document));
  const isCallable = ({ symbol }) => /\)\.$|!$/.test(symbol);
  const declarations = [];
  const bySymbol = new Map();
  for (const each of files.flatMap(({ names }) => names)) {
    if (!each.isDefinition || !isCallable(each)) continue;
    const { file, name, line, symbol } = each;
    const kind = symbol.endsWith('!') ? 'macro' : symbol.includes('#') ? 'method' : 'function';
    bySymbol.set(symbol, [...(bySymbol.get(symbol) ?? []), declarations.length]);
    declarations.push({ decl: declarations.length, file, name, kind, from: line, to: line });
  }
  const sites = files.flatMap(({ names }) => {
    const seen = new Set();
    return names.flatMap((each) => {
      const { file, line, from, name, symbol, isDefinition, before, after } = each;
      const isLocal = symbol.startsWith('local ');
      if (isDefinition || !(isLocal || isCallable(each)) || !ARGUMENTS.test(after) || /#!?\[$/.test(before)) return [];
      if (seen.size === seen.add(from).size) return [];
      const targets = bySymbol.get(symbol);
      const isOwn = symbol.split(' ')[2] === packageName;
      const verdict = targets ? 'resolved' : isLocal ? 'local' : isOwn ? 'unknown' : 'external';
      return { file, line, name, form: formOf(before), verdict, targets };
    });
  });
  return [...files.map(({ file, mentions }) => ({ file, mentions })), ...declarations, ...sites];
}

export function callTruth(corpus, folder, scratch) {
  // Cargo writes beside the manifest.
  const [copy, output] = [join(scratch, 'crate'), join(scratch, 'index.scip')];
  cpSync(folder, copy, { recursive: true });
  run('rust-analyzer', ['scip', '.', '--output', output], { cwd: copy });
  return rowsOf(loadReader(scratch)(readFileSync(output)), folder, corpus.crate.replace(/@.*/, ''));
}
