/** A SCIP index, asked like a compiler. */
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { errorCodeOf, isMissing } from '../../workspace/system-error.js';
import type { Definition, NamePlace, Resolution } from '../compiler.js';
import { align, isLocalSymbol, type Mention } from './alignment.js';
import { readScip, type ScipDocument, type ScipIndex } from './read.js';

export async function loadScip(file: string): Promise<ScipIndex> {
  const remedy = 'pass the file that a SCIP indexer wrote, usually index.scip.';
  let bytes: Uint8Array;
  try {
    bytes = await readFile(file);
  } catch (error) {
    const problem = isMissing(error) ? 'does not exist' : `cannot be read (${errorCodeOf(error)})`;
    throw new InputError('bad_scip', `${file} ${problem}; ${remedy}`);
  }
  try {
    return readScip(bytes);
  } catch (error) {
    throw new InputError('bad_scip', `${file} is not a whole SCIP index (${(error as Error).message}); ${remedy}`);
  }
}

function folderOfUri(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}

/**
 * The documents by workspace path. They are relative to the indexer's own root, which may be a folder of the
 * workspace or lie on another machine, so the reading that finds the most files is taken.
 */
export function placeDocuments(
  { projectRoot, documents }: ScipIndex,
  file: string,
  root: string,
  isKnown: (path: string) => boolean,
): Map<string, ScipDocument> {
  const readings = [...folderOfUri(projectRoot), root, dirname(file)].map((folder) => {
    const placed = new Map<string, ScipDocument>();
    for (const document of documents) {
      const path = pathWithin(root, join(folder, document.path.replaceAll('\\', '/')));
      if (path === undefined || !isKnown(path)) continue;
      const occurrences = [...(placed.get(path)?.occurrences ?? []), ...document.occurrences];
      placed.set(path, { ...document, occurrences });
    }
    return placed;
  });
  return readings.reduce((best, each) => (each.size > best.size ? each : best));
}

/** The scheme, manager, name and version with which a symbol starts. Two spaces stand for one inside a field. */
function packageOf(symbol: string): string {
  return /^(?:(?:[^ ]| {2})+ ){4}/.exec(symbol)?.[0] ?? '';
}

export class ScipAnswers {
  readonly #mentions = new Map<string, readonly Mention[]>();
  readonly #definitions = new Map<string, Definition[]>();
  readonly #ownPackages = new Set<string>();

  constructor({ documents }: ScipIndex) {
    const defined = documents.flatMap(({ occurrences }) => occurrences.filter(({ isDefinition }) => isDefinition));
    for (const { symbol } of defined) this.#ownPackages.add(packageOf(symbol));
  }

  /** Returns false, and takes nothing from the document, when it does not fit the text. */
  add(path: string, document: ScipDocument, text: string): boolean {
    const mentions = align(document, text);
    if (!mentions) return false;
    this.#mentions.set(path, mentions);
    for (const { symbol, isDefinition, line, column, name } of mentions) {
      const [key, definition] = [keyOf(path, symbol), { path, line, column, name }];
      if (isDefinition && !this.#definitions.get(key)?.push(definition)) this.#definitions.set(key, [definition]);
    }
    return true;
  }

  covers(path: string): boolean {
    return this.#mentions.has(path);
  }

  resolve(path: string, places: readonly NamePlace[]): (Resolution | null)[] {
    const byPlace = new Map<string, string[]>();
    for (const mention of this.#mentions.get(path) ?? []) {
      if (mention.isDefinition) continue;
      const at = `${mention.line}:${mention.column}:${mention.name}`;
      if (!byPlace.get(at)?.push(mention.symbol)) byPlace.set(at, [mention.symbol]);
    }
    return places.map(({ line, column, name }) => {
      const symbols = byPlace.get(`${line}:${column}:${name}`) ?? [];
      const definitions = symbols.flatMap((symbol) => this.#definitions.get(keyOf(path, symbol)) ?? []);
      const isExternal =
        symbols.length > 0 &&
        symbols.every((symbol) => !this.#ownPackages.has(packageOf(symbol)) && !isLocalSymbol(symbol));
      return isExternal || definitions.length > 0 ? { definitions, isExternal } : null;
    });
  }
}

/** A local symbol means something only within its document. */
function keyOf(path: string, symbol: string): string {
  return isLocalSymbol(symbol) ? `${symbol} ${path}` : symbol;
}
