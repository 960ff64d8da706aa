import { breakageOf, type Breakage, type BrokenSite } from '../../analysis/broken/breakage.js';
import { recordsOf } from '../../analysis/records.js';
import { measurementsAround } from '../../analysis/runtime/runs.js';
import { walkCalls, type Walk } from '../../graph/call-walk.js';
import { isMember, isType, membersOf } from '../../graph/hierarchy.js';
import { importersOf } from '../../graph/imports.js';
import { compareSymbols, type CodeSymbol, type FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { choice, SECTIONS, SUBJECT } from '../../toolkit/arguments.js';
import { partialNotices, unreadFormatNotices } from '../../toolkit/blind-spots.js';
import { brokenNotices, brokenSection } from '../../toolkit/rows/broken-rows.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { findPlace } from '../../toolkit/place-lookup.js';
import { detail, section, type Listing, type Part, type Section } from '../../toolkit/report.js';
import type { Subject } from '../../toolkit/symbol-lookup.js';
import { headerOf, labelOf, placeOf, symbolData } from '../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { docsMentioning } from '../docs/mention-sections.js';
import { calleesOfSubject } from './lists/callees.js';
import { callersOfSubject, type Callers } from './lists/callers.js';
import { folderParts } from './lists/folder.js';
import { fileHeader, importSections, outlineRow, outlineSection } from './lists/outline.js';
import { importsSection, referencesOfSubject } from './lists/references.js';
import { relativesOfSubject, unknownMethodsNotices } from './lists/relatives.js';
import { sourceOf } from './lists/source.js';
import type { MeasuredSymbol } from './measured/symbol-parts.js';

// The full form's lists are this many times longer.
const FULL_SCALE = 3;
const MEMBERS_PREVIEW = 40;
const TRANSITIVE_DEPTH = 3;
// Each public caller costs a walk of its own to look for a test.
const MAX_CALLERS_CHECKED = 40;
const STYLE = { hasSignatures: true, hasDecorators: false };

type ListMaker = (name: string, preview: number, sections: readonly Section[]) => Listing;

/** What is gathered before a symbol's parts are laid out. */
interface Findings {
  readonly breakage: Breakage;
  readonly risk: readonly Part[];
  /** Undefined for a symbol that is not called. */
  readonly callers: Callers | undefined;
  readonly measured: MeasuredSymbol | undefined;
}

async function measure(
  context: ToolContext,
  symbol: CodeSymbol,
  callers: Callers | undefined,
): Promise<MeasuredSymbol | undefined> {
  const steps = (callers?.walk.steps ?? []).filter(({ caller, evidence }) => caller.isTest && evidence !== 'inferred');
  const tests = [...new Set(steps.map(({ caller }) => caller))];
  const measurements = await measurementsAround(
    context,
    [symbol, ...tests].map(({ file }) => file.path),
  );
  if (!measurements) return undefined;
  const { measuredSymbol } = await import('./measured/symbol-parts.js');
  return measuredSymbol(context.snapshot, measurements, symbol, tests);
}

function troubleParts(measured: MeasuredSymbol | undefined, list: ListMaker): Part[] {
  return measured && measured.troubles.count > 0 ? [list('test_runs', 5, [measured.troubles])] : [];
}

function brokenParts(snapshot: Snapshot, broken: readonly BrokenSite[], list: ListMaker): Part[] {
  if (broken.length === 0) return [];
  const sections = [brokenSection(snapshot, 'broken_references', 'broken references', broken)];
  return [list('broken_references', 8, sections), ...brokenNotices(broken)];
}

function fileParts(snapshot: Snapshot, file: FileInfo, list: ListMaker, isFull: boolean, breakage: Breakage): Part[] {
  const isShown = ({ parent, visibility }: CodeSymbol): boolean => visibility !== 'local' && (isFull || parent === 0);
  const importers = importersOf(snapshot, file);
  const modules = importers.length === 0 ? snapshot.symbolsIn(file.path).slice(0, 1) : [];
  const unread = modules.flatMap((module) => unreadFormatNotices(snapshot, module));
  const none = unread.length > 0 ? 'importers: none resolved' : 'no importers';
  return [
    fileHeader(snapshot, file),
    list('symbols', 40, [outlineSection(snapshot, file, isShown, STYLE)]),
    list('imports', 30, importSections(snapshot, file)),
    list('importers', 20, [importsSection('importers', 'imported by', importers, none)]),
    ...unread,
    ...brokenParts(snapshot, breakage.brokenIn(file.path), list),
    ...partialNotices([file], 'declarations near them may be missing'),
  ];
}

function membersSection(snapshot: Snapshot, { symbol, declarations }: Subject): Section {
  const members = declarations
    .flatMap((each) => membersOf(snapshot, each))
    .filter(({ kind, visibility }) => kind !== 'callback' && (visibility !== 'local' || isType(symbol)));
  const isElsewhere = ({ file }: CodeSymbol): boolean => file !== symbol.file;
  // A preview should show what the type is for, which its hidden parts and operator methods do not.
  const rankOf = ({ visibility, kind, name }: CodeSymbol): number =>
    visibility === 'private' || visibility === 'internal' ? 2 : kind !== 'constructor' && name.startsWith('__') ? 1 : 0;
  members.sort(
    (a, b) =>
      Number(isElsewhere(a)) - Number(isElsewhere(b)) || (members.length > MEMBERS_PREVIEW ? rankOf(a) - rankOf(b) : 0),
  );
  return section('members', `members: ${members.length}`, members, (member) =>
    isElsewhere(member) ? { ...outlineRow(member, 0, STYLE), group: member.file.path } : outlineRow(member, 1, STYLE),
  );
}

function untestedSection(snapshot: Snapshot, { steps }: Walk): Section {
  const callers = [...new Set(steps.map(({ caller }) => caller))].filter(
    ({ visibility, isTest, kind }) => visibility === 'public' && !isTest && kind !== 'module',
  );
  const isTested = (symbol: CodeSymbol): boolean => {
    for (let depth = 1; depth <= TRANSITIVE_DEPTH; depth++)
      if (walkCalls(snapshot, [symbol], 'callers', depth).steps.some(({ caller }) => caller.isTest)) return true;
    return false;
  };
  const checked = callers.slice(0, MAX_CALLERS_CHECKED);
  const untested = checked.filter((symbol) => !isTested(symbol)).sort(compareSymbols);
  const sample = checked.length < callers.length ? ` of the nearest ${checked.length} (${callers.length} in all)` : '';
  const heading = `public callers with no test within ${TRANSITIVE_DEPTH} resolved calls: ${untested.length}${sample}`;
  return section('untested_public_callers', heading, untested, (symbol) => ({
    text: `  ${labelOf(symbol)}  ${placeOf(symbol)}`,
    data: symbolData(symbol),
  }));
}

function callParts(
  snapshot: Snapshot,
  subject: Subject,
  list: ListMaker,
  isFull: boolean,
  callers: Callers,
  { breakage, measured }: Findings,
): Part[] {
  const callees = calleesOfSubject(snapshot, subject, 1, breakage);
  return [
    list('callers', 8, callers.nearest),
    ...(isFull ? [list('transitive', 6, callers.deeper)] : []),
    list('values', 3, [callers.values]),
    list(
      'tests',
      3,
      callers.tests.map((sites) => measured?.withRunNotes(sites) ?? sites),
    ),
    list('possible', 3, callers.possible),
    ...(isFull ? [list('untested', 5, [untestedSection(snapshot, callers.walk)])] : []),
    list('callees', 15, callees.resolved),
    ...(callees.broken.count > 0 ? [list('broken_calls', 8, [callees.broken])] : []),
    list('unresolved', 3, [callees.unresolved]),
    ...callers.notices,
    ...callees.notices,
  ];
}

function useParts(snapshot: Snapshot, subject: Subject, list: ListMaker, breakage: Breakage): Part[] {
  const { uses, related, possible, notices } = referencesOfSubject(snapshot, subject, breakage);
  const broken = brokenParts(snapshot, breakage.brokenWithin(subject.declarations), list);
  return [list('references', 8, [...uses, related]), list('possible', 3, possible), ...broken, ...notices];
}

function isCalled(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  if (['function', 'method', 'constructor', 'property', 'test', 'callback'].includes(symbol.kind)) return true;
  return !isType(symbol) && snapshot.edgesTo(symbol).some(({ kind }) => kind === 'calls');
}

function documentationParts(snapshot: Snapshot, symbol: CodeSymbol, list: ListMaker, isFull: boolean): Part[] {
  const { summary, decorators, docLine, startLine, file } = symbol;
  const comment =
    isFull && docLine < startLine ? sourceOf(snapshot, file.path, [[docLine, startLine - 1]], 'doc') : undefined;
  return [
    ...(decorators.length > 0 ? [detail(decorators.join(' '), { decorators })] : []),
    ...(summary === '' ? [] : [detail(comment ? '' : summary, { summary })]),
    ...(comment ? [list('doc', 6, [comment.lines]), ...comment.notices] : []),
  ];
}

function symbolParts(
  snapshot: Snapshot,
  subject: Subject,
  list: ListMaker,
  isFull: boolean,
  findings: Findings,
): Part[] {
  const { breakage, risk, callers, measured } = findings;
  const { symbol, declarations } = subject;
  const hasRelatives = declarations.some((each) => isType(each) || isMember(each));
  const relatives = hasRelatives ? relativesOfSubject(snapshot, subject) : undefined;
  const members = membersSection(snapshot, subject);
  return [
    ...headerOf(subject),
    ...documentationParts(snapshot, symbol, list, isFull),
    ...risk,
    ...(measured?.parts ?? []),
    ...(members.count > 0 ? [list('members', MEMBERS_PREVIEW, [members])] : []),
    ...(relatives ? [list('supertypes', 6, [relatives.above])] : []),
    ...(relatives ? [list('implementations', 6, [...relatives.below, ...relatives.possible])] : []),
    ...unknownMethodsNotices(snapshot, symbol),
    ...(callers
      ? callParts(snapshot, subject, list, isFull, callers, findings)
      : useParts(snapshot, subject, list, breakage)),
    ...troubleParts(measured, list),
  ];
}

export const getSymbolContext = defineTool({
  name: 'get_symbol_context',
  toolset: 'core',
  title: 'Describe a symbol',
  description:
    'One call for a symbol, file, package or folder: signature, doc, risk, members, callers, callees and tests. Use first, instead of several greps and reads. "full" adds churn, docs, indirect and untested callers, for before an edit.',
  input: { ...SUBJECT, verbosity: choice(['outline', 'full']).optional(), ...SECTIONS },
  async report({ symbol, file, verbosity }, context) {
    const { snapshot, project } = context;
    const isFull = verbosity === 'full';
    const scale = isFull ? FULL_SCALE : 1;
    const list: ListMaker = (name, preview, sections) => ({ name, sections, preview: preview * scale });
    const place = findPlace(snapshot, symbol, file);
    if ('folder' in place) return folderParts(snapshot, place.folder, scale);
    const [{ historyAtHand, historySoFar }, { riskParts }] = await Promise.all([
      import('../../analysis/history/history.js'),
      import('../repos/history/risk-lines.js'),
    ]);
    const isFile = place.symbol.kind === 'module';
    // The saved history loads while git says what has changed.
    const [breakage, risk, docs] = await Promise.all([
      breakageOf(snapshot),
      Promise.resolve().then(() => riskParts(snapshot, historyAtHand(project), place.symbol, isFull)),
      isFull && !isFile ? docsMentioning(context, place.symbol) : undefined,
    ]);
    const hasCallers = !isFile && isCalled(snapshot, place.symbol);
    const callers = hasCallers ? callersOfSubject(snapshot, place, isFull ? TRANSITIVE_DEPTH : 1, breakage) : undefined;
    const measured = await measure(context, place.symbol, callers);
    const identity = recordsOf(project).exist()
      ? await (await import('../identity/symbol-parts.js')).identityParts(context, place.symbol, isFull)
      : [];
    // It is read for later answers, once this one has gone out.
    void historySoFar(project);
    if (isFile) {
      const parts = fileParts(snapshot, place.symbol.file, list, isFull, breakage);
      return [
        ...place.notices,
        ...parts,
        ...risk,
        ...(measured?.parts ?? []),
        ...troubleParts(measured, list),
        ...identity,
      ];
    }
    const parts = symbolParts(snapshot, place, list, isFull, { breakage, risk, callers, measured });
    parts.push(...(await import('../cleanup/duplicates/copy-parts.js')).duplicateParts(context, place.symbol, isFull));
    const isReachable = isFull && hasCallers;
    const entries =
      isReachable && (await (await import('./lists/entry-points.js')).reachedFromSection(context, place.symbol));
    if (entries) parts.push(list('reached_from', 2, [entries]));
    return [...parts, ...(docs ? [list('docs', 2, [docs])] : []), ...identity];
  },
});
