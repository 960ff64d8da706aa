/** Source in a language that is not linked has no symbols, so it is ranked in passages of a fixed length. */
import type { SymbolFacts } from '../../facts/symbol.js';
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import type { FileLabels } from '../../workspace/file-rules.js';
import { baseNameOf } from '../../workspace/paths.js';

const PASSAGE_LINES = 40;

const SOURCE_EXTENSIONS = new Set(
  `astro bash c cc clj cpp cs css cxx dart elm erl ex exs fs graphql groovy h hh hpp hs html java jl kt kts less lua m
  ml mm nim php pl proto ps1 pxd pyx r rb rs scala scss sh sql svelte swift tf vb vue zig`.split(/\s+/),
);
const STYLE_EXTENSIONS = new Set(['css', 'html', 'less', 'scss']);
const TEST_PATH = /(?:^|\/)(?:tests?|spec|__tests__)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*$|[a-z]Tests?\.\w+$/;

function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function isUnlinkedSource(path: string): boolean {
  return SOURCE_EXTENSIONS.has(extensionOf(path));
}

export function isMarkup(path: string): boolean {
  return STYLE_EXTENSIONS.has(extensionOf(path));
}

export function unlinkedInfoOf(path: string, hash: string, { generated, vendored }: FileLabels): FileInfo {
  const language = extensionOf(path);
  const header = { packageName: '', buildCondition: '', globalNames: [] };
  const labels = { isTest: TEST_PATH.test(path), isGenerated: generated, isVendored: vendored };
  return { path, hash, language, family: language, dialect: '', ...labels, errorLines: [], header };
}

/** The whole file first, as in a table of symbols. A passage is a nameless child of it. */
export function passageFactsOf(lineCount: number): SymbolFacts[] {
  const between = (startLine: number, endLine: number, parent: number): SymbolFacts => ({
    name: '',
    container: '',
    ordinal: 1,
    key: 0,
    kind: 'module',
    parent,
    visibility: 'public',
    traits: 0,
    line: startLine,
    column: 1,
    startLine,
    endLine,
    docLine: startLine,
    signature: '',
    summary: '',
    decorators: [],
  });
  const passages = [between(1, lineCount, -1)];
  for (let start = 1; start <= lineCount; start += PASSAGE_LINES)
    passages.push(between(start, Math.min(start + PASSAGE_LINES - 1, lineCount), 0));
  return passages;
}

export function passagesOf(file: FileInfo, lineCount: number): CodeSymbol[] {
  const { path, isTest } = file;
  return passageFactsOf(lineCount).map((facts) => ({
    ...facts,
    id: path,
    qualifiedName: baseNameOf(path),
    file,
    isTest,
  }));
}
