import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { dotnet } from './dotnet.js';
import { filesBelow } from './files.js';
import { c } from './c.js';
import { go } from './go.js';
import { jvm } from './jvm.js';
import { php } from './php.js';
import { python } from './python.js';
import { ruby } from './ruby.js';
import { rust } from './rust.js';
import type { TestRules } from './test-rules.js';
import { typescript } from './typescript.js';

/** By family. */
export const TEST_RULES: Readonly<Record<string, TestRules>> = {
  c,
  csharp: dotnet,
  go,
  java: jvm,
  kotlin: jvm,
  php,
  python,
  rust,
  ruby,
  typescript,
};

export function holdsTests(snapshot: Snapshot, file: FileInfo): boolean {
  const rules = TEST_RULES[file.family];
  return rules !== undefined && (file.isTest || rules.hasInlineTests === true) && rules.holdsTests(snapshot, file);
}

/** A test, a group of tests, or the own symbol of a file that holds tests. */
export function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  if (!holdsTests(snapshot, symbol.file)) return false;
  return symbol.kind === 'module' || (TEST_RULES[symbol.file.family]?.isRunnable(snapshot, symbol) ?? false);
}

export function testFilesBelow(snapshot: Snapshot, folder: string): FileInfo[] {
  return filesBelow(snapshot, folder).filter((file) => holdsTests(snapshot, file));
}

/** The single tests that a runnable symbol stands for, as far as they are declared in it. At least itself. */
export const casesOf = remembered((snapshot, symbol: CodeSymbol): readonly CodeSymbol[] => {
  const inside = snapshot.childrenOf(symbol).filter((child) => isRunnable(snapshot, child));
  return inside.length === 0 ? [symbol] : inside.flatMap((child) => casesOf(snapshot, child));
});
