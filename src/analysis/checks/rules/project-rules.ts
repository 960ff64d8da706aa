/** Finds a project's own rules: in the folders that `sgconfig.yml` names, and in `.sextant/rules/`. */
import { posix } from 'node:path';
import { parse } from 'yaml';
import { grammarsNamed, type Grammar } from '../../../search/syntax/grammars.js';
import { isMapping, type Mapping } from '../../../search/syntax/rules.js';
import type { CheckedWorkspace } from '../../../toolchain/checks/checker.js';
import { compileGlobs } from '../../../workspace/globs.js';
import { InputError } from '../../../workspace/input-error.js';
import { comparePaths } from '../../../workspace/paths.js';
import { RecentValues } from './recent-values.js';
import { EVERYWHERE, readRuleFile, yamlProblemOf, type CheckRule, type Problem, type RuleBook } from './rule-file.js';

export type ListedWorkspace = CheckedWorkspace & { readonly paths: () => Iterable<string> };

export interface ProjectRules extends RuleBook {
  /** The grammar that `languageGlobs` gives a file. */
  readonly chosenGrammarOf: (path: string) => Grammar | undefined;
}

const CONFIG_FILES = ['sgconfig.yml', 'sgconfig.yaml'];
const OWN_FOLDER = '.sextant/rules/';

interface Config {
  /** Each ends in `/`, except the root, which is ''. */
  readonly ruleDirs: readonly string[];
  readonly utilDirs: readonly string[];
  readonly languageGlobs: readonly (readonly [Grammar, (path: string) => boolean | undefined])[];
  readonly cause?: string;
}

const NO_CONFIG: Config = { ruleDirs: [], utilDirs: [], languageGlobs: [] };

function textsOf(from: Mapping, key: string): string[] {
  const items = [from[key] ?? []].flat();
  if (items.every((each) => typeof each === 'string')) return items;
  throw new InputError('bad_rule', `"${key}" must be a list of paths.`);
}

function knownGrammarNamed(name: string): Grammar | undefined {
  try {
    return grammarsNamed(name)[0];
  } catch {
    // Each rule for that language says so itself.
    return undefined;
  }
}

function parseConfig(text: string): Config {
  try {
    const written: unknown = parse(text.replace(/\r\n?/g, '\n'), { logLevel: 'error' }) ?? {};
    if (!isMapping(written) || !('ruleDirs' in written))
      throw new InputError('bad_rule', 'It needs "ruleDirs", a list of the folders that hold rules.');
    const folders = (key: string): string[] =>
      textsOf(written, key).map((folder) => posix.join('.', folder.replaceAll('\\', '/'), '/').replace(/^\.\/$/, ''));
    const globs = isMapping(written.languageGlobs) ? written.languageGlobs : {};
    const languageGlobs = Object.keys(globs).flatMap((name) => {
      const grammar = knownGrammarNamed(name);
      return grammar ? [[grammar, compileGlobs(textsOf(globs, name))] as const] : [];
    });
    return { ruleDirs: folders('ruleDirs'), utilDirs: folders('utilDirs'), languageGlobs };
  } catch (error) {
    return { ...NO_CONFIG, cause: error instanceof InputError ? error.message : yamlProblemOf(error) };
  }
}

function namesMatchedIn(matcher: unknown): string[] {
  if (typeof matcher !== 'object' || matcher === null) return [];
  return Object.entries(matcher).flatMap(([key, value]: [string, unknown]) =>
    key === 'matches' && typeof value === 'string' ? value : namesMatchedIn(value),
  );
}

/** ast-grep's library knows only a rule's own utils, so the shared ones that it reaches become its own. */
function withUtils(owner: CheckRule, shared: readonly CheckRule[]): CheckRule | Problem {
  const { rule, grammars, isFor, file = '' } = owner;
  const utils: Record<string, unknown> = { ...rule.utils };
  let { key } = owner;
  const names = new Set(namesMatchedIn([rule.rule, rule.utils, rule.constraints]));
  for (const name of names) {
    const named = Object.hasOwn(utils, name) ? [] : shared.filter((each) => each.rule.id === name);
    const util = named.find((each) => each.grammars?.[0] === grammars?.[0]) ?? named[0];
    if (!util) continue;
    if (util.rule.constraints) {
      const cause = `The rule "${rule.id}" uses "${name}" of ${util.file}, whose "constraints" only ast-grep's own command applies; move them to the rule.`;
      return { file, cause, grammars, isFor };
    }
    Object.assign(utils, { ...util.rule.utils, ...utils, [name]: util.rule.rule });
    for (const next of namesMatchedIn([util.rule.rule, util.rule.utils])) names.add(next);
    key += util.key;
  }
  return key === owner.key ? owner : { ...owner, key, rule: { ...rule, utils } };
}

const configs = new RecentValues<Config>(16);

export function readProjectRules(workspace: ListedWorkspace): ProjectRules {
  const configFile = CONFIG_FILES.find((name) => workspace.has(name));
  const configText = configFile && workspace.textOf(configFile);
  const config = configText === undefined ? NO_CONFIG : configs.obtain(configText, () => parseConfig(configText));
  const problems: Problem[] = [];
  const report = (file: string, cause: string): void => void problems.push({ file, cause, ...EVERYWHERE });
  if (configFile && configText === undefined) report(configFile, 'It cannot be read as text.');
  if (configFile && config.cause) report(configFile, config.cause);

  const folders = [OWN_FOLDER, ...config.ruleDirs, ...config.utilDirs];
  const listed: string[] = [];
  for (const path of workspace.paths()) if (folders.some((folder) => path.startsWith(folder))) listed.push(path);
  for (const folder of config.ruleDirs)
    if (configFile && !listed.some((path) => path.startsWith(folder)))
      report(configFile, `Its folder ${folder} is missing, empty, ignored or outside the repository.`);

  const files = listed.filter((path) => /\.ya?ml$/i.test(path) && path !== configFile).sort(comparePaths);
  const isUtil = (path: string): boolean => config.utilDirs.some((folder) => path.startsWith(folder));
  const readAll = (paths: readonly string[]): RuleBook[] =>
    paths.flatMap((path) => {
      const text = workspace.textOf(path);
      if (text === undefined) report(path, 'It cannot be read as text.');
      return text === undefined ? [] : readRuleFile(text, path);
    });
  const books = readAll(files.filter((path) => !isUtil(path)));
  const utilBooks = readAll(files.filter(isUtil));
  const shared = utilBooks.flatMap((book) => book.rules);
  const joined = books.flatMap((book) => book.rules).map((rule) => withUtils(rule, shared));
  return {
    rules: joined.filter((each) => 'rule' in each),
    adjustments: books.flatMap((book) => book.adjustments),
    problems: [
      ...problems,
      ...[...books, ...utilBooks].flatMap((book) => book.problems),
      ...joined.filter((each) => 'cause' in each),
    ],
    chosenGrammarOf: (path) => config.languageGlobs.find(([, selects]) => selects(path))?.[0],
  };
}
