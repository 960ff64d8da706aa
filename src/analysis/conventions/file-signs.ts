/** All that one file shows of the house style. It lasts as long as the file is neither edited nor relinked. */
import { decodeSymbols } from '../../facts/symbol-codec.js';
import { Trait } from '../../facts/symbol.js';
import type { IndexedFile } from '../../graph/file-set.js';
import { isLink } from '../../graph/link-table.js';
import { isBookkeepingKind, isCallKind } from '../../graph/model.js';
import { keptIn } from '../../graph/remembered.js';
import type { Digests } from '../../indexer/derived/digests.js';
import { baseNameOf } from '../../workspace/paths.js';
import type { Habit, Options } from './habit.js';
import { STYLES } from './styles/index.js';
import { decodeSigns, nameOfOption } from './text-signs.js';

export interface Sign {
  readonly habit: Habit;
  readonly what: string;
  count: number;
  /** Undefined for a dependency's import, whose place the graph does not keep. */
  line: number | undefined;
  readonly specifier: string | undefined;
}

/** The uses of one name of another file. */
export interface Use {
  readonly path: string;
  readonly name: string;
  count: number;
  line: number;
}

export interface FileSigns {
  readonly file: IndexedFile;
  /** Undefined for a file among the tests that declares none. */
  readonly among: Habit['among'] | undefined;
  readonly signs: readonly Sign[];
  /** Only those that may be of a test helper or a logger. */
  readonly uses: readonly Use[];
}

const MAY_SUPPORT_TESTS = /test|spec|assert|require|expect|check|must/i;
const MAY_LOG = /log/i;

function optionOf(options: Options | undefined, subject: string): string | undefined {
  for (const name in options) {
    const match = options[name]?.exec(subject);
    if (match) return nameOfOption(name, match);
  }
  return undefined;
}

function readLinks({ info, links }: IndexedFile): { uses: Use[]; imports: { name: string; line: number }[] } {
  const uses = new Map<string, Use>();
  const imports = [];
  for (const row of links.allRows()) {
    if (!isLink(row) || row.targetPath === info.path) continue;
    const { kind, name, line, targetPath: path } = row;
    if (kind === 'imports') imports.push(row);
    const isWanted = info.isTest
      ? isCallKind(kind) && MAY_SUPPORT_TESTS.test(path)
      : kind !== 'imports' && kind !== 'binds' && !isBookkeepingKind(kind) && MAY_LOG.test(path);
    if (!isWanted) continue;
    const key = `${path}#${name}`;
    const use = uses.get(key) ?? { path, name, count: 0, line };
    use.count++;
    use.line = Math.min(use.line, line);
    uses.set(key, use);
  }
  return { uses: [...uses.values()], imports };
}

function measure(file: IndexedFile, digests: Digests): FileSigns {
  const { path, family, isTest } = file.info;
  // Not through the symbol table, which would keep every file's symbols in memory.
  const symbols = decodeSymbols(file.symbols.bytes);
  const functions = symbols.filter(({ kind }) => kind === 'function' || kind === 'method');
  const testName = STYLES[family]?.testName;
  const declaresTests =
    symbols.some(({ traits }) => traits & Trait.Test) || functions.some(({ name }) => testName?.test(name));
  const among = isTest ? (declaresTests ? 'tests' : undefined) : 'source';
  const { uses, imports } = readLinks(file);
  const { externalImports } = file.links.summary();
  const inText = decodeSigns(digests.get(path)?.bytes);
  const signs: Sign[] = [];
  for (const [position, habit] of STYLES[family]?.habits.entries() ?? []) {
    if (habit.among !== among) continue;
    const found = new Map<string, Sign>();
    const add = (what: string | undefined, line: number | undefined, count = 1, specifier?: string): void => {
      if (what === undefined) return;
      const sign = found.get(what) ?? { habit, what, count: 0, line, specifier };
      sign.count = habit.unit === 'files' ? 1 : sign.count + count;
      if (line !== undefined) sign.line = Math.min(sign.line ?? line, line);
      found.set(what, sign);
    };
    if (habit.imports) for (const name of externalImports) add(optionOf(habit.imports, name), undefined, 1, name);
    if (habit.ownImports) for (const { name, line } of imports) add(optionOf(habit.ownImports, name), line);
    if (habit.functionNames) for (const { name, line } of functions) add(optionOf(habit.functionNames, name), line);
    add(optionOf(habit.fileNames, baseNameOf(path)), 1);
    for (const [key, what, count, line] of inText) if (key === `${position}`) add(what, line, count);
    signs.push(...found.values());
  }
  return { file, among, signs, uses };
}

const measured = new WeakMap<IndexedFile, FileSigns>();

export function signsOf(file: IndexedFile, digests: Digests): FileSigns {
  return keptIn(measured, file, () => measure(file, digests));
}
