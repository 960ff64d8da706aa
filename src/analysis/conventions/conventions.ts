/**
 * House style: how the repository's own code is written, as a few statements with their evidence.
 *
 * Invariant: nothing is counted in vendored or generated files, fixtures, samples or stubs.
 */
import { groupedBy } from '../../facts/grouping.js';
import { compareText } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Digests } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import { Pacer, type ProgressListener } from '../../indexer/progress.js';
import { childOf, folderOf } from '../../workspace/paths.js';
import { addCount, clauseOf, ranked, type Clause, type Count, type Evidence } from './clauses.js';
import { signsOf, type FileSigns, type Sign } from './file-signs.js';
import { TOPICS, type Habit, type Style } from './habit.js';
import { ownLoggers, testHelpers, testPlaces } from './own-code.js';
import { STYLES } from './styles/index.js';
import { declaredKeyOf, decodeSigns, isMeasured, TEXT_SIGNS, viewOf } from './text-signs.js';

export interface Convention {
  readonly topic: string;
  /** Where JavaScript and TypeScript are mixed, the commoner of the two. */
  readonly language: string;
  /** One line that starts with the topic and includes its counts. It does not name the language. */
  readonly statement: string;
  readonly evidence: readonly Evidence[];
}

// A language with this share of the files takes turns with the leading one. Smaller ones wait until both are done.
const MAJOR_SHARE = 0.25;

function exampleOf(snapshot: Snapshot, path: string, style: Style, sign: Sign): string {
  if (sign.line === undefined) {
    const word = (sign.specifier ?? '').replace(/\W/g, String.raw`\$&`);
    const mention = new RegExp(String.raw`["']${word}["']|^\s*(?:import|from|use|using)\b.*\b${word}\b[^"']*$`);
    const lines = viewOf(snapshot.linesOf(path).join('\n'), style, 'strings').split('\n');
    sign.line = lines.findIndex((line) => mention.test(line)) + 1 || 1;
  }
  return `${path}:${sign.line}`;
}

/** Gives the option that the nearest manifest with any declares, unless it declares several. */
function declaredFinder(digests: Digests, style: Style, habit: Habit): (folder: string) => Count | undefined {
  const key = declaredKeyOf(style.habits.indexOf(habit));
  const known = new Map<string, Count | undefined>();
  return function find(folder): Count | undefined {
    if (known.has(folder)) return known.get(folder);
    const found = new Map<string, Count>();
    for (const path of style.manifests.map((name) => childOf(folder, name))) {
      for (const [owner, what, , line] of decodeSigns(digests.get(path)?.bytes))
        if (owner === key) addCount(found, what, 1, () => `${path}:${line}`);
    }
    const [only] = found.size === 1 ? found.values() : [];
    known.set(folder, found.size === 0 && folder !== '' ? find(folderOf(folder)) : only);
    return known.get(folder);
  };
}

function tableClauses(snapshot: Snapshot, digests: Digests, style: Style, files: readonly FileSigns[]): Clause[] {
  const counts = new Map(style.habits.map((habit) => [habit, new Map<string, Count>()]));
  for (const { file, signs } of files) {
    for (const sign of signs) {
      const options = counts.get(sign.habit);
      if (options) addCount(options, sign.what, sign.count, () => exampleOf(snapshot, file.info.path, style, sign));
    }
  }
  return [...counts].flatMap(([habit, options]) => {
    const declaredFor = declaredFinder(digests, style, habit);
    for (const { file, among, signs } of habit.declared ? files : []) {
      const isSilent = among === habit.among && !signs.some((sign) => sign.habit === habit);
      const declared = isSilent ? declaredFor(folderOf(file.info.path)) : undefined;
      if (declared) addCount(options, declared.what, 1, declared.example);
    }
    return clauseOf(habit, [...options.values()]);
  });
}

function conventionsOfFamily(
  snapshot: Snapshot,
  digests: Digests,
  family: string,
  files: readonly FileSigns[],
): Convention[] {
  const style = STYLES[family];
  const byLanguage = groupedBy(files, ({ file }) => file.info.language);
  const language = ranked([...byLanguage].map(([what, { length }]) => ({ what, count: length })))[0]?.what ?? family;
  const clauses = [
    ...ownLoggers(snapshot, files),
    ...(style ? tableClauses(snapshot, digests, style, files) : []),
    ...testPlaces(files),
    ...testHelpers(snapshot, files),
  ];
  return TOPICS.flatMap((topic) => {
    const said = clauses.filter((clause) => clause.topic === topic);
    const statement = `${topic}: ${said.map(({ text }) => text).join('; ')}`;
    return said.length === 0 ? [] : { topic, language, statement, evidence: said.flatMap(({ evidence }) => evidence) };
  });
}

const latest = new WeakMap<Snapshot, { readonly digests: Digests; readonly conventions: readonly Convention[] }>();

/** The most useful first, so that any leading part stands alone. */
export async function conventionsOf(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<readonly Convention[]> {
  const digests = await project.digests(TEXT_SIGNS, snapshot, report);
  const known = latest.get(snapshot);
  if (known?.digests === digests) return known.conventions;

  const pacer = new Pacer(project.signal);
  const files: FileSigns[] = [];
  for (const file of snapshot.files.all()) {
    if (isMeasured(file.info)) files.push(signsOf(file, digests));
    if (pacer.isDue) await pacer.pause();
  }
  const conventions = [...groupedBy(files, ({ file }) => file.info.family)]
    .sort(([a, inA], [b, inB]) => inB.length - inA.length || compareText(a, b))
    .flatMap(([family, own], position) => {
      const round = position === 0 || own.length >= files.length * MAJOR_SHARE ? 0 : position;
      return conventionsOfFamily(snapshot, digests, family, own).map((convention, turn) => ({
        convention,
        round,
        turn,
      }));
    })
    .sort((a, b) => a.round - b.round || a.turn - b.turn)
    .map(({ convention }) => convention);
  latest.set(snapshot, { digests, conventions });
  return conventions;
}
