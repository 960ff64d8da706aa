/** Finds a repository's HTTP routes, MCP tools and commands. */
import type { KeysOf } from '../../graph/file-set.js';
import { compareText, type FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { Pacer, type ProgressListener } from '../../indexer/progress.js';
import { roleOf } from '../structure/roles.js';
import { Interpreter } from './evaluation/interpreter.js';
import { isOwnCode, search } from './evaluation/search.js';
import { UNKNOWN_PART } from './evaluation/values.js';
import type { Ecosystem, Framework } from './framework.js';
import { ECOSYSTEMS } from './frameworks/index.js';
import { listExposures } from './listing.js';
import type { Exposure } from './model.js';
import { Sources } from './syntax/sources.js';

export interface Exposures {
  readonly exposures: readonly Exposure[];
  /** The places where entry points may have been missed, each with the reason. */
  readonly incomplete: readonly string[];
}

const FRAMEWORKS = ECOSYSTEMS.flatMap(({ frameworks }) => frameworks);

/** The positions in `FRAMEWORKS` of those that a file imports, or can use without an import. */
const FRAMEWORK_KEYS: KeysOf = (file) => {
  const { info, links } = file;
  const ecosystem = ECOSYSTEMS.find(({ families }) => families.includes(info.family));
  if (!ecosystem || !isOwnCode(info)) return new Int32Array();
  const specifiers = links.summary().externalImports;
  const isUsed = ({ imports, ownModules }: Framework): boolean =>
    imports === undefined ||
    specifiers.some((each) => imports.test(each)) ||
    (ownModules !== undefined &&
      file.symbols.moduleOutline.imports.some(({ specifier }) => ownModules.test(specifier)));
  return Int32Array.from(ecosystem.frameworks.filter(isUsed), (framework) => FRAMEWORKS.indexOf(framework));
};

const signOf = ({ signs, words }: Framework): RegExp => signs ?? words;
const createSources = (): Sources => new Sources();
const answers = new WeakMap<Snapshot, Exposures>();

async function exposuresIn(
  ecosystem: Ecosystem,
  snapshot: Snapshot,
  sources: Sources,
  pacer: Pacer,
): Promise<Exposures> {
  const patterns = ecosystem.frameworks.map(signOf);
  const mentions = (file: FileInfo, framework: Framework): boolean =>
    sources.mentioned(snapshot, file, patterns).includes(signOf(framework));
  const users = new Map<Framework, Set<string>>();
  for (const framework of ecosystem.frameworks) {
    const files = snapshot.files.having(FRAMEWORK_KEYS, FRAMEWORKS.indexOf(framework));
    const paths = new Set<string>();
    for (const { info } of files) {
      if (mentions(info, framework)) paths.add(info.path);
      if (pacer.isDue) await pacer.pause();
    }
    // A file that only imports it may still be handed a router.
    if (paths.size > 0 || (framework.imports && files.length > 0)) users.set(framework, paths);
  }
  const seeds = [...users.values()].flatMap((paths) => [...paths]);
  if (seeds.length === 0) return { exposures: [], incomplete: [] };

  const frameworks = [...users.keys()];
  const anyWords = new RegExp(frameworks.map(({ words }) => words.source).join('|'));
  const mentionsWords = (file: FileInfo): boolean =>
    ecosystem.families.includes(file.family) && frameworks.some((each) => mentions(file, each));
  const evaluate = async (isTolerant: boolean): Promise<[Interpreter, Exposure[]]> => {
    const read = await ecosystem.loadReader(isTolerant, snapshot);
    const interpreter = new Interpreter(snapshot, ecosystem, users, sources, read);
    await search(interpreter, seeds, anyWords, mentionsWords, pacer);
    for (const [framework, paths] of users) {
      const files = [...paths].flatMap((path) => interpreter.load(path) ?? []);
      framework.read?.(interpreter, files);
      if (pacer.isDue) await pacer.pause();
    }
    const listed = listExposures(snapshot, interpreter.registry);
    return isTolerant || interpreter.modules.unreadable.size === 0 ? [interpreter, listed] : evaluate(true);
  };
  const [{ registry, modules, isExhausted }, exposures] = await evaluate(false);
  const isBroken = (path: string): boolean =>
    modules.unreadable.has(path) || Boolean(snapshot.files.get(path)?.info.errorLines.length);
  const fault = ecosystem.isLinked ? 'has syntax errors' : 'it does not parse in full';
  const incomplete = [
    ...[...modules.relevant].filter(isBroken).map((path) => `${path}: ${fault}`),
    ...registry.gaps,
    ...(isExhausted ? [`${ecosystem.families.join(', ')}: the set-up code was too long to follow to its end`] : []),
  ];
  return { exposures, incomplete };
}

/** Code that is nested deeply enough to overflow the stack costs only its own language's entry points. */
function tooDeep({ families }: Ecosystem, error: unknown): Exposures {
  if (!(error instanceof RangeError)) throw error;
  return { exposures: [], incomplete: [`${families.join(', ')}: nested too deeply to read`] };
}

/** A sample's route on a router that nothing mounts is served by no program of the repository. */
function isServed(snapshot: Snapshot, { kind, name, path }: Exposure): boolean {
  const file = snapshot.files.get(path)?.info;
  return !(kind === 'http' && name.startsWith(UNKNOWN_PART) && file && roleOf(file) === 'sample');
}

function compareExposures(a: Exposure, b: Exposure): number {
  return (
    compareText(a.path, b.path) ||
    a.line - b.line ||
    compareText(a.name, b.name) ||
    compareText(a.method ?? '', b.method ?? '')
  );
}

export async function exposuresOf(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener = () => {},
): Promise<Exposures> {
  const known = answers.get(snapshot);
  if (known) return known;
  const sources = project.held(createSources);
  sources.forgetChanged(snapshot);
  const pacer = new Pacer(project.signal);
  const parts: Exposures[] = [];
  for (const [done, ecosystem] of ECOSYSTEMS.entries()) {
    if (pacer.isDue) report({ phase: 'reading', done, total: ECOSYSTEMS.length });
    parts.push(await exposuresIn(ecosystem, snapshot, sources, pacer).catch((error) => tooDeep(ecosystem, error)));
  }
  const answer = {
    exposures: parts
      .flatMap(({ exposures }) => exposures)
      .filter((each) => isServed(snapshot, each))
      .sort(compareExposures),
    incomplete: [...new Set(parts.flatMap(({ incomplete }) => incomplete))].sort(compareText),
  };
  answers.set(snapshot, answer);
  return answer;
}
