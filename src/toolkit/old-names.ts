/**
 * Makes every question about a symbol aware of a half-finished rename.
 *
 * Invariant: a name that git HEAD has, or that sites still use, gets an answer, and so does not pass for a typing slip.
 */
import { breakageOf, type Breakage } from '../analysis/broken/breakage.js';
import { inOrder } from '../analysis/broken/leftovers.js';
import { lostImportsOf } from '../analysis/broken/lost-imports.js';
import { isMiss } from '../analysis/broken/proof.js';
import type { Leftovers, Removal } from '../analysis/broken/removals.js';
import { isType } from '../graph/hierarchy.js';
import { siteKey, type CodeSymbol, type SitePlace } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import { InputError } from '../workspace/input-error.js';
import { folderOf } from '../workspace/paths.js';
import { leftoverSections, removalData, removalLine } from './rows/broken-rows.js';
import { workspacePathOf } from './file-lookup.js';
import { isAt, placeAndName, removalsNamed } from './former-lookup.js';
import { isListing, type Fact, type Notice, type Part, type Section } from './report.js';
import { dottedName, readingsOf, segmentsOf } from './spelling.js';
import { findSymbol, SOURCE_EXTENSION, unquoted } from './symbol-lookup.js';
import { counted, quoted, someOf } from './wording.js';

export interface Question {
  /** The symbols or files that it is about, as they were written. */
  readonly subjects: readonly string[];
  /** The file or folder that narrows them. */
  readonly file: string | undefined;
  /** Whether the tool can be asked for one of its lists. */
  readonly hasSections: boolean;
}

const LOOKUP_FAILURES = new Set(['unknown_symbol', 'unknown_file', 'not_indexed', 'ambiguous_symbol', 'wrong_kind']);
const MAX_REMOVALS_SHOWN = 4;
const POSSIBLE_SHOWN = 10;
const PREVIEW = 12;
const NO_LEFTOVERS: Leftovers = { broken: [], rerouted: [], possible: [], orphans: [] };

function joined(all: readonly Leftovers[]): Leftovers {
  const broken = inOrder(all.flatMap((each) => each.broken));
  const certain = new Set(broken.map(siteKey));
  return {
    broken,
    rerouted: inOrder(all.flatMap((each) => each.rerouted)),
    possible: inOrder(all.flatMap((each) => each.possible)).filter((site) => !certain.has(siteKey(site))),
    orphans: all.flatMap((each) => each.orphans),
  };
}

function removalsAsked(snapshot: Snapshot, breakage: Breakage, written: string, file: string | undefined): Removal[] {
  // The file may be one that uses the name.
  const isInFile = (removal: Removal, place: string): boolean =>
    [removal.former, ...breakage.leftoversOf(removal).broken.map(({ source }) => source)].some((symbol) =>
      isAt(snapshot, symbol.file.path, place),
    );
  return removalsNamed(snapshot, breakage.removals, written).filter(
    (each) => file === undefined || isInFile(each, file),
  );
}

function lastNameOf(written: string): { name: string; qualifier: string } {
  return readingsOf(dottedName(placeAndName(written).name))[0] ?? { name: written, qualifier: '' };
}

/** The file that was written, as a path or as a module of a Python package. */
function pathOf(snapshot: Snapshot, written: string): string | undefined {
  if (SOURCE_EXTENSION.test(written)) return workspacePathOf(snapshot, written);
  const stem = written.replaceAll('.', '/');
  return stem.includes('/') && snapshot.files.get(`${folderOf(stem)}/__init__.py`) ? `${stem}.py` : undefined;
}

/** What the snapshot alone says about a name that was not found. */
function tracesOf(snapshot: Snapshot, breakage: Breakage, written: string, isUnknown: boolean): Leftovers {
  const path = isUnknown ? pathOf(snapshot, written) : undefined;
  const imports = path === undefined ? [] : lostImportsOf(snapshot, path).map(({ site }) => site);
  if (imports.length > 0 || SOURCE_EXTENSION.test(written)) {
    const isBroken = ({ source, line }: SitePlace): boolean =>
      breakage.brokenIn(source.file.path).some(({ site }) => site.line === line);
    return { ...NO_LEFTOVERS, broken: imports.filter(isBroken), possible: imports };
  }
  const { name, qualifier } = lastNameOf(written);
  const broken = [...new Set([name, written])].flatMap((each) => breakage.provedNamed(each));
  if (!isUnknown) return { ...NO_LEFTOVERS, broken };
  const named = snapshot.unresolvedNamed(name).filter(({ reason }) => reason !== 'function-value');
  const holders = snapshot.symbolsNamed(segmentsOf(qualifier).at(-1) ?? '').filter(isType);
  const users = new Set(
    holders.flatMap((type) => [type.file, ...snapshot.edgesTo(type).map(({ source }) => source.file)]),
  );
  // Among namesakes, a site that failed says something only where it could have meant the type that was asked about.
  const isDeclared = snapshot.symbolsNamed(name).length > 0;
  const isTelling =
    broken.length > 0 || named.some((site) => isMiss(site) && (!isDeclared || users.has(site.source.file)));
  return { ...NO_LEFTOVERS, broken, possible: isTelling ? named : [] };
}

function removalFact(removals: readonly Removal[], prefixOf: (removal: Removal) => string): Fact {
  const shown = removals.slice(0, MAX_REMOVALS_SHOWN);
  const more = removals.length > shown.length ? [`and ${removals.length - shown.length} more of that name`] : [];
  const briefs = shown
    .slice(0, 1)
    .map(({ former, successor }) => ({ id: former.id, ...(successor && { probably_became: successor.id }) }));
  return {
    text: [...shown.map((removal) => prefixOf(removal) + removalLine(removal)), ...more].join('\n'),
    data: { removed: shown.map(removalData) },
    brief: { text: briefs.map(({ id }) => `${id} is gone since git HEAD`).join(), data: { removed: briefs } },
  };
}

function noticesOf(name: string, { broken, rerouted, possible, orphans }: Leftovers): Notice[] {
  const ids = orphans.map(({ id }) => id);
  const notices: Notice[] = [];
  if (broken.length > 0)
    notices.push({ state: 'broken', note: `${counted(broken.length, 'site still uses', 'sites still use')} ${name}` });
  else if (possible.length > 0)
    notices.push({ state: 'unconfirmed', note: `${counted(possible.length, 'site')} may still mean ${name}` });
  if (rerouted.length > 0)
    notices.push({
      state: 'unconfirmed',
      note: `${counted(rerouted.length, 'site')} that could reach ${name} now cannot, with no error`,
    });
  if (ids.length > 0) notices.push({ note: `still declared in subtypes, and overriding nothing: ${someOf(ids, 3)}` });
  return notices;
}

function nameOf(removals: readonly Removal[], written: string): string {
  const [only, other] = removals;
  return only && !other ? `the old ${only.former.qualifiedName}` : `the old name ${quoted(written)}`;
}

/** The answer about a name that lookup refused, if there is one. */
function formerAnswer(
  snapshot: Snapshot,
  breakage: Breakage,
  written: string,
  file: string | undefined,
  error: InputError,
): Part[] | undefined {
  const isUnknown = error.code !== 'ambiguous_symbol' && error.code !== 'wrong_kind';
  const asked = removalsAsked(snapshot, breakage, written, file);
  const missed = asked.filter((removal) => breakage.isMissed(removal));
  const removals = missed.length > 0 || !isUnknown ? missed : asked;
  if (removals.length === 0 && error.code !== 'unknown_symbol' && error.code !== 'unknown_file' && isUnknown)
    return undefined;
  const leftovers = joined(
    removals.length > 0
      ? removals.map((each) => breakage.leftoversOf(each))
      : [tracesOf(snapshot, breakage, written, isUnknown)],
  );
  if (removals.length + leftovers.broken.length + leftovers.possible.length === 0) return undefined;

  const name = removals.length > 0 ? nameOf(removals, written) : quoted(written);
  const notices = noticesOf(name, leftovers);
  const sections = leftoverSections(snapshot, name, leftovers);
  const none = notices.length === 0 ? [{ text: 'no site is known to use it still', data: {} }] : [];
  return [
    ...(removals.length > 0 ? [removalFact(removals, () => '')] : []),
    ...notices,
    ...none,
    { name: 'broken', sections, defaultLimit: leftovers.broken.length + leftovers.rerouted.length + POSSIBLE_SHOWN },
    ...(removals.length === 0 || !isUnknown ? [{ note: error.message }] : []),
  ];
}

/** For a tool that cannot page a second list: the first rows, and where the rest are. */
function excerptOf(sections: readonly Section[], written: string): Fact {
  const lines: string[] = [];
  const data: Record<string, unknown> = {};
  let room = PREVIEW / 2;
  for (const each of sections.filter(({ count }) => count > 0)) {
    const rows = Array.from({ length: Math.min(each.count, room) }, (_, position) => each.rowAt(position));
    room -= rows.length;
    const rest = rows.length < each.count ? ` (find_references ${quoted(written)} lists all)` : '';
    lines.push(each.heading + rest, ...rows.map(({ group, text }) => `  ${group}:${text}`));
    data[each.key] = rows.map((row) => row.data);
  }
  return { text: lines.join('\n'), data, brief: { text: '', data: {} } };
}

function lookUp(snapshot: Snapshot, written: string, file: string | undefined): CodeSymbol | InputError {
  try {
    return findSymbol(snapshot, written, file).symbol;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** What a subject probably was, and the lost symbols that were written the same way. */
function removalsAround(snapshot: Snapshot, breakage: Breakage, { subjects, file }: Question): Map<Removal, string> {
  const roles = new Map<Removal, string>();
  for (const written of breakage.removals.length > 0 ? subjects : []) {
    const symbol = lookUp(snapshot, written, file);
    const isFound = !(symbol instanceof InputError);
    for (const removal of isFound ? breakage.predecessorsOf(symbol) : []) roles.set(removal, 'was: ');
    for (const removal of isFound && symbol.id === written ? [] : removalsAsked(snapshot, breakage, written, file))
      if (!roles.has(removal) && breakage.isMissed(removal)) roles.set(removal, 'also had this name: ');
  }
  return roles;
}

/** Adds the sites that still use an old name to the answer about a symbol that exists. */
function withLeftovers(
  snapshot: Snapshot,
  breakage: Breakage,
  question: Question,
  parts: readonly Part[],
): readonly Part[] {
  const roles = removalsAround(snapshot, breakage, question);
  const removals = [...roles.keys()];
  const [first] = removals;
  // A bare name asks about whatever had it, which the snapshot may show without HEAD's help.
  const [bare = ''] = question.subjects;
  const proved = first || question.file !== undefined ? [] : breakage.provedNamed(bare);
  if (!first && proved.length === 0) return parts;
  const name = first ? nameOf(removals, first.former.name) : `a lost ${quoted(bare)}`;
  const leftovers = joined([
    { ...NO_LEFTOVERS, broken: proved },
    ...removals.map((each) => breakage.leftoversOf(each)),
  ]);
  const sections = leftoverSections(snapshot, name, leftovers);
  const start = Math.max(parts.findIndex(isListing), 0);
  return [
    ...parts.slice(0, start),
    ...(first ? [removalFact(removals, (removal) => roles.get(removal) ?? '')] : []),
    ...noticesOf(name, leftovers),
    ...parts.slice(start),
    question.hasSections
      ? { name: 'broken', sections, preview: PREVIEW, share: 2 }
      : excerptOf(sections, first?.former.id ?? bare),
  ];
}

export async function reportWithOldNames(
  snapshot: Snapshot,
  asked: Question,
  report: () => readonly Part[] | Promise<readonly Part[]>,
): Promise<readonly Part[]> {
  const question = { ...asked, subjects: asked.subjects.map(unquoted) };
  const breakage = await breakageOf(snapshot);
  const note = `${counted(breakage.uncompared, 'changed file')} not compared with git HEAD, so a rename there is not seen`;
  const limits: Notice[] = breakage.uncompared > 0 ? [{ state: 'unconfirmed', note }] : [];
  try {
    return [...withLeftovers(snapshot, breakage, question, await report()), ...limits];
  } catch (error) {
    if (!(error instanceof InputError) || !LOOKUP_FAILURES.has(error.code)) throw error;
    const { subjects, file } = question;
    const failed = subjects.find(
      (written) => subjects.length === 1 || lookUp(snapshot, written, file) instanceof InputError,
    );
    const answer = failed === undefined ? undefined : formerAnswer(snapshot, breakage, failed, file, error);
    if (!answer) throw error;
    return [...answer, ...limits];
  }
}
