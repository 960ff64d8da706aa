/** From how surely each declaration is reached to what is reported of it. */
import { mainOf } from '../../../graph/parts.js';
import { Pacer } from '../../../indexer/progress.js';
import type { Unused, UnusedItem } from '../model.js';
import type { Survey } from '../survey.js';
import { Claims } from './claims.js';
import { Exports } from './exports.js';
import { Life, Reach, type Reached, type Tie, type Unit } from './reach.js';
import { Units } from './units.js';

type Verdict = Pick<UnusedItem, 'kind' | 'confidence' | 'evidence'>;

function rootTie(to: Unit): Tie {
  return { to, life: Life.Certain, why: '' };
}

async function spread(reach: Reach, ties: readonly Tie[], pacer: Pacer): Promise<Map<Unit, Reached>> {
  for (const tie of ties) reach.offer(tie);
  while (reach.step()) if (pacer.isDue) await pacer.pause();
  return new Map(reach.reached);
}

function nameOf({ symbol, holder }: Unit): string {
  return holder > 0 ? symbol.qualifiedName : symbol.file.path;
}

function doubtOf({ why, through }: Reached): string {
  return through ? `needed only by ${nameOf(through)}, which may be unused` : why;
}

/** One user of each unit, other than its own members. */
function usersAmong(users: readonly Unit[]): Map<Unit, Unit> {
  const found = new Map<Unit, Unit>();
  for (const user of users)
    for (const { to, life } of user.ties)
      if (life === Life.Certain && to !== user && to !== user.owner && !found.has(to)) found.set(to, user);
  return found;
}

export async function findUnusedCode(survey: Survey, signal: AbortSignal): Promise<Unused> {
  const pacer = new Pacer(signal);
  const units = await Units.of(survey, pacer);
  const exports = new Exports(survey, units);
  const claims = new Claims(survey, units, exports);
  const roots = [...units.productionRoots.map(rootTie), ...exports.roots];
  for (const to of units.declarations) {
    const claim = claims.on(to);
    if (claim) roots.push({ ...claim, to, needsOwner: !claims.isEntry(to) });
    if (pacer.isDue) await pacer.pause();
  }
  const reach = new Reach(units.declarations);
  const inProduction = await spread(reach, roots, pacer);
  const anywhere = await spread(reach, units.testRoots.map(rootTie), pacer);

  const doubted = units.declarations.filter((unit) => inProduction.get(unit)?.life !== Life.Certain);
  const isTested = (unit: Unit): boolean => anywhere.get(unit)?.life === Life.Certain;
  const testers = usersAmong([...units.testRoots, ...doubted.filter(isTested)]);
  const users = usersAmong(doubted);
  const verdictOf = (unit: Unit): Verdict | undefined => {
    const [live, reached] = [inProduction.get(unit), anywhere.get(unit)];
    if (live?.life === Life.Certain) return undefined;
    if (isTested(unit)) {
      // What is tested and may well be in use is most often a library's API.
      if (live?.life === Life.Possible) return undefined;
      const tester = testers.get(unit);
      const evidence = `only tests reach it${tester ? `, through ${nameOf(tester)}` : ''}`;
      return { kind: 'test_only', confidence: 'medium', evidence };
    }
    const user = users.get(unit);
    const alone = unit.owner && !anywhere.has(unit.owner) ? 'its type is unused' : 'nothing refers to it';
    const plain = user ? `needed only by unused code, such as ${nameOf(user)}` : alone;
    const confidence = !reached ? 'high' : reached.life === Life.Unlikely ? 'medium' : 'low';
    return { kind: 'unreachable', confidence, evidence: reached ? doubtOf(reached) : plain };
  };

  const { snapshot } = survey;
  const items = doubted.flatMap((unit): UnusedItem | [] => {
    const { symbol } = unit;
    const verdict = verdictOf(unit);
    if (!verdict || symbol.kind === 'extension' || mainOf(snapshot, symbol) !== symbol) return [];
    // What goes with the declaration around it is not listed again.
    const around = units.around(snapshot.parentOf(symbol));
    const outer = around && around.holder > 0 && around.symbol.kind !== 'extension' ? verdictOf(around) : undefined;
    if (outer?.kind === verdict.kind && outer.confidence === verdict.confidence) return [];
    const { qualifiedName: name, file, line, endLine } = symbol;
    const startLine = Math.min(symbol.docLine, symbol.startLine);
    const [lines, alsoAt] = [endLine - startLine + 1, units.alsoAt.get(unit) ?? []];
    return { ...verdict, name, path: file.path, line, startLine, endLine, lines, symbol, alsoAt };
  });
  return { items, gaps: [] };
}
