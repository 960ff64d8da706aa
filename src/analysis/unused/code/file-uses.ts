/**
 * What each declaration of one file uses: its edges, and every word of its text that no edge accounts for. The words
 * are the safety net. Whatever the linker misses, be it a string, a macro or an unknown receiver, is still a word.
 */
import { hashText } from '../../../facts/hash.js';
import type { EdgeKind } from '../../../facts/links.js';
import { Trait } from '../../../facts/symbol.js';
import type { IndexedFile } from '../../../graph/file-set.js';
import { isMember } from '../../../graph/hierarchy.js';
import { isLink } from '../../../graph/link-table.js';
import { isBookkeepingKind, isCallKind } from '../../../graph/model.js';
import { keptIn } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { roleOf } from '../../structure/roles.js';
import { holdersOf, isJudged } from './declarations.js';

export const WORD = /[\p{ID_Start}_$][\p{ID_Continue}]*/gu;

export const Mention = {
  /** A site that resolved to something. It may have gone through an alias, or run a namesake where types are unchecked. */
  Resolved: 0,
  Word: 1,
  Quoted: 2,
  Unresolved: 3,
} as const;

/** Stands for a holder where the use is by a test that lies in a source file. */
export const TESTS = -1;
/** A mention is the hash of its word, its line and its `Mention`. */
export const MENTION_SIZE = 3;

export interface Reference {
  readonly holder: number;
  readonly kind: EdgeKind;
  readonly name: string;
  readonly line: number;
  readonly targetPath: string;
  readonly targetKey: number;
}

export interface FileUses {
  readonly file: IndexedFile;
  readonly holders: Int32Array;
  readonly references: readonly Reference[];
  /** By holder. */
  readonly mentions: ReadonlyMap<number, Int32Array>;
  /** The holders that call something as soon as the file is loaded. */
  readonly running: ReadonlySet<number>;
  /** The holders that extend or implement something, and whether any of that is outside the graph. */
  readonly bases: ReadonlyMap<number, 'own' | 'foreign'>;
  /** The holders whose lines cannot simply be cut out. */
  readonly entangled: ReadonlySet<number>;
  /** Pieces that strings are built from, such as `visit_` and `_handler`. */
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
  /** The last two parts of each string that is a dotted path: `backends.Email` for `"shop.backends:Email"`. */
  readonly dottedNames: readonly string[];
}

const HASH_COMMENTED = new Set(['python', 'ruby']);
// Comments that a compiler or a type checker reads.
const DIRECTIVE = /^\s*\/\/(?:go:|export |line )|^\s*# *type:|@\w+\s+\{|@(?:jsx|import|dataProvider)/;
const PREFIX = /["'`:]([A-Za-z_]\w+)(?:[$#]?\{|%[sv]|["']\s*(?:\+|\.\s*\$))/g;
const SUFFIX = /(?:\}|%[sv]|\+\s*["'])(_[a-z]\w+|[A-Z][a-z]\w+)["'`]/g;
const DOTTED_NAME = /["'`][\w./-]{0,200}?(?<!\w)(\w+[.:#]\w+)["'`]/g;
const QUOTE = /["'`]/g;

/** Only lines that are wholly a comment are blanked. That needs no lexer, and its mistakes keep code alive. */
function withoutComments(lines: readonly string[], family: string): string[] {
  const opening = HASH_COMMENTED.has(family) ? /^\s*#(?!\{)/ : /^\s*\/\//;
  let isInBlock = false;
  return lines.map((line) => {
    isInBlock = /^\s*\/\*/.test(line) || (isInBlock && /^\s*\*/.test(line));
    const end = isInBlock ? line.indexOf('*/') : -1;
    const isComment = isInBlock || opening.test(line);
    if (end >= 0) isInBlock = false;
    return !isComment || DIRECTIVE.test(line) ? line : end < 0 ? '' : line.slice(end);
  });
}

/** `#field`, `ready?` and `pkg.Name` are each known by their last word. */
export function wordOf(name: string): string {
  return name.match(WORD)?.at(-1) ?? name;
}

interface Layout extends Pick<FileUses, 'entangled'> {
  readonly byLine: Int32Array;
}

interface Sites extends Pick<FileUses, 'references' | 'running' | 'bases'> {
  /** By line and word, the columns. */
  readonly resolved: ReadonlyMap<string, ReadonlySet<number>>;
  readonly unresolved: ReadonlySet<string>;
}

type Sighting = readonly [line: number, mention: number];

function holdersByLine({ symbols, info }: IndexedFile, holders: Int32Array, lines: readonly string[]): Layout {
  const byLine = new Int32Array(lines.length + 2);
  const entangled = new Set<number>();
  for (const [at, symbol] of symbols.all.entries()) {
    const { startLine, endLine } = symbol;
    if (at > 0 && symbol.isTest) byLine.fill(TESTS, startLine, endLine + 1);
    if (at === 0 || holders[at] !== at) continue;
    const around = holders[symbol.parent] ?? 0;
    const parent = symbol.parent > 0 ? symbols.all[symbol.parent] : undefined;
    for (const other of [byLine[startLine] ?? 0, byLine[endLine] ?? 0])
      if (other !== around) entangled.add(at).add(other);
    const sharesBrace = parent?.startLine === startLine || (parent?.endLine === endLine && info.family !== 'python');
    // In Python it is then the body of an `if` or a `try`. In Go it is one of a group, which may count with `iota`.
    const isNested =
      !parent && /^\s/.test(lines[startLine - 1] ?? '') && (info.family === 'python' || info.family === 'go');
    if (sharesBrace || isNested) entangled.add(at);
    byLine.fill(at, startLine, endLine + 1);
  }
  return { byLine, entangled };
}

function sitesOf({ symbols, links }: IndexedFile, holders: Int32Array): Sites {
  const references = new Map<string, Reference>();
  const running = new Set<number>();
  const bases = new Map<number, 'own' | 'foreign'>();
  const resolved = new Map<string, Set<number>>();
  const unresolved = new Set<string>();
  for (const row of links.allRows()) {
    const { owner, kind, name, line } = row;
    const source = symbols.all[owner];
    if (!source || isBookkeepingKind(kind)) continue;
    const holder = source.isTest ? TESTS : (holders[owner] ?? 0);
    const held = symbols.all[holder];
    if (held && holder > 0 && isCallKind(kind)) {
      const isValue = held.kind === 'variable' || held.kind === 'constant';
      const isInitialiser = source.kind === 'field' || source.kind === 'constant' || source.kind === 'class';
      const isEager = held.file.family === 'python' || source === held || (source.traits & Trait.Static) !== 0;
      if (isValue ? source === held || isInitialiser : held.kind === 'class' && isInitialiser && isEager)
        running.add(holder);
    }
    if ((kind === 'extends' || kind === 'implements') && bases.get(holder) !== 'foreign')
      bases.set(holder, isLink(row) ? 'own' : 'foreign');
    const place = `${line} ${wordOf(name)}`;
    if (!isLink(row)) {
      if (row.reason !== 'external') unresolved.add(place);
      continue;
    }
    const { targetPath, targetKey } = row;
    const key = `${holder} ${kind === 'binds' || kind === 'imports' ? line : ''} ${kind} ${targetKey} ${targetPath}`;
    if (!references.has(key)) references.set(key, { holder, kind, name, line, targetPath, targetKey });
    if (kind !== 'imports' && kind !== 'may_call' && kind !== 'declares')
      resolved.set(place, (resolved.get(place) ?? new Set<number>()).add(row.column));
  }
  return { references: [...references.values()], running, bases, resolved, unresolved };
}

/** How often each word of a line is the name in a declaration. A declaration that others must match is left a mention. */
function declaredIn({ symbols, info }: IndexedFile, holders: Int32Array): Map<string, number> {
  const counts = new Map<string, number>();
  if (roleOf(info) === 'stub' || info.errorLines.length > 0) return counts;
  const judged = isJudged(info);
  for (const [at, symbol] of symbols.all.entries()) {
    if (at === 0 || (judged ? holders[at] !== at : isMember(symbol) || symbol.kind === 'test')) continue;
    const place = `${symbol.line} ${wordOf(symbol.name)}`;
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  return counts;
}

function read(snapshot: Snapshot, file: IndexedFile): FileUses {
  const { path, family } = file.info;
  const lines = withoutComments(snapshot.linesOf(path), family);
  const holders = holdersOf(file.symbols.all);
  const { byLine, entangled } = holdersByLine(file, holders, lines);
  const { references, running, bases, resolved, unresolved } = sitesOf(file, holders);
  const declared = declaredIn(file, holders);
  const found = new Map<number, Map<string, Sighting>>();
  for (const [at, text] of lines.entries()) {
    const words = text.match(WORD);
    if (!words) continue;
    const line = at + 1;
    const holder = byLine[line] ?? 0;
    let own = found.get(holder);
    if (!own) found.set(holder, (own = new Map<string, Sighting>()));
    const seen = new Map<string, number>();
    for (const word of words) {
      const place = `${line} ${word}`;
      const count = (seen.get(word) ?? 0) + 1;
      seen.set(word, count);
      const uses = count - (declared.get(place) ?? 0);
      if (uses <= 0) continue;
      const isResolved = uses <= (resolved.get(place)?.size ?? 0);
      const known = own.get(word)?.[1] ?? -1;
      if (isResolved) {
        if (known < 0) own.set(word, [line, Mention.Resolved]);
      } else if (unresolved.has(place) || file.info.errorLines.length > 0) {
        if (known < Mention.Unresolved) own.set(word, [line, Mention.Unresolved]);
      } else if (known < Mention.Quoted) {
        const isQuoted = (text.slice(0, text.lastIndexOf(word)).match(QUOTE)?.length ?? 0) % 2 === 1;
        if (isQuoted || known < Mention.Word) own.set(word, [line, isQuoted ? Mention.Quoted : Mention.Word]);
      }
    }
  }
  const mentions = new Map<number, Int32Array>();
  for (const [holder, own] of found) {
    const numbers: number[] = [];
    for (const [word, [line, mention]] of own) numbers.push(hashText(word), line, mention);
    mentions.set(holder, Int32Array.from(numbers));
  }
  const text = lines.join('\n');
  const piecesOf = (pattern: RegExp): string[] => [...new Set(Array.from(text.matchAll(pattern), (m) => m[1] ?? ''))];
  const [prefixes, suffixes] = [piecesOf(PREFIX), piecesOf(SUFFIX)];
  const dottedNames = piecesOf(DOTTED_NAME).map((name) => name.replace(/[:#]/, '.'));
  return { file, holders, references, mentions, running, bases, entangled, prefixes, suffixes, dottedNames };
}

// A file keeps its object until it is edited or relinked, in variants too.
const known = new WeakMap<IndexedFile, FileUses>();

export function usesIn(snapshot: Snapshot, file: IndexedFile): FileUses {
  return keptIn(known, file, () => read(snapshot, file));
}
