/**
 * Merges a compiler's answers into one file's links.
 *
 * Invariant: a site for which the compiler has no answer keeps its rows, and so do rows of any other kind.
 */
import type { CallCounts, EdgeKind, FileLinks, Gap, Link } from '../../facts/links.js';
import { readKey } from '../../facts/read-keys.js';
import type { SymbolKind } from '../../facts/symbol.js';
import type { FileSet, IndexedFile } from '../../graph/file-set.js';
import { isLink, type Row } from '../../graph/link-table.js';
import { isCallKind, type CodeSymbol } from '../../graph/model.js';
import { languageNamed } from '../../languages/index.js';
import type { Definition, Resolution } from '../../toolchain/compiler.js';
import { placeKey, type Question } from './questions.js';
import { SymbolFinder } from './symbol-finder.js';

export interface AnswerSource {
  readonly name: string;
  /** For an index, which may cover a part of the workspace: whether it could have named this file. */
  readonly covers?: (path: string) => boolean;
}

export interface Merged {
  readonly file: IndexedFile;
  readonly links: FileLinks;
  /** The files whose positions the answers name. The result holds only while their text is the same. */
  readonly restsOn: ReadonlySet<string>;
}

type Outcome = keyof CallCounts;

const TYPE_KINDS: ReadonlySet<SymbolKind> = new Set(['class', 'struct', 'interface', 'enum', 'type']);
const NO_VALUE_KINDS: ReadonlySet<SymbolKind> = new Set(['interface', 'type', 'namespace']);
const DATA_KINDS: ReadonlySet<SymbolKind> = new Set(['property', 'field', 'variable', 'constant', 'enum_member']);
const TYPE_EDGES: ReadonlySet<EdgeKind> = new Set(['uses_type', 'extends', 'implements']);

function leadsTo(link: Link, symbol: CodeSymbol): boolean {
  return link.targetKey === symbol.key && link.targetPath === symbol.file.path;
}

/** Whether a row is Sextant's own answer to the question. A call of a type may be a conversion. */
function answers(row: Row, { kind }: Question): boolean {
  return isCallKind(kind) ? isCallKind(row.kind) || row.kind === 'uses_type' : row.kind === kind && !isLink(row);
}

/** How linking counted a call, told from all the rows at its site. */
function outcomeOf(rows: readonly Row[]): Outcome {
  const gap = rows.find((row): row is Gap => !isLink(row) && isCallKind(row.kind) && row.reason !== 'external');
  if (gap) return gap.reason === 'function-value' ? 'throughValues' : 'unresolved';
  return rows.some(isLink) ? 'resolved' : 'external';
}

function edgesAmong(rows: readonly Row[]): string {
  return rows
    .flatMap((row) => (isLink(row) ? `${row.targetKey} ${row.targetPath}` : []))
    .sort()
    .join('\n');
}

/** One name may be both a type and a value. The site says which is meant. */
function meantBy({ kind }: Question, symbols: readonly CodeSymbol[]): readonly CodeSymbol[] {
  if (kind === 'binds') return symbols;
  const meant = symbols.filter((each) =>
    TYPE_EDGES.has(kind) ? TYPE_KINDS.has(each.kind) : !NO_VALUE_KINDS.has(each.kind),
  );
  return meant.length > 0 ? meant : symbols;
}

export class Merger {
  readonly #finder = new SymbolFinder();

  /** `files` are those that the questions were made from. */
  constructor(
    private readonly files: FileSet,
    private readonly source: AnswerSource,
  ) {}

  merge(file: IndexedFile, questions: readonly Question[], resolutions: readonly (Resolution | null)[]): Merged {
    const sites = new Map<string, Row[]>();
    for (const row of file.links.allRows()) if (!sites.get(placeKey(row))?.push(row)) sites.set(placeKey(row), [row]);
    const summary = file.links.summary();
    const calls = { ...summary.calls };
    const reads = new Set(file.links.reads());
    const restsOn = new Set<string>();
    const correctedOwners = new Set<number>();

    for (const [index, question] of questions.entries()) {
      const resolution = resolutions[index];
      if (!resolution) continue;
      for (const { path, name } of [...resolution.definitions, ...(resolution.forwarders ?? [])]) {
        restsOn.add(path);
        reads.add(readKey.entry(path)).add(readKey.declarations(readKey.scope(path), name));
      }
      const before = sites.get(placeKey(question)) ?? [];
      const settled = this.#settle(file, question, resolution, before);
      if (!settled) continue;
      sites.set(placeKey(question), [...before.filter((row) => !answers(row, question)), ...settled.rows]);
      if (edgesAmong(settled.rows) !== edgesAmong(before.filter((row) => answers(row, question))))
        correctedOwners.add(question.owner);
      for (const { file: target, name, qualifiedName } of settled.targets)
        for (const each of [name, qualifiedName]) reads.add(readKey.declarations(readKey.scope(target.path), each));
      if (isCallKind(question.kind) && calls[outcomeOf(before)] > 0) {
        calls[outcomeOf(before)]--;
        calls[settled.outcome]++;
      }
    }

    const rows = [...sites.values()].flat();
    // What only the compiler understood may be missing from a surface, so such code rests on all the text that it uses.
    for (const row of rows) if (isLink(row) && correctedOwners.has(row.owner)) reads.add(readKey.text(row.targetPath));
    const gaps = rows.filter((row): row is Gap => !isLink(row));
    const links = { ...summary, links: rows.filter(isLink), gaps, calls, typedBy: this.source.name, reads: [...reads] };
    return { file, links, restsOn };
  }

  /** The rows that replace Sextant's own answer. Undefined where that stays. */
  #settle(
    file: IndexedFile,
    question: Question,
    { definitions, forwarders = [], isExternal }: Resolution,
    rowsAtSite: readonly Row[],
  ): { rows: readonly Row[]; targets: readonly CodeSymbol[]; outcome: Outcome } | undefined {
    const own = rowsAtSite.filter((row) => answers(row, question));
    const ownLinks = own.filter(isLink);
    const declared = meantBy(question, this.#symbolsAt(definitions, question, ownLinks));
    const handing = this.#symbolsAt(forwarders, question, ownLinks);
    const standsIn = declared.length === 0 && !isExternal;
    const kept = handing.filter((symbol) => standsIn || ownLinks.some((link) => leadsTo(link, symbol)));
    const targets = [...new Set([...declared, ...kept])];
    if (targets.length > 0) {
      const isOwn = (symbol: CodeSymbol): boolean => ownLinks.some((link) => leadsTo(link, symbol));
      const confirmed = targets.filter(isOwn);
      // Linking knows which of a name's definitions stands, and tells a static member from its namesake, which an
      // index may not.
      const isAlternative = (symbol: CodeSymbol): boolean =>
        confirmed.length > 0 &&
        !isOwn(symbol) &&
        (confirmed.some((each) => each.file === symbol.file && each.qualifiedName === symbol.qualifiedName) ||
          rowsAtSite.some((row) => isLink(row) && row.kind === 'may_call' && leadsTo(row, symbol)));
      const rows = targets.filter((each) => !isAlternative(each)).map((each) => linkTo(each, file, question, ownLinks));
      return { rows, targets, outcome: 'resolved' };
    }

    const { covers } = this.source;
    const { owner, line, column, name, kind } = question;
    const gapFor = (reason: Gap['reason']): Gap => ({ owner, line, column, name, kind, reason });
    if (definitions.length === 0) {
      if (covers && !ownLinks.every(({ targetPath }) => covers(targetPath))) return undefined;
      // As in linking, a dependency leaves a row only where it may lead back into the workspace.
      const leavesRow =
        own.length > 0 && (isCallKind(kind) || kind === 'binds' || kind === 'extends' || kind === 'implements');
      return isExternal ? { rows: leavesRow ? [gapFor('external')] : [], targets, outcome: 'external' } : undefined;
    }
    // An index names imports and constructors, which contradict nothing. A file that is not indexed is usually build
    // output, whose source linking has found.
    if (covers || own.length === 0 || definitions.some(({ path }) => !this.files.get(path))) return undefined;
    if (own.some((row) => !isLink(row) && row.reason !== 'unknown-receiver' && row.reason !== 'no-such-member'))
      return undefined;
    return isCallKind(kind) ? { rows: [gapFor('function-value')], targets, outcome: 'throughValues' } : undefined;
  }

  #symbolsAt(definitions: readonly Definition[], question: Question, ownLinks: readonly Link[]): CodeSymbol[] {
    return definitions.flatMap((definition) => {
      const file = this.files.get(definition.path);
      const symbol = file && this.#finder.find(file, definition);
      if (!file || !symbol) return [];
      if (symbol.kind !== 'constructor' || symbol.name === question.name) return symbol;
      // An instantiation leads to the class, and an inherited constructor does not say which class that is.
      const made = file.symbols.all[symbol.parent];
      return made && (made.name === question.name || ownLinks.some((link) => leadsTo(link, made))) ? made : [];
    });
  }
}

function linkTo(target: CodeSymbol, file: IndexedFile, question: Question, ownLinks: readonly Link[]): Link {
  const confirmed = ownLinks.find((link) => leadsTo(link, target));
  if (confirmed) return { ...confirmed, evidence: 'typed' };
  const kind = edgeKindOf(question.kind, target, file.info.family);
  const { owner, line, column, name, isExact } = question;
  return {
    owner,
    line,
    column,
    name,
    isExact,
    kind,
    evidence: 'typed',
    targetPath: target.file.path,
    targetKey: target.key,
  };
}

function edgeKindOf(asked: EdgeKind, target: CodeSymbol, family: string): EdgeKind {
  if (asked === 'calls' && TYPE_KINDS.has(target.kind))
    return languageNamed(family).rules.callingType === 'constructs' ? 'instantiates' : 'uses_type';
  return asked === 'reads' && !DATA_KINDS.has(target.kind) ? 'references' : asked;
}
