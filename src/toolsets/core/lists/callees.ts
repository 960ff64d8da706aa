/** What a symbol calls, and the calls in it that could not be followed. */
import type { Breakage } from '../../../analysis/broken/breakage.js';
import {
  callsWithin,
  overridesLeftOut,
  unresolvedCallsIn,
  walkCalls,
  type WalkedStep,
} from '../../../graph/call-walk.js';
import { guessFor } from '../../../graph/calls.js';
import {
  compareSites,
  compareSymbols,
  isCallKind,
  siteKey,
  type CodeSymbol,
  type UnresolvedSite,
} from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { partialNotices } from '../../../toolkit/blind-spots.js';
import { brokenNotices, brokenSection } from '../../../toolkit/rows/broken-rows.js';
import { section, type Notice, type Row, type Section } from '../../../toolkit/report.js';
import { GAP_WORDING, siteRow } from '../../../toolkit/rows/site-rows.js';
import type { Subject } from '../../../toolkit/symbol-lookup.js';
import { labelOf, placeOf } from '../../../toolkit/rows/symbol-rows.js';
import { counted, someOf, tagsOf } from '../../../toolkit/wording.js';
import { atDepth, depthsOf, marksOf, stepData, walkData, walkNotices } from './callers.js';

export interface Callees {
  readonly resolved: readonly Section[];
  /** Calls of what does not exist. They are not among the unresolved. */
  readonly broken: Section;
  readonly unresolved: Section;
  readonly notices: readonly Notice[];
}

/** All the calls from one symbol to another. */
interface Callee {
  readonly step: WalkedStep;
  readonly lines: number[];
}

const MAX_LINES_SHOWN = 8;

function folded(steps: readonly WalkedStep[]): Callee[] {
  const callees = new Map<string, Callee>();
  for (const step of steps) {
    const key = `${step.caller.id}\n${step.callee.id}\n${step.route}`;
    const known = callees.get(key);
    if (!known) callees.set(key, { step, lines: [step.edge.line] });
    else if (known.lines.at(-1) !== step.edge.line) known.lines.push(step.edge.line);
  }
  return [...callees.values()].sort((a, b) => compareSymbols(a.step.caller, b.step.caller));
}

function calleeRow(snapshot: Snapshot, { step, lines }: Callee): Row {
  const { caller, callee, depth, closesCycle } = step;
  const shown = lines.slice(0, MAX_LINES_SHOWN);
  const more = lines.length - shown.length;
  const unlisted = step.route === 'dispatch' || step.edge.isExact ? 0 : overridesLeftOut(snapshot, callee).size;
  const marks = [
    ...marksOf(step),
    ...(unlisted > 0 ? [`${counted(unlisted, 'override')} not followed: see get_implementations`] : []),
    ...(closesCycle ? ['cycle'] : []),
    ...(callee.isTest ? ['test'] : []),
  ];
  const text = `${shown.join(',')}${more > 0 ? `,+${more}` : ''} ${labelOf(callee)}  ${placeOf(callee)}${tagsOf(marks)}`;
  return {
    ...(depth > 1 ? { group: `${labelOf(caller)}  ${caller.file.path}`, text } : { text: `  ${text}` }),
    data: {
      id: callee.id,
      file: callee.file.path,
      start_line: callee.startLine,
      end_line: callee.endLine,
      ...(depth > 1 && { caller: caller.id }),
      call_lines: shown,
      ...(more > 0 && { more_call_lines: more }),
      ...(unlisted > 0 && { overrides_not_followed: unlisted }),
      ...stepData(step),
      ...walkData(step),
      ...(callee.isTest && { labels: ['test'] }),
    },
  };
}

function unresolvedCallRow(snapshot: Snapshot, site: UnresolvedSite): Row {
  const guess = guessFor(snapshot, site);
  const marks = [`${site.name}: ${GAP_WORDING[site.reason]}`, ...(guess ? [`guess ${guess.id}`] : [])];
  return siteRow(snapshot, site, marks, { name: site.name, reason: site.reason, ...(guess && { guess: guess.id }) });
}

/** A constant that only passes on another function calls nothing itself, and the other is what was wanted. */
function aliasNotices(snapshot: Snapshot, symbol: CodeSymbol): Notice[] {
  if (symbol.kind !== 'constant' && symbol.kind !== 'variable' && symbol.kind !== 'field') return [];
  const used = snapshot.edgesFrom(symbol).filter(({ kind }) => kind === 'references' || kind === 'reads');
  const ids = [...new Set(used.map(({ target }) => target.id))];
  return ids.length > 0 ? [{ note: `its value comes from ${someOf(ids, 3)}` }] : [];
}

/** A call of a function value whose likely targets are listed has been followed. */
function unfollowedCallsIn(snapshot: Snapshot, symbol: CodeSymbol): UnresolvedSite[] {
  const sites = unresolvedCallsIn(snapshot, symbol);
  if (!sites.some(({ reason }) => reason === 'function-value')) return sites;
  const followed = new Set(callsWithin(snapshot, symbol).map(({ edge }) => siteKey(edge)));
  return sites.filter((site) => site.reason !== 'function-value' || !followed.has(siteKey(site)));
}

export function calleesOfSubject(
  snapshot: Snapshot,
  { symbol: root, declarations }: Subject,
  depth: number,
  breakage: Breakage,
): Callees {
  const walk = walkCalls(snapshot, declarations, 'callees', depth);
  const gaps = declarations.flatMap((symbol) => unfollowedCallsIn(snapshot, symbol)).sort(compareSites);
  const gapKeys = new Set(gaps.map(siteKey));
  const paths = new Set([root, ...gaps.map(({ source }) => source)].map(({ file }) => file.path));
  const broken = [...paths]
    .flatMap((path) => breakage.brokenIn(path))
    .filter(({ site }) => isCallKind(site.kind) && (gapKeys.has(siteKey(site)) || declarations.includes(site.source)));
  const brokenKeys = new Set(broken.map(({ site }) => siteKey(site)));
  const unresolved = gaps.filter((site) => !brokenKeys.has(siteKey(site)));
  const hasErrors = ({ file, startLine, endLine }: CodeSymbol): boolean =>
    file.errorLines.some((line) => line >= startLine && line <= endLine);
  const partial = partialNotices(
    walk.followed.filter(hasErrors).map(({ file }) => file),
    'calls there may be missing',
  );
  const deeper = walk.followed.slice(declarations.length).flatMap((symbol) => unfollowedCallsIn(snapshot, symbol));
  const deeperNote = `${counted(deeper.length, 'call')} in the callees could not be followed`;

  const none =
    unresolved.length + broken.length + partial.length > 0 ? 'callees: none resolved' : 'no callees in this repository';
  const rowOf = (callee: Callee): Row => calleeRow(snapshot, callee);
  const resolved = depthsOf(walk.steps).flatMap((level) => {
    const callees = folded(walk.steps.filter((step) => step.depth === level));
    const named = callees.filter(({ step }) => step.route !== 'dispatch');
    const overrides = callees
      .filter(({ step }) => step.route === 'dispatch')
      .sort((a, b) => Number(a.step.callee.isTest) - Number(b.step.callee.isTest));
    return [
      section('callees', `${atDepth('callees', level)}: ${named.length}`, named, rowOf, level === 1 ? none : ''),
      section('callees', `${atDepth('overrides that may run', level)}: ${overrides.length}`, overrides, rowOf),
    ];
  });
  return {
    resolved,
    broken: brokenSection(snapshot, 'broken_calls', 'broken calls', broken),
    unresolved: section('unresolved_calls', `calls not followed: ${unresolved.length}`, unresolved, (site) =>
      unresolvedCallRow(snapshot, site),
    ),
    notices: [
      ...(walk.steps.length === 0 ? aliasNotices(snapshot, root) : []),
      ...brokenNotices(broken),
      ...partial,
      ...(deeper.length > 0 ? [{ state: 'unconfirmed' as const, note: deeperNote }] : []),
      ...walkNotices(walk),
    ],
  };
}
