/** What `cargo test` runs: functions with a test attribute, in test files and in the source itself. */

import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { isTestAttribute } from '../../../languages/rust/names.js';
import { textOf } from './files.js';
import type { TestRules } from './test-rules.js';

/** Whether a module uses a macro that writes tests. Their names are not known. */
export function generatesTests(snapshot: Snapshot, module: CodeSymbol): boolean {
  const writesTests = (target: CodeSymbol): boolean =>
    target.kind === 'macro' && /#\[(?:\w+::)*test\b/.test(textOf(snapshot, target));
  return (
    module.isTest &&
    module.kind !== 'function' &&
    [...new Set(snapshot.edgesFrom(module).map(({ target }) => target))].some(writesTests)
  );
}

function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  if (symbol.kind === 'namespace' || symbol.kind === 'module')
    return generatesTests(snapshot, symbol) || snapshot.childrenOf(symbol).some((child) => isRunnable(snapshot, child));
  return symbol.kind === 'function' && symbol.visibility !== 'local' && symbol.decorators.some(isTestAttribute);
}

const holdsTests = remembered((snapshot, file: FileInfo): boolean =>
  snapshot.symbolsIn(file.path).some((symbol) => symbol.isTest && isRunnable(snapshot, symbol)),
);

/** An rstest fixture is run for the functions that have a parameter of its name. */
function runFor(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  if (!symbol.decorators.some((each) => /\bfixture\]$/.test(each))) return [];
  const parameter = new RegExp(String.raw`[(, ]_?${symbol.name}\s*:`);
  const importers = snapshot.edgesTo(symbol).map(({ source }) => source.file);
  return [...new Set([symbol.file, ...importers])]
    .flatMap(({ path }) => snapshot.symbolsIn(path))
    .filter(({ kind, signature }) => kind === 'function' && parameter.test(signature));
}

export const rust: TestRules = {
  holdsTests,
  isRunnable,
  runFor,
  loadedWith: () => [],
  hasInlineTests: true,
  // Nothing picks a member by name at run time.
  computedMember: /(?!)/,
  configuration: /^(?:Cargo\.(?:toml|lock)|rust-toolchain(?:\.toml)?|build\.rs)$/,
  importLine: /^(?:pub(?:\([^)]*\))?\s+)?use\s[^*]*$/,
  typesMakeValues: true,
  hasOnlyStaticImports: true,
};
