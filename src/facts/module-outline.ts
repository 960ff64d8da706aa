/**
 * What a file imports and what it passes on, as it is written. Nothing here takes part in linking.
 *
 * A *name path* is a name inside a module, dotted where it goes on into members: `save`, `Store.open`. The empty path
 * is the module as a whole.
 */
import type { ByteReader, ByteWriter } from './bytes.js';

export const IMPORT_FORMS = [
  'import',
  'require',
  /** A pattern for files whose bytes become part of the program. */
  'embed',
  /** The module is chosen at run time. The specifier is the source text of the expression that chooses it. */
  'computed',
] as const;

export type ImportForm = (typeof IMPORT_FORMS)[number];

/** The imported name path `from` is exported as `as`. Both are empty for a wildcard. */
export interface Forward {
  readonly from: string;
  readonly as: string;
}

export interface ImportFacts {
  readonly specifier: string;
  readonly form: ImportForm;
  readonly line: number;
  /** The names that it brings in, used or not. */
  readonly binds: readonly string[];
  /** The name paths that the file's own code uses. */
  readonly uses: readonly string[];
  readonly forwards: readonly Forward[];
  /** True when only linking can tell which of the module's names the file uses, as after a wildcard import. */
  readonly isOpen: boolean;
}

export interface ModuleOutline {
  /** In source order. */
  readonly imports: readonly ImportFacts[];
  /** The file's own declarations that are exported under another name, with all the names that each is exported as. */
  readonly renamedExports: readonly Forward[];
  /** False where the exports are whatever running the file leaves in an object. */
  readonly hasReadableExports: boolean;
}

/** Its strings come first and together, since one encoding of them all is far faster than one for each. */
export function writeModuleOutline(outline: ModuleOutline, out: ByteWriter): void {
  const strings: string[] = [];
  const numbers = [outline.imports.length];
  const addPaths = (paths: readonly string[]): void => {
    numbers.push(paths.length);
    for (const path of paths) strings.push(path);
  };
  const addForwards = (forwards: readonly Forward[]): void => {
    numbers.push(forwards.length);
    for (const { from, as } of forwards) strings.push(from, as);
  };
  for (const { specifier, form, line, binds, uses, forwards, isOpen } of outline.imports) {
    strings.push(specifier);
    numbers.push(IMPORT_FORMS.indexOf(form), line, Number(isOpen));
    addPaths(binds);
    addPaths(uses);
    addForwards(forwards);
  }
  addForwards(outline.renamedExports);
  out.texts(strings);
  for (const number of numbers) out.number(number);
  out.number(Number(outline.hasReadableExports));
}

export function readModuleOutline(from: ByteReader): ModuleOutline {
  const strings = from.texts();
  let position = 0;
  const text = (): string => strings[position++] ?? '';
  const forward = (): Forward => ({ from: text(), as: text() });
  const listOf = <Item>(read: () => Item): Item[] => {
    const items: Item[] = [];
    for (let remaining = from.number(); remaining > 0; remaining--) items.push(read());
    return items;
  };
  return {
    imports: listOf(() => ({
      specifier: text(),
      form: from.entryOf(IMPORT_FORMS),
      line: from.number(),
      isOpen: from.number() === 1,
      binds: listOf(text),
      uses: listOf(text),
      forwards: listOf(forward),
    })),
    renamedExports: listOf(forward),
    hasReadableExports: from.number() === 1,
  };
}
