/** What each family's imports mean beyond their edges. One without rules has imports that are lazy only in functions. */

/** When an import runs: as its file loads, later, or never. */
export type ImportTiming = 'eager' | 'lazy' | 'type_only';

export interface ImportText {
  readonly lines: readonly string[];
  /** Of the specifier, from 0. */
  readonly row: number;
  readonly column: number;
  /** Whether a row and those after it, up to the specifier's, import names and all of them are types alone. */
  bindsOnlyTypesFrom(row: number): boolean;
}

export interface ImportRules {
  /** The file that stands for a package, where a name imported from the package can be another of its files. */
  readonly packageFile?: RegExp;
  /** Undefined where the text says no more than the place of the import does. */
  readonly timingOf?: (text: ImportText) => ImportTiming | undefined;
}

/** The import's line and those that open the blocks around it, by indentation, trimmed. */
function enclosingLines({ lines, row }: ImportText): string[] {
  const openers: string[] = [];
  for (let at = row, indent = Infinity; at >= 0 && indent > 0; at--) {
    const line = lines[at] ?? '';
    const depth = line.search(/\S/);
    if (depth < 0 || depth >= indent || /^\s*(?:#|\/\/)/.test(line)) continue;
    openers.push(line.trim());
    indent = depth;
  }
  return openers;
}

// Not every function is a symbol. One that opens its line in brackets is called at once.
const FUNCTION_OPENER = /^(?![;!]?\((?:\(|async\b|function\b)|!function).*(?:=>\s*\{?|\bfunction\b.*\{)$/;

function typescriptTiming(text: ImportText): ImportTiming | undefined {
  const { lines, row, column } = text;
  const line = lines[row] ?? '';
  // A formatter may have put the specifier on a line of its own.
  const before = line.slice(0, column).trim() || (lines[row - 1] ?? '').trim();
  if (/^\*|\/\*(?!.*\*\/.*[(\w]$)/.test(before) || /\btypeof import\($/.test(before)) return 'type_only';
  if (/\bimport\((?:\/\*.*\*\/)?$/.test(before))
    return /^[^)]*\)\.(?!then\b|catch\b|finally\b)/.test(line.slice(column)) ? 'type_only' : 'lazy';
  if (/=>\s*require\($/.test(before) || enclosingLines(text).some((each) => FUNCTION_OPENER.test(each))) return 'lazy';
  if (line.includes('require(') || before.endsWith('require(')) return undefined;
  let start = row;
  while (start > 0 && !/^\s*(?:import|export)\b/.test(lines[start] ?? '')) start--;
  const statement = [...lines.slice(start, row), line.slice(0, column)].join(' ').trim();
  const isMarked = /^\w+\s+(?:type\s*[{*]|type\s+(?!from\b)\w|\{(?:\s*type\s+[\w$][^,}]*,?)+\s*\})/.test(statement);
  return isMarked || (!/\*/.test(statement) && text.bindsOnlyTypesFrom(start)) ? 'type_only' : undefined;
}

function pythonTiming(text: ImportText): ImportTiming | undefined {
  const openers = enclosingLines(text);
  if (openers.some((line) => /^(?:el)?if\s+(?:\w+\.)?(?:TYPE_CHECKING|MYPY)\s*:/.test(line))) return 'type_only';
  return openers.some((line) => /^if\s+__name__\s*==\s*["']__main__/.test(line)) ? 'lazy' : undefined;
}

export const IMPORT_RULES: Readonly<Partial<Record<string, ImportRules>>> = {
  typescript: { timingOf: typescriptTiming },
  python: { packageFile: /(?:^|\/)__init__\.pyi?$/, timingOf: pythonTiming },
};
