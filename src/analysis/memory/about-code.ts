/** The durable facts that bear on some code, for answers that are not about memory. */
import type { CodeSymbol } from '../../graph/model.js';
import { entitiesOfType } from '../../records/memory/entities.js';
import { anchorsWith, ENDS, hasPinnedAnchor, linksWithEnd, type Link } from '../../records/memory/facts.js';
import type { Queries } from '../../records/tables.js';
import { groupedBy } from '../../facts/grouping.js';
import { reviewedLinksOf } from '../identity/reviewed-links.js';
import { baselineFor, identityOf } from '../identity/sync.js';
import { recordsOf } from '../records.js';
import { checked, codeNamed, type Checked, type Code } from './anchors.js';
import { entitiesById } from './entities.js';
import { loadFacts } from './facts.js';
import { entityIdOf, SIDES, type Entity, type MemoryFact, type Side } from './model.js';
import { durableMemory, readMemory, type Memory } from './spaces.js';

export interface Scope {
  readonly symbols: readonly CodeSymbol[];
  /** Files that count as a whole, with the symbols that they have lost. */
  readonly files: readonly string[];
}

export interface FactAbout extends Checked {
  /** The symbols of the scope that it names. */
  readonly symbols: readonly CodeSymbol[];
}

export interface OpenIssue {
  readonly issue: Entity;
  /** The newest first. */
  readonly notes: readonly string[];
  /** Its facts that name code in scope. */
  readonly about: readonly Checked[];
}

const MAX_FACTS = 200;
const MAX_ISSUES = 500;
const MAX_ISSUE_FACTS = 5000;
const CLOSED = /^(?:closed|resolved|fixed|done|completed?|won['’]?t.?fix|obsolete|duplicate|invalid|cancell?ed)\b/i;

function newestFirst(a: MemoryFact, b: MemoryFact): number {
  return a.provenance.saved_at + a.id < b.provenance.saved_at + b.id ? 1 : -1;
}

async function linksOf(db: Queries, memory: Memory, ids: readonly string[], most: number): Promise<Link[]> {
  const links = [];
  for (const end of ENDS) links.push(await linksWithEnd(db, memory, { end, ids }, most));
  return links.flat();
}

/** What one end of a fact stands for. One that named no code when it was saved may do so now. */
function targetOf(code: Code, fact: Checked, side: Side): CodeSymbol | string | undefined {
  const state = fact.code.find((each) => each.side === side);
  if (state) return state.symbol ?? state.path;
  return side === 'object' && fact.predicate === 'HAS_STATUS'
    ? undefined
    : codeNamed(code, fact[side].name, fact[side].type);
}

function targetsIn(code: Code, { symbols, files }: Scope): (fact: Checked) => (CodeSymbol | string)[] {
  const [own, paths] = [new Set(symbols), new Set(files)];
  const isInScope = (target: CodeSymbol | string): boolean =>
    typeof target === 'string' ? paths.has(target) : own.has(target) || paths.has(target.file.path);
  return (fact) => SIDES.flatMap((side) => targetOf(code, fact, side) ?? []).filter(isInScope);
}

async function permanentIdsOf({ project, snapshot }: Code, symbols: readonly CodeSymbol[]): Promise<string[]> {
  const baseline = await baselineFor(project, snapshot);
  const links = await reviewedLinksOf(recordsOf(project), baseline);
  return symbols.flatMap((symbol) => links.aliasesOf(identityOf(baseline, snapshot, symbol).id));
}

/** The newest first. It follows renames and moves. */
export async function factsAbout(code: Code, scope: Scope): Promise<{ facts: FactAbout[]; isCapped: boolean }> {
  const memory = durableMemory(recordsOf(code.project));
  const symbols = scope.symbols.filter(({ kind }) => kind !== 'module');
  const names = [...scope.files, ...symbols.flatMap(({ id, qualifiedName }) => [id, qualifiedName])];
  const isPinned = await readMemory(memory, (db) => hasPinnedAnchor(db, memory));
  const permanentIds = isPinned ? await permanentIdsOf(code, symbols) : [];
  const { loaded, isCapped } = await readMemory(memory, async (db) => {
    const anchors = [
      ...(await anchorsWith(db, memory, 'symbol_id', permanentIds, MAX_FACTS + 1)),
      ...(await anchorsWith(db, memory, 'path', scope.files, MAX_FACTS + 1)),
    ];
    const named = await entitiesById(db, memory, names.map(entityIdOf));
    const ofCode = [...named.values()].flatMap(({ id, name, type }) => (codeNamed(code, name, type) ? id : []));
    const links = await linksOf(db, memory, ofCode, MAX_FACTS + 1);
    const ids = [...new Set([...anchors.map(({ fact_id }) => fact_id), ...links.map(({ id }) => id)])];
    return { loaded: await loadFacts(db, memory, ids.slice(0, MAX_FACTS)), isCapped: ids.length > MAX_FACTS };
  });
  const targetsOf = targetsIn(code, scope);
  const facts = (await checked(code, loaded.sort(newestFirst))).flatMap((fact) => {
    const targets = targetsOf(fact);
    return targets.length > 0 ? { ...fact, symbols: targets.filter((each) => typeof each !== 'string') } : [];
  });
  return { facts, isCapped };
}

/** Paths, and words that only code would spell that way. */
function codeWordsIn(text: string): string[] {
  const words = text.match(/[\p{L}\p{N}_$@][\p{L}\p{N}_$@./\\#-]*/gu) ?? [];
  return words.map((word) => word.replace(/[.-]+$/, '')).filter((word) => /[._/\\]|\p{Ll}\p{Lu}/u.test(word));
}

/** An issue is in scope when a fact joins it to that code, or its name or a note spells the code out. */
export async function openIssuesAbout(code: Code, files: readonly string[]): Promise<OpenIssue[]> {
  const memory = durableMemory(recordsOf(code.project));
  const { ids, facts } = await readMemory(memory, async (db) => {
    const issueIds = (await entitiesOfType(db, memory, 'openissue', MAX_ISSUES)).map(({ id }) => id);
    const links = await linksOf(db, memory, issueIds, MAX_ISSUE_FACTS);
    return {
      ids: issueIds,
      facts: await loadFacts(
        db,
        memory,
        links.map(({ id }) => id),
      ),
    };
  });
  const ends = (await checked(code, facts.sort(newestFirst))).flatMap((fact) =>
    SIDES.map((side) => ({ fact, entity: fact[side] })),
  );
  const byEntity = groupedBy(ends, ({ entity }) => entity.id);
  const targetsOf = targetsIn(code, { symbols: [], files });
  const isSpelledIn = (text: string): boolean =>
    codeWordsIn(text).some((word) => {
      const target = codeNamed(code, word);
      return target !== undefined && files.includes(typeof target === 'string' ? target : target.file.path);
    });
  return ids.flatMap((id) => {
    const own = byEntity.get(id) ?? [];
    const objectsOf = (predicate: string): string[] =>
      own.flatMap(({ fact }) => (fact.subject.id === id && fact.predicate === predicate ? fact.object.name : []));
    const [issue, notes] = [own[0]?.entity, objectsOf('HAS_NOTE')];
    const statuses = own
      .map(({ fact }) => fact)
      .filter((fact) => fact.subject.id === id && fact.predicate === 'HAS_STATUS');
    // The latest status counts, so that an issue can be opened again.
    const latest = statuses.filter(({ provenance }) => provenance.saved_at === statuses[0]?.provenance.saved_at);
    if (!issue || latest.some(({ object }) => CLOSED.test(object.name))) return [];
    const about = own.map(({ fact }) => fact).filter((fact) => targetsOf(fact).length > 0);
    return about.length > 0 || [issue.name, ...notes].some(isSpelledIn) ? { issue, notes, about } : [];
  });
}
