/** The habits that the graph shows in any language: where tests live, the helpers that they call, and the logger. */
import type { FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { moduleOf, roleOf } from '../structure/roles.js';
import { addCount, clauseOf, evidenceOf, leading, ranked, type Clause, type Count } from './clauses.js';
import type { FileSigns, Use } from './file-signs.js';
import type { Topic } from './habit.js';

interface UsedModule extends Count {
  readonly folders: Set<string>;
  readonly files: Set<string>;
  readonly names: Map<string, number>;
}

const TEST_FOLDER = /^(?:__tests__|tests?|specs?|e2e|cypress)$/;
const TEST_SUPPORT = /(?:^|[/_.-])(?:\w*test|tests|testing|test(?:util|helper|env|lib|kit|support)s?)(?:$|[/_.-])/i;
// These end like `httptest`, and are plain words.
const NOT_ABOUT_TESTS = /latest|contest|protest|attest|fastest|greatest|shortest/gi;
const ASSERTION_MODULE = /(?:^|\/)(?:assert(?:s|ions?)?|require|expect)(?:\.\w+)?$/;
const ASSERTION_NAME = /^(?:[aA]ssert|[eE]xpect|[rR]equire)(?![a-z])/;
const LOGGER_MODULE = /^_?(?:[skz]?logs?|logx|log_?utils?|\w*logg(?:er|ing))(?:\.\w+)?$/i;
const LOGGER_NAME = /log|^(?:debug|info|warn|error|trace|fatal|print)/i;
const MAX_MODULES = 2;
const MAX_NAMES = 2;

export function testPlaces(files: readonly FileSigns[]): Clause[] {
  const folderOfFile = ({ file }: FileSigns): string => folderOf(file.info.path);
  const withSource = new Set(files.filter(({ among }) => among === 'source').map(folderOfFile));
  const counts = new Map<string, Count>();
  for (const each of files.filter(({ among }) => among === 'tests')) {
    const folder = folderOfFile(each);
    const names = folder.split('/');
    const depth = names.findIndex((name) => TEST_FOLDER.test(name));
    let place = depth === 0 ? `under ${names[0]}/` : `in ${names[depth]}/ folders`;
    if (depth < 0 && withSource.has(folder)) place = 'beside the code';
    else if (depth < 0) place = folder === '' ? 'in the root folder' : `under ${names[0]}/`;
    addCount(counts, place, 1, () => `${each.file.info.path}:1`);
  }
  return clauseOf({ topic: 'tests', among: 'tests', unit: 'files', least: 2 }, [...counts.values()]);
}

/** The modules that `files` use from outside, counted by use. */
function usedModules(
  snapshot: Snapshot,
  files: readonly FileSigns[],
  accepts: (target: FileInfo, use: Use) => boolean,
): UsedModule[] {
  const modules = new Map<string, UsedModule>();
  for (const { file, uses } of files) {
    const { path } = file.info;
    for (const use of uses) {
      const target = snapshot.files.get(use.path)?.info;
      if (!target || target.isVendored || !accepts(target, use)) continue;
      const what = moduleOf(target);
      if (what === moduleOf(file.info)) continue;
      let module = modules.get(what);
      if (!module) {
        const first = uses.filter((each) => each.path === use.path && accepts(target, each));
        const example = `${path}:${Math.min(...first.map(({ line }) => line))}`;
        module = { what, count: 0, example: () => example, folders: new Set(), files: new Set(), names: new Map() };
        modules.set(what, module);
      }
      module.count += use.count;
      module.folders.add(folderOf(path));
      module.files.add(path);
      module.names.set(use.name, (module.names.get(use.name) ?? 0) + use.count);
    }
  }
  return [...modules.values()];
}

function clauseOfModules(topic: Topic, lead: string, unit: string, modules: readonly UsedModule[]): Clause[] {
  const said = leading(modules, undefined, MAX_MODULES);
  const options = said.map(({ what, count, names }) => {
    const commonest = ranked([...names].map(([name, uses]) => ({ what: name, count: uses }))).slice(0, MAX_NAMES);
    return `${what} (${count} ${unit}: ${commonest.map((each) => each.what).join(', ')})`;
  });
  return said.length === 0 ? [] : [{ topic, text: `${lead} ${options.join(', ')}`, evidence: said.map(evidenceOf) }];
}

export function testHelpers(snapshot: Snapshot, files: readonly FileSigns[]): Clause[] {
  const tests = files.filter(({ among }) => among === 'tests');
  // Where all tests share one folder, several files are the most that a helper can serve.
  const isFlat = new Set(tests.map(({ file }) => folderOf(file.info.path))).size === 1;
  const isSupport = (target: FileInfo): boolean =>
    roleOf(target) !== 'fixture' && (target.isTest || TEST_SUPPORT.test(moduleOf(target).replace(NOT_ABOUT_TESTS, '')));
  const asserts = (target: FileInfo, { name }: Use): boolean =>
    ASSERTION_MODULE.test(moduleOf(target)) || (ASSERTION_NAME.test(name) && isSupport(target));
  const shared = (accepts: typeof asserts): UsedModule[] =>
    usedModules(snapshot, tests, accepts).filter((module) => (isFlat ? module.files : module.folders).size > 1);
  return [
    ...clauseOfModules('assertions', 'own helpers', 'calls', shared(asserts)),
    ...clauseOfModules(
      'test style',
      'helpers in',
      'calls',
      shared((target, use) => isSupport(target) && !asserts(target, use)),
    ),
  ];
}

export function ownLoggers(snapshot: Snapshot, files: readonly FileSigns[]): Clause[] {
  const source = files.filter(({ among }) => among === 'source');
  const isLogger = (target: FileInfo, { name }: Use): boolean => {
    const module = moduleOf(target).replace(/\/(?:index|__init__|mod)\.\w+$/, '');
    return !target.isTest && LOGGER_MODULE.test(baseNameOf(module)) && LOGGER_NAME.test(name);
  };
  const loggers = usedModules(snapshot, source, isLogger).map((module) => ({ ...module, count: module.files.size }));
  return clauseOfModules('logging', 'own', 'files', loggers).map((clause) => {
    const [wrapped] = source
      .filter(({ file }) => moduleOf(file.info) === clause.evidence[0]?.what)
      .flatMap(({ signs }) => signs.filter(({ habit }) => habit.topic === 'logging'));
    return wrapped ? { ...clause, text: clause.text.replace(')', () => `; wraps ${wrapped.what})`) } : clause;
  });
}
