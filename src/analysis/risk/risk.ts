/**
 * How much care a change to a symbol needs.
 *
 * Invariant: the score is the sum of its reasons' points. The weights are a judgement, and were not fitted to defects.
 */
import { Trait } from '../../facts/symbol.js';
import { isMember, isType, overridersOf, ownerOf, subtypesOf } from '../../graph/hierarchy.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { folderOf } from '../../workspace/paths.js';
import { counted } from '../../workspace/strings/phrases.js';
import { churnOf } from '../history/churn.js';
import type { History } from '../history/model.js';
import { MAX_TEST_STEPS, testReachOf, untestedShare, usersOf } from './reach.js';

/** The most points that each signal gives. They add up to 100. */
export const RISK_WEIGHTS = { callers: 30, exposure: 10, implementers: 10, tests: 20, size: 10, churn: 10, fixes: 10 };

export type RiskSignal = keyof typeof RISK_WEIGHTS;

export interface RiskReason {
  readonly signal: RiskSignal;
  readonly points: number;
  readonly text: string;
}

export interface Risk {
  readonly score: number;
  readonly level: 'low' | 'medium' | 'high';
  /** The weightiest first. A signal that gives no point is absent. */
  readonly reasons: readonly RiskReason[];
}

const MEDIUM_SCORE = 35;
const HIGH_SCORE = 55;
// The counts at which a signal gives all its points.
const FULL = { callers: 50, implementers: 10, lines: 300, commits: 50, fixes: 20 };
// Code that fits on a screen, and a file that changes twice a year, are no risk.
const SHORT_LINES = 30;
const QUIET_COMMITS = 2;
const RUNNING_KINDS = new Set(['function', 'method', 'constructor', 'property', 'class', 'struct', 'module']);

/** The share of its signal's weight, and the words for it. */
type Finding = readonly [share: number, text: string] | undefined;

/** Each doubling adds as much as the last. */
function shareOf(count: number, full: number, free = 0): number {
  const scaled = (value: number): number => Math.log((1 + value) / (1 + free));
  return Math.min(1, Math.max(0, scaled(count) / scaled(full)));
}

function callersFinding(symbol: CodeSymbol, users: readonly CodeSymbol[]): Finding {
  const noun = symbol.kind === 'function' || symbol.kind === 'method' ? 'caller' : 'user';
  const files = new Set(users.map(({ file }) => file)).size;
  return [
    shareOf(users.length, FULL.callers),
    `${counted(users.length, noun)}${files > 1 ? ` in ${files} files` : ''}`,
  ];
}

function exposureFinding(snapshot: Snapshot, symbol: CodeSymbol, users: readonly CodeSymbol[]): Finding {
  const folders = new Set(users.map(({ file }) => folderOf(file.path)));
  folders.delete(folderOf(symbol.file.path));
  if (folders.size > 0) return [1, `used from ${counted(folders.size, 'other folder')}`];
  const owner = isMember(symbol) ? ownerOf(snapshot, symbol) : undefined;
  const isOpen = ({ visibility }: CodeSymbol): boolean => visibility === 'public' || visibility === 'protected';
  return !symbol.isTest && isOpen(symbol) && isOpen(owner ?? symbol) ? [0.5, 'public'] : undefined;
}

function implementersFinding(snapshot: Snapshot, symbol: CodeSymbol): Finding {
  const below = isType(symbol) ? subtypesOf(snapshot, symbol) : isMember(symbol) ? overridersOf(snapshot, symbol) : [];
  const count = below.filter(({ evidence }) => evidence !== 'inferred').length;
  return [shareOf(count, FULL.implementers), counted(count, 'implementer')];
}

function testsFinding(snapshot: Snapshot, symbol: CodeSymbol): Finding {
  if (symbol.isTest || !RUNNING_KINDS.has(symbol.kind) || (symbol.traits & Trait.Abstract) !== 0) return undefined;
  const reach = testReachOf(snapshot, symbol);
  if (reach === 'none') return [1, `no test within ${MAX_TEST_STEPS} resolved calls`];
  return [untestedShare(reach), reach === 'unknown' ? 'no direct test' : `nearest test ${reach} calls away`];
}

/** Churn and fixes are those of the symbol's file, and add nothing unless the history is complete. */
export function riskOf(snapshot: Snapshot, symbol: CodeSymbol, history: History): Risk {
  const users = usersOf(snapshot, symbol).filter(({ isTest }) => symbol.isTest || !isTest);
  const lines = symbol.endLine - symbol.startLine + 1;
  const churn = churnOf(history).get(symbol.file.path);
  const findings: Record<RiskSignal, Finding> = {
    callers: callersFinding(symbol, users),
    exposure: exposureFinding(snapshot, symbol, users),
    implementers: implementersFinding(snapshot, symbol),
    tests: testsFinding(snapshot, symbol),
    size: [shareOf(lines, FULL.lines, SHORT_LINES), `${lines} lines`],
    churn: churn && [
      shareOf(churn.commits, FULL.commits, QUIET_COMMITS),
      `file changed ${churn.commits} times in a year`,
    ],
    fixes: churn && [shareOf(churn.fixes, FULL.fixes), `${counted(churn.fixes, 'fix', 'fixes')} to the file`],
  };
  const reasons = (Object.keys(findings) as RiskSignal[])
    .map((signal) => {
      const [share, text] = findings[signal] ?? [0, ''];
      return { signal, points: Math.round(share * RISK_WEIGHTS[signal]), text };
    })
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points);
  const score = reasons.reduce((sum, { points }) => sum + points, 0);
  return { score, level: score >= HIGH_SCORE ? 'high' : score >= MEDIUM_SCORE ? 'medium' : 'low', reasons };
}
