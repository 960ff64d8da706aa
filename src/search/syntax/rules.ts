/** Reads ast-grep's YAML rules. What depends on a grammar is checked later, when they are compiled. */
import { parseAllDocuments } from 'yaml';
import { InputError } from '../../workspace/input-error.js';
import { nearestName } from '../../workspace/nearest-name.js';
import { grammarsNamed, type Grammar } from './grammars.js';

export type Mapping = Readonly<Record<string, unknown>>;

export interface Fix {
  readonly template: string;
  /** Rules for a neighbour that the replacement takes in too, such as a comma. */
  readonly expandStart?: Mapping | undefined;
  readonly expandEnd?: Mapping | undefined;
}

export interface Rule {
  readonly id: string;
  /** Undefined for a rule that is tried in every language. */
  readonly grammars?: readonly Grammar[] | undefined;
  readonly rule: Mapping;
  readonly constraints?: Mapping | undefined;
  readonly utils?: Mapping | undefined;
  readonly transform?: Mapping | undefined;
  readonly fix?: Fix | undefined;
  /** For each of its patterns that states none. */
  readonly strictness?: string | undefined;
  readonly message?: string | undefined;
  readonly note?: string | undefined;
  readonly severity?: string | undefined;
  readonly metadata?: Mapping | undefined;
  /** Globs of the paths that it is for, and of those that it is not. */
  readonly files?: readonly string[] | undefined;
  readonly ignores?: readonly string[] | undefined;
}

const MATCHER_KEYS = 'pattern kind regex nthChild range inside has precedes follows all any not matches'.split(' ');
const RULE_KEYS = [
  ...'id language rule constraints utils transform fix rewriters'.split(' '),
  ...'message note severity metadata files ignores url labels'.split(' '),
];
// Far deeper than people write. An alias to its own anchor nests for ever.
const MAX_DEPTH = 64;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((each) => isTooDeep(each, depth + 1));
}

function ruleOf(written: unknown, defaultId: string): Rule {
  const id = isMapping(written) && /string|number/.test(typeof written.id) ? String(written.id) : defaultId;
  const refuse = (problem: string): never => {
    throw new InputError('bad_rule', `The rule "${id}" ${problem}.`);
  };
  if (!isMapping(written)) return refuse('must be a YAML mapping, such as `rule: {pattern: foo($A)}`');
  if (isTooDeep(written)) refuse(`is nested more than ${MAX_DEPTH} deep, or holds itself through an alias`);

  // A matcher alone, without `rule:` above it, means the same.
  const entries = Object.entries(written);
  const bare = 'rule' in written ? [] : entries.filter(([key]) => MATCHER_KEYS.includes(key));
  for (const [key] of entries.filter((entry) => !RULE_KEYS.includes(entry[0]) && !bare.includes(entry))) {
    if (MATCHER_KEYS.includes(key)) refuse(`has "${key}" beside "rule"; indent it below "rule"`);
    const nearest = nearestName(key.slice(0, 40), [...RULE_KEYS, ...MATCHER_KEYS]);
    refuse(`has the unknown key "${key.slice(0, 40)}"; use ${nearest ? `"${nearest}"` : RULE_KEYS.join(', ')}`);
  }
  // The library would ignore them, and a fix would then write the wrong text.
  if ('rewriters' in written) refuse("uses `rewriters`, which only ast-grep's own command runs");

  const mapping = (key: string, from: Mapping = written): Mapping | undefined => {
    const value = from[key] ?? undefined;
    return value === undefined || isMapping(value) ? value : refuse(`needs a mapping as "${key}"`);
  };
  const text = (key: string, from: Mapping = written): string | undefined => {
    const value = from[key] ?? undefined;
    return value === undefined || typeof value === 'string' ? value : refuse(`needs text as "${key}"; quote it`);
  };
  const globs = (key: string): string[] | undefined => {
    const items = [written[key] ?? []].flat().map((each: unknown) => (isMapping(each) ? each.glob : each));
    if (!items.every((each) => typeof each === 'string')) return refuse(`needs a list of globs as "${key}"`);
    return items.length > 0 ? items : undefined;
  };
  const fixOf = (value: unknown): Fix | undefined => {
    if (value === undefined) return undefined;
    if (typeof value === 'string') return { template: value };
    // A list offers a choice to an editor, and its first is the one that is applied unasked.
    if (Array.isArray(value)) return fixOf(value[0]);
    if (!isMapping(value)) return refuse('needs text as "fix"; quote it, or write "" to delete the match');
    const template = text('template', value) ?? refuse('needs a "template" in its "fix"');
    return { template, expandStart: mapping('expandStart', value), expandEnd: mapping('expandEnd', value) };
  };

  const language = text('language');
  return {
    id,
    grammars: language === undefined ? undefined : grammarsNamed(language),
    rule: bare.length > 0 ? Object.fromEntries(bare) : (mapping('rule') ?? refuse('needs the key "rule"')),
    constraints: mapping('constraints'),
    utils: mapping('utils'),
    transform: mapping('transform'),
    fix: fixOf(written.fix),
    message: text('message'),
    note: text('note'),
    severity: text('severity'),
    metadata: mapping('metadata'),
    files: globs('files'),
    ignores: globs('ignores'),
  };
}

/** A rule for each document. Those with `severity: off` are left out. Throws `InputError`. */
export function parseRules(yaml: string): Rule[] {
  let documents: unknown[];
  try {
    documents = parseAllDocuments(yaml.replace(/\r\n?/g, '\n'), { merge: true, logLevel: 'error' }).map(
      (document): unknown => {
        if (document.errors[0]) throw document.errors[0];
        return document.toJS() as unknown;
      },
    );
  } catch (error) {
    const cause = (error as Error).message.replace(/:?\n[^]*/, '');
    const remedy = 'Quote a pattern that holds ": " or starts with a bracket, or write it below `|`.';
    throw new InputError('bad_rule', `The rule is not valid YAML: ${cause}. ${remedy}`);
  }
  const written = documents.filter((document) => document !== null);
  if (written.length === 0) throw new InputError('bad_rule', 'The YAML holds no rule.');
  return written
    .map((document, position) => ruleOf(document, `rule-${position + 1}`))
    .filter(({ severity }) => severity !== 'off');
}
