/** Finds entries by their names, by what they mention, and by the words of their text. */
import { spaced, squeezed, termPattern, termsOf } from '../../search/words.js';
import type { Documents } from './documents.js';
import { lineageOf, type DocumentEntry, type DocumentFile } from './model.js';
import { lastSegmentOf } from './names.js';

/** The best first. */
const MATCHES = ['exact', 'name', 'path', 'mention', 'text'] as const;

export interface Hit {
  readonly entry: DocumentEntry;
  readonly match: (typeof MATCHES)[number];
  /** Where the mention or the words are. */
  readonly line?: number | undefined;
  /** Orders the hits of one match. */
  readonly weight: number;
}

export interface Findings {
  readonly hits: readonly Hit[];
  /** The prose whose text was not searched. */
  readonly unsearched: number;
}

// No text is kept, so a search reads it. This much takes a fraction of a second.
const MAX_SEARCHED_CHARACTERS = 8_000_000;
// A section of this many lines needs twice the occurrences of a short one.
const TYPICAL_LINES = 40;

class Query {
  readonly #squeezed: string;
  readonly terms: readonly string[];
  readonly #patterns: readonly RegExp[];

  constructor(readonly text: string) {
    this.#squeezed = squeezed(text);
    this.terms = termsOf(text);
    this.#patterns = this.terms.map(termPattern);
  }

  equals(name: string): boolean {
    return name === this.text || (this.#squeezed !== '' && squeezed(name) === this.#squeezed);
  }

  /** The terms that start a word of the text. */
  termsIn(text: string): string[] {
    const lower = text.toLowerCase();
    if (!this.terms.some((term) => lower.includes(term))) return [];
    // Both forms, so that `github` finds `GitHub` and `pull` finds `imagePullPolicy`.
    const words = `${spaced(text)} ${lower}`;
    return this.terms.filter((_, at) => words.search(this.#patterns[at] as RegExp) >= 0);
  }

  isAll(terms: Iterable<string>): boolean {
    return this.terms.length > 0 && new Set(terms).size === this.terms.length;
  }
}

function hitByName(entry: DocumentEntry, query: Query): Hit | undefined {
  const { name, key, kind, file, isDetail, mentions } = entry;
  const weight = isDetail ? 0 : 1;
  // `Deployment` and `web` each name `Deployment/web`.
  const names = [name, key, ...(kind === 'resource' ? name.split('/') : [])];
  if (names.some((each) => query.equals(each))) return { entry, match: 'exact', weight };
  const own = query.termsIn(file.isProse || isDetail ? name : `${name} ${kind === 'key' ? '' : kind}`);
  if (query.isAll(own)) return { entry, match: 'name', weight: file.isProse ? -name.length : weight };
  if (own.length > 0 && query.isAll([...own, ...lineageOf(entry).flatMap((each) => query.termsIn(each.name))]))
    return { entry, match: 'path', weight };
  const written = query.text.replace(/^\$?\.?Values\.|\(\)$/g, '');
  const mention = mentions.find(
    (each) =>
      each.name === written ||
      (each.kind === 'value'
        ? each.name.startsWith(`${written}.`)
        : each.kind === 'span' && lastSegmentOf(each.name) === written),
  );
  return mention && { entry, match: 'mention', line: mention.line, weight: 0 };
}

/** A section's own text ends where the next one starts. */
function hitsInText({ entries }: DocumentFile, text: string, query: Query): Hit[] {
  const lower = text.toLowerCase();
  if (!query.terms.every((term) => lower.includes(term))) return [];
  const lines = text.split('\n');
  return entries.flatMap((entry, at): Hit[] => {
    const end = Math.min(entry.endLine, (entries[at + 1]?.startLine ?? Infinity) - 1);
    const byLine = lines.slice(entry.startLine - 1, end).map((line) => query.termsIn(line));
    if (!query.isAll(byLine.flat())) return [];
    const most = byLine.reduce((best, terms) => Math.max(best, terms.length), 0);
    const density = byLine.flat().length / (byLine.length + TYPICAL_LINES) / query.terms.length;
    const line = entry.startLine + byLine.findIndex((terms) => terms.length === most);
    return [{ entry, match: 'text', line, weight: most + density }];
  });
}

export function findEntries(documents: Documents, files: readonly DocumentFile[], text: string): Findings {
  const query = new Query(text.trim());
  const hits = new Map<DocumentEntry, Hit>();
  let [searched, unsearched] = [0, 0];
  for (const file of files) {
    for (const entry of file.entries) {
      const hit = hitByName(entry, query);
      if (hit) hits.set(entry, hit);
    }
    if (!file.isProse || query.terms.length === 0) continue;
    if (searched > MAX_SEARCHED_CHARACTERS) {
      unsearched++;
      continue;
    }
    const prose = documents.textOf(file);
    searched += prose.length;
    for (const hit of hitsInText(file, prose, query)) if (!hits.has(hit.entry)) hits.set(hit.entry, hit);
  }
  const rankOf = ({ match }: Hit): number => MATCHES.indexOf(match);
  return { hits: [...hits.values()].sort((a, b) => rankOf(a) - rankOf(b) || b.weight - a.weight), unsearched };
}
