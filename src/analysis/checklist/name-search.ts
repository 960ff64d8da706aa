/** A name where the graph does not look: in strings, comments, templates, configuration and prose. */
import { enclosingSymbol } from '../../graph/positions.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { termsOfWord } from '../../search/terms.js';
import { comparePaths, folderOf } from '../../workspace/paths.js';
import { sharedDepth } from '../../languages/common/module-paths.js';
import { withoutSecrets } from '../documents/secrets.js';
import { wordPattern } from '../partial-files.js';
import { literalsIn } from './literals.js';
import { distinctItems, type Checklist, type Item } from './model.js';
import type { FileFinder, TextFile } from './text-files.js';

export interface NameQuery {
  /** An identifier, a dotted name or a path. */
  readonly name: string;
  /** The declaring file. What is near it is read and listed first. */
  readonly home: string;
  /** The only family of source to search, if there is one. */
  readonly family?: string | undefined;
  /** Which files could mean it, where not all can. */
  readonly isInReach?: ((path: string) => boolean) | undefined;
}

export interface NameFindings {
  readonly items: Checklist;
  /** How many files that may hold the name were not read. */
  readonly unsearched: number;
}

type TextGroup = 'strings' | 'comments' | 'templates' | 'docs';

// A word such as `Error` is in most files of a large repository. This many are read in a fraction of a second.
const MAX_SEARCHED_FILES = 400;
const CREDENTIAL =
  /((?:pass(?:word|wd|phrase)|secret|token|api[_-]?key)["']?\s*[:=]\s*["']?|:\/\/[^/\s:@]+:)[^\s"'@,]+/gi;
// The tags of Jinja, Django, Nunjucks and Liquid that begin and end a variable's life.
const BINDING = /\{%[-+]?\s*(?:for\s([\w\s,()]{1,200}?)\sin\s|(?:set|assign)\s+(\w+)|endfor\b)/g;
const REFERENCE = /^["'`][\p{ID_Continue}$.:#-]+(?:\(\))?["'`]$/u;

/** `save` is also a word of English, and `save_user` is not. */
function isDistinctive(name: string): boolean {
  return /[./]/.test(name) || termsOfWord(name).whole !== undefined;
}

function isInAction(before: string): boolean {
  return /(?:\{[{%]|<%|\$\{)(?:(?![}%]\}|%>).)*$/.test(before);
}

/** What the name on a line of a file that is not source must look like to be listed. */
function groupInText({ kind, path }: TextFile, name: string, before: string, after: string): TextGroup | undefined {
  const isPlain = !isDistinctive(name);
  if (kind === 'prose') return !isPlain || (/`[\w.~]*$/.test(before) && /^(?:\(\))?`/.test(after)) ? 'docs' : undefined;
  if (isInAction(before)) return 'templates';
  // A component holds code, where any use counts.
  if (kind === 'template') return !isPlain || /\.(?:vue|svelte|astro)$/.test(path) ? 'templates' : undefined;
  return !isPlain || (/\w(?:\.|::?)$/.test(before) && !/^[./-]\w/.test(after)) ? 'strings' : undefined;
}

/** The rows where a template's own variable hides the name: in its loop, or after its `set`. */
function hiddenRows(lines: readonly string[], name: string): Set<number> {
  const hidden = new Set<number>();
  const loops: boolean[] = [];
  let isSet = false;
  for (const [row, text] of lines.entries()) {
    let isHidden = isSet || loops.includes(true);
    for (const [, targets, assigned] of text.matchAll(BINDING)) {
      if (targets !== undefined) loops.push(targets.split(/[\s,()]+/).includes(name));
      else if (assigned === undefined) loops.pop();
      isSet ||= assigned === name;
      isHidden ||= isSet || loops.includes(true);
    }
    if (isHidden) hidden.add(row);
  }
  return hidden;
}

/** A member, a filter, a test or a call of the name is not the template's variable. */
function mayBeVariable(before: string, after: string): boolean {
  return !/(?:[.|]|\b(?:is|in)\s)\s*$/.test(before) && !after.startsWith('(');
}

function itemsInText(file: TextFile, lines: readonly string[], name: string, word: RegExp): [TextGroup, Item][] {
  const hidden = file.kind === 'template' ? hiddenRows(lines, name) : undefined;
  return lines.flatMap((text, row) =>
    (text.includes(name) ? [...text.matchAll(word)] : []).flatMap(({ index }): [TextGroup, Item][] => {
      const [before, after] = [text.slice(Math.max(index - 200, 0), index), text.slice(index + name.length)];
      if (hidden?.has(row) && mayBeVariable(before, after)) return [];
      const group = groupInText(file, name, before, after);
      const masked = withoutSecrets(
        text.replace(CREDENTIAL, (all, key: string) => (all.includes(name) ? all : `${key}***`)),
      );
      return group ? [[group, { path: file.path, line: row + 1, column: index + 1, text: masked }]] : [];
    }),
  );
}

/** In a component, a quoted attribute may hold code, which the graph has. `before` starts with the quote. */
function isInBinding(text: string, quoteAt: number, before: string, path: string): boolean {
  const attribute = /\s([^\s=]+)=$/.exec(text.slice(Math.max(quoteAt - 80, 0), quoteAt))?.[1];
  if (attribute === undefined || before.slice(1).split("'").length % 2 === 0) return false;
  return path.endsWith('.vue') ? /^(?:[:@#]|v-)/.test(attribute) : path.endsWith('.svelte') && /\{[^}]*$/.test(before);
}

function itemsInSource(
  snapshot: Snapshot,
  path: string,
  lines: readonly string[],
  name: string,
  word: RegExp,
): [TextGroup, Item][] {
  const file = snapshot.files.get(path);
  const text = lines.join('\n');
  const offsets = Array.from(text.matchAll(word), ({ index }) => index);
  if (!file || offsets.length === 0) return [];
  const literals = literalsIn(text, file.info.family);
  const specifiers = new Set(file.symbols.moduleOutline.imports.map(({ line, specifier }) => `${line} ${specifier}`));
  const isPlain = !isDistinctive(name);
  const found: [TextGroup, Item][] = [];
  let [at, line, lineStart] = [0, 1, 0];
  for (const offset of offsets) {
    while ((literals[at]?.end ?? Infinity) <= offset) at++;
    const literal = literals[at];
    if (!literal || literal.start > offset) continue;
    while (lineStart + (lines[line - 1]?.length ?? 0) < offset) lineStart += (lines[line++ - 1]?.length ?? 0) + 1;
    const token = text.slice(literal.start, literal.end);
    const before = text.slice(Math.max(lineStart, literal.start, offset - 200), offset);
    // What a template literal or an f-string interpolates is code, which the graph has.
    const isFormatted = /(?<!\w)r?fr?$/i.test(text.slice(Math.max(literal.start - 3, 0), literal.start));
    if (
      (token.startsWith('`') ? /\$\{[^}]*$/.test(before) : isFormatted && /(?<!\{)\{[^{}]*$/.test(before)) ||
      specifiers.has(`${line} ${token.slice(1, -1)}`)
    )
      continue;
    if (isInBinding(text, literal.start, before, path)) continue;
    const isDirective = before.startsWith('//go:');
    const group = literal.kind === 'string' || isDirective || isInAction(before) ? 'strings' : 'comments';
    if (isPlain && !isDirective && !isInAction(before) && !(group === 'strings' && REFERENCE.test(token))) continue;
    found.push([group, { path, line, column: offset - lineStart + 1, symbol: enclosingSymbol(snapshot, path, line) }]);
  }
  return found;
}

export function searchName(
  snapshot: Snapshot,
  findFiles: FileFinder,
  { name, home, family, isInReach }: NameQuery,
): NameFindings {
  const nearness = ({ path }: TextFile): number =>
    path === home ? Infinity : sharedDepth(folderOf(path), folderOf(home));
  const candidates = findFiles(name)
    .filter(
      ({ path, kind }) =>
        (kind !== 'source' || family === undefined || snapshot.files.get(path)?.info.family === family) &&
        (isInReach?.(path) ?? true),
    )
    .map((file) => ({ file, nearness: nearness(file) }))
    .sort((a, b) => b.nearness - a.nearness || comparePaths(a.file.path, b.file.path))
    .map(({ file }) => file);
  const word = new RegExp(wordPattern(name), 'gu');
  const groups: Record<TextGroup, Item[]> = { strings: [], comments: [], templates: [], docs: [] };
  let unsearched = 0;
  // Source and the rest each have their share, so that neither crowds out the other.
  for (const isSource of [true, false]) {
    const files = candidates.filter(({ kind }) => (kind === 'source') === isSource);
    unsearched += Math.max(files.length - MAX_SEARCHED_FILES, 0);
    for (const file of files.slice(0, MAX_SEARCHED_FILES)) {
      const lines = snapshot.linesOfFile(file);
      const found = isSource
        ? itemsInSource(snapshot, file.path, lines, name, word)
        : itemsInText(file, lines, name, word);
      for (const [group, item] of found) groups[group].push(item);
    }
  }
  return {
    items: Object.fromEntries(Object.entries(groups).map(([group, items]) => [group, distinctItems(items)])),
    unsearched,
  };
}
