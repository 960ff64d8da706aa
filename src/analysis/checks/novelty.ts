/**
 * Which of a checker's findings a change has brought.
 *
 * A checker that can read other text than the disk's is asked about the files as they were, and only where it has found
 * something. Another is held to what it said before the change. Failing both, the changed lines decide.
 */
import { groupedBy } from '../../facts/grouping.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Checker, Finding } from '../../toolchain/checks/checker.js';
import type { Baseline, ChangedText } from './baseline.js';
import { changedLinesOf } from './changed-lines.js';
import { alteredSymbols } from './dependents.js';
import type { CheckEngine, Verdict } from './engine.js';
import { graphChecker } from './graph-checker.js';
import type { Scene } from './scene.js';
import { securityChecker } from './security-checker.js';

export interface Comparison {
  readonly baseline: Baseline;
  readonly changes: ReadonlyMap<string, ChangedText>;
  /** By their new paths, and bearing their old ones. */
  readonly moves: ReadonlyMap<string, ChangedText>;
  /** The graph at the baseline. */
  readonly before: Snapshot;
}

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const QUOTED = /(?<=[`'"‘])[\p{L}_$][\p{L}\p{N}_$.]*(?=[`'"’])/gu;

// These read the graph, not the text that they are given.
const ON_SNAPSHOTS = new Map([
  ['graph', graphChecker],
  ['security', securityChecker],
]);

const keyOf = (checker: Checker, path: string): string => `${checker.name} ${path}`;

/** Call it before the checker runs again, while what it said before the baseline is still kept. */
export function rememberEarlier(
  engine: CheckEngine,
  scene: Scene,
  checker: Checker,
  paths: readonly string[],
  { baseline, changes }: Comparison,
): void {
  for (const path of checker.readsOverlay ? [] : paths) {
    const kept = engine.keptVerdict(checker.name, path);
    if (!kept || kept.gap || kept.at > baseline.at || kept.text === undefined) continue;
    const textThen = changes.has(path) ? changes.get(path)?.before : scene.textOf(path);
    if (kept.text === textThen) baseline.findings.set(keyOf(checker, path), kept.findings);
  }
}

async function askAboutBaseline(
  engine: CheckEngine,
  scene: Scene,
  checker: Checker,
  paths: readonly string[],
  { baseline, changes, before }: Comparison,
): Promise<void> {
  // A server cannot be told that a file on the disk is absent, and an empty one is the nearest thing.
  const textOf = (path: string): string | undefined =>
    changes.has(path) ? (changes.get(path)?.before ?? '') : scene.textOf(path);
  const asked = ON_SNAPSHOTS.get(checker.name)?.(before) ?? checker;
  const result = await engine.ask(asked, { paths, isWhole: false, textOf, overlaid: [...changes.keys()] });
  const byPath = groupedBy(result?.findings ?? [], ({ path }) => path);
  for (const path of result ? paths : []) {
    const isSure = !result?.gaps?.some((gap) => gap.state !== 'partial' && (gap.paths?.includes(path) ?? true));
    if (isSure) baseline.findings.set(keyOf(checker, path), byPath.get(path) ?? []);
  }
}

/** A finding pairs first with one on a line of the same text, and then with any that says the same. */
function beyond(
  earlier: readonly Finding[],
  textThen: string | undefined,
  findings: readonly Finding[],
  textNow: string | undefined,
): Finding[] {
  const [linesThen, linesNow] = [textThen, textNow].map((text) => text?.split('\n'));
  // A message may name a line, which moves.
  const said = ({ rule, message }: Finding): string => `${rule} ${message.replace(/(?<=line |:)\d+/g, '')}`;
  const placed = (finding: Finding, lines: readonly string[] | undefined): string =>
    `${said(finding)} ${lines?.[finding.line - 1]?.trim()}`;
  const byLine = groupedBy(earlier, (finding) => placed(finding, linesThen));
  const unplaced = findings.filter((finding) => !byLine.get(placed(finding, linesNow))?.pop());
  const bySaying = groupedBy([...byLine.values()].flat(), said);
  return unplaced.filter((finding) => !bySaying.get(said(finding))?.pop());
}

/** On a new line, or about a name that the change has touched. */
function seemsNew(
  { path, line, message }: Finding,
  scene: Scene,
  { crossesFiles }: Checker,
  { changes, moves, before }: Comparison,
): boolean {
  const own = moves.get(path) ?? changes.get(path);
  const lines = own && changedLinesOf(own);
  if (lines?.added.has(line)) return true;
  const touched = new Set([...(lines?.added.values() ?? []), ...(lines?.removed.values() ?? [])].join(' ').match(WORD));
  if (message.match(QUOTED)?.some((name) => touched.has(name.split('.').at(-1) ?? ''))) return true;
  if (!crossesFiles) return false;
  const words = new Set(`${scene.textOf(path)?.split('\n')[line - 1]} ${message}`.match(WORD));
  return [...changes.values()].some((change) =>
    alteredSymbols(change, before, scene.snapshot).some(({ symbol }) => words.has(symbol.name)),
  );
}

/** The verdicts are all of one checker. `unsure` has the files where time ran out before new was told from old. */
export async function newFindingsIn(
  engine: CheckEngine,
  scene: Scene,
  verdicts: readonly Verdict[],
  comparison: Comparison,
  deadline: Promise<unknown>,
): Promise<{ fresh: Finding[]; unsure: string[] }> {
  const { baseline, changes, moves } = comparison;
  const changeOf = (path: string): ChangedText | undefined => moves.get(path) ?? changes.get(path);
  const pathThen = (path: string): string => changeOf(path)?.path ?? path;
  const isCreated = (path: string): boolean => changes.has(path) && changeOf(path)?.before === undefined;
  const found = verdicts.filter(({ findings }) => findings.length > 0);
  const checker = found[0]?.checker;
  if (!checker) return { fresh: [], unsure: [] };
  const unknown = found
    .filter(({ path }) => !isCreated(path))
    .map(({ path }) => pathThen(path))
    .filter((path) => !baseline.findings.has(keyOf(checker, path)));
  const isLate =
    checker.readsOverlay &&
    unknown.length > 0 &&
    (await Promise.race([
      askAboutBaseline(engine, scene, checker, unknown, comparison).then(() => false),
      deadline.then(() => true),
    ]));
  const unsure: string[] = [];
  const fresh = found.flatMap(({ path, findings }) => {
    if (isCreated(path)) return findings;
    const [earlier, text] = [baseline.findings.get(keyOf(checker, pathThen(path))), scene.textOf(path)];
    if (earlier) return beyond(earlier, changeOf(path)?.before ?? text, findings, text);
    const likely = findings.filter((finding) => seemsNew(finding, scene, checker, comparison));
    if (isLate && likely.length < findings.length) unsure.push(path);
    return likely;
  });
  return { fresh, unsure };
}
