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
import { go } from './frameworks/go/index.js';
import { javascript } from './frameworks/javascript/index.js';
import { python } from './frameworks/python/index.js';
import { listExposures } from './listing.js';
import type { Exposure } from './model.js';
import { otherExposures } from './other-frameworks/index.js';
import { Sources } from './syntax/sources.js';

export interface Exposures {
  readonly exposures: readonly Exposure[];
  /** The places where entry points may have been missed, each with the reason. */
  readonly incomplete: readonly string[];
}

const ECOSYSTEMS: readonly Ecosystem[] = [go, javascript, python];
const FRAMEWORKS = ECOSYSTEMS.flatMap(({ family, frameworks }) =>
  frameworks.map((framework) => ({ family, framework })),
);

/** The positions in `FRAMEWORKS` of those that a file imports. */
const FRAMEWORK_KEYS: KeysOf = (file) => {
  const { info, links } = file;
  if (!isOwnCode(info)) return new Int32Array();
  const specifiers = links.summary().externalImports;
  const isUsed = ({ imports, ownModules }: Framework): boolean =>
    specifiers.some((each) => imports.test(each)) ||
    (ownModules !== undefined &&
      file.symbols.moduleOutline.imports.some(({ specifier }) => ownModules.test(specifier)));
  return Int32Array.from(
    FRAMEWORKS.flatMap(({ family, framework }, at) => (family === info.family && isUsed(framework) ? at : [])),
  );
};

const createSources = (): Sources => new Sources();
const answers = new WeakMap<Snapshot, Exposures>();

async function exposuresIn(
  ecosystem: Ecosystem,
  snapshot: Snapshot,
  sources: Sources,
  pacer: Pacer,
): Promise<Exposures> {
  const used = FRAMEWORKS.flatMap(({ family, framework }, at) => {
    const importers = family === ecosystem.family ? snapshot.files.having(FRAMEWORK_KEYS, at) : [];
    return importers.length > 0 ? { framework, importers } : [];
  });
  const seeds: FileInfo[] = [];
  for (const { framework, importers } of used) {
    for (const { info } of importers) {
      if (sources.mentions(snapshot, info, framework.words)) seeds.push(info);
      if (pacer.isDue) await pacer.pause();
    }
  }
  if (seeds.length === 0) return { exposures: [], incomplete: [] };

  const frameworks = used.map(({ framework }) => framework);
  const anyWords = new RegExp(frameworks.map(({ words }) => words.source).join('|'));
  const mentionsWords = (file: FileInfo): boolean =>
    frameworks.some(({ words }) => sources.mentions(snapshot, file, words));
  const evaluate = async (isTolerant: boolean): Promise<[Interpreter, Exposure[]]> => {
    const interpreter = new Interpreter(
      snapshot,
      ecosystem,
      frameworks,
      sources,
      await ecosystem.loadReader(isTolerant),
    );
    await search(interpreter, seeds, anyWords, mentionsWords, pacer);
    const listed = listExposures(snapshot, interpreter.registry);
    return isTolerant || interpreter.modules.unreadable.size === 0 ? [interpreter, listed] : evaluate(true);
  };
  const [{ registry, modules, isExhausted }, exposures] = await evaluate(false);
  const isBroken = (path: string): boolean =>
    modules.unreadable.has(path) || Boolean(snapshot.files.get(path)?.info.errorLines.length);
  const incomplete = [
    ...[...modules.relevant].filter(isBroken).map((path) => `${path}: it does not parse in full`),
    ...registry.gaps,
    ...(isExhausted ? [`${ecosystem.family}: the set-up code was too long to follow to its end`] : []),
  ];
  return { exposures, incomplete };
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
    parts.push(await exposuresIn(ecosystem, snapshot, sources, pacer));
  }
  parts.push(await otherExposures(snapshot, pacer));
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
