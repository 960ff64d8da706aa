/** What a model has yet to be told. Invariant: a finding or a gap that goes and comes back is told again. */
import type { CheckGap, Diagnostic } from '../../analysis/checks/review.js';
import type { Delta } from '../../analysis/checks/scans.js';
import type { AgentSession } from './agent-session.js';

const UNCOVERED = 'no compiler or linter covers this kind of file, so build it to be sure';

export interface Hearer {
  readonly agent?: string | undefined;
  /** It hears of the findings in these even if another agent has. */
  readonly edited?: readonly string[];
}

export function gapsOf({ gaps, uncovered: paths }: Delta): readonly CheckGap[] {
  return paths.length === 0 ? gaps : [...gaps, { state: 'partial', reason: UNCOVERED, sources: [], paths }];
}

/** One that a check left because it was not waited for. */
export function isUnfinished({ state, mayPass }: CheckGap): boolean {
  return state === 'unconfirmed' && mayPass === true;
}

/** A gap that will last is told once a session, an unfinished check each time, and any other gap once a turn. */
export function untold(
  { told, toldThisTurn }: AgentSession,
  found: readonly Diagnostic[],
  gaps: readonly CheckGap[],
  { agent = '', edited = [] }: Hearer = {},
): [Diagnostic[], CheckGap[]] {
  const isNews = (key: string, isOwn = false): boolean => {
    const agents = toldThisTurn.get(key) ?? new Set<string>();
    if (isOwn ? agents.has(agent) : agents.size > 0) return false;
    toldThisTurn.set(key, agents.add(agent));
    return true;
  };
  const isGapNews = (gap: CheckGap): boolean => {
    const { state, sources, reason, paths, mayPass } = gap;
    if (isUnfinished(gap)) return true;
    if (mayPass) return sources.filter((source) => isNews(`failed ${source}`)).length > 0;
    const key = `${sources.join()} ${reason.replace(/\d+/g, '')}`;
    if (state === 'unavailable' || reason === UNCOVERED) return told.size < told.add(key).size;
    return isNews(paths.length === 1 ? `${key} ${paths[0]}` : key);
  };
  return [found.filter(({ id, path }) => isNews(id, edited.includes(path))), gaps.filter(isGapNews)];
}

export function forgetWhatIsGone(
  { toldThisTurn }: AgentSession,
  gone: readonly Diagnostic[],
  { checkers }: Delta,
): void {
  for (const key of [...gone.map(({ id }) => id), ...checkers.map((name) => `failed ${name}`)])
    toldThisTurn.delete(key);
}
