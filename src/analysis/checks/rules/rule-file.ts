/**
 * Reads a file of ast-grep rules.
 *
 * Invariant: it never throws, and a bad document spoils no other.
 */
import { parseAllDocuments } from 'yaml';
import { grammarsNamed, type Grammar } from '../../../search/syntax/grammars.js';
import { isMapping, parseRules, type Mapping, type Rule } from '../../../search/syntax/rules.js';
import type { Severity } from '../../../toolchain/checks/checker.js';
import { compileGlobs } from '../../../workspace/globs.js';
import { InputError } from '../../../workspace/input-error.js';
import { baseNameOf } from '../../../workspace/paths.js';
import { RecentValues } from './recent-values.js';

/** The files that something is for. */
export interface Scope {
  /** Undefined for all. */
  readonly grammars: readonly Grammar[] | undefined;
  readonly isFor: (path: string) => boolean;
}

export interface CheckRule extends Scope {
  readonly rule: Rule;
  readonly severity: Severity;
  /** The project's file that holds it. A built-in rule has none. */
  readonly file: string | undefined;
  /** Equal for rules that are written the same. */
  readonly key: string;
}

/** Gives the built-in rule of its id another severity. */
export interface Adjustment extends Scope {
  readonly id: string;
  readonly severity: Severity | 'off';
}

export interface Problem extends Scope {
  readonly file: string;
  readonly cause: string;
}

export interface RuleBook {
  readonly rules: readonly CheckRule[];
  readonly adjustments: readonly Adjustment[];
  readonly problems: readonly Problem[];
}

export const EVERYWHERE: Scope = { grammars: undefined, isFor: () => true };

export function isInScope({ grammars, isFor }: Scope, path: string, grammar: Grammar | undefined): boolean {
  return (!grammars || (grammar !== undefined && grammars.includes(grammar))) && isFor(path);
}

const SEVERITIES = new Map<string, Severity | 'off'>([
  ['error', 'error'],
  ['warning', 'warning'],
  ['info', 'info'],
  ['hint', 'info'],
  ['off', 'off'],
]);

/** Languages of ast-grep's command that Sextant has no grammar for. A rule for one is missed only in their files. */
const OTHER_LANGUAGES = [
  'bash sh zsh bats',
  'dart',
  'elixir ex exs',
  'haskell hs',
  'hcl tf tfvars',
  'json',
  'lua',
  'markdown md',
  'nix',
  'scala sc sbt',
  'solidity sol',
  'swift',
  'yaml yml',
].map((names) => names.split(' '));

const ADJUSTMENT_KEYS = new Set(['id', 'severity', 'language', 'files', 'ignores', 'message', 'note']);

function pathTestOf(written: Mapping): Scope['isFor'] {
  const [selects, ignored] = [written.files, written.ignores].map((value) => {
    const items = [value ?? []].flat().map((each: unknown) => (isMapping(each) ? each.glob : each));
    if (!items.every((each) => typeof each === 'string'))
      throw new InputError('bad_rule', '"files" and "ignores" must be lists of globs.');
    return items.length > 0 ? compileGlobs(items) : undefined;
  });
  return (path) => (!selects || selects(path) === true) && ignored?.(path) !== true;
}

function scopeOf(written: Mapping): Scope {
  const { language } = written;
  return { grammars: typeof language === 'string' ? grammarsNamed(language) : undefined, isFor: pathTestOf(written) };
}

/** As much as can be told of a rule that could not be read. */
function likelyScopeOf(written: Mapping): Scope {
  const other = OTHER_LANGUAGES.find((names) => names.includes(String(written.language).toLowerCase()));
  if (other) return { grammars: undefined, isFor: (path) => other.some((name) => path.endsWith(`.${name}`)) };
  try {
    return scopeOf(written);
  } catch {
    return EVERYWHERE;
  }
}

function idOf({ id }: Mapping, file: string | undefined): string {
  return typeof id === 'string' || typeof id === 'number' ? String(id) : baseNameOf(file ?? '').replace(/\.\w+$/, '');
}

function severityOf({ severity = 'hint' }: Mapping, id: string): Severity | 'off' {
  const known = SEVERITIES.get(String(severity).toLowerCase());
  if (known) return known;
  const names = [...SEVERITIES.keys()].join(', ');
  throw new InputError('bad_rule', `The rule "${id}" has an unknown severity; use one of ${names}.`);
}

function read(text: string, file: string | undefined): RuleBook {
  const rules: CheckRule[] = [];
  const adjustments: Adjustment[] = [];
  const problems: Problem[] = [];
  for (const document of parseAllDocuments(text, { merge: true, logLevel: 'error' })) {
    let written: Mapping = {};
    try {
      if (document.errors[0]) throw document.errors[0];
      const value: unknown = document.toJS();
      if (value === null) continue;
      if (isMapping(value)) written = value;
      const id = idOf(written, file);
      const severity = severityOf(written, id);
      const isAdjustment = 'severity' in written && Object.keys(written).every((key) => ADJUSTMENT_KEYS.has(key));
      if (severity === 'off' || isAdjustment) {
        const isForOtherLanguage = OTHER_LANGUAGES.flat().includes(String(written.language).toLowerCase());
        if (!isForOtherLanguage) adjustments.push({ id, severity, ...scopeOf(written) });
        continue;
      }
      const source = text.slice(document.range[0], document.range[2]);
      for (const rule of parseRules(source)) {
        if (file !== undefined && !rule.grammars)
          throw new InputError('bad_rule', `The rule "${id}" needs a "language".`);
        rules.push({ rule: { ...rule, id }, severity, file, key: `${file}\n${source}`, ...scopeOf(written) });
      }
    } catch (error) {
      const cause = error instanceof InputError ? error.message : yamlProblemOf(error);
      problems.push({ file: file ?? 'a built-in rule', cause, ...likelyScopeOf(written) });
    }
  }
  return { rules, adjustments, problems };
}

export function yamlProblemOf(error: unknown): string {
  return `It is not valid YAML: ${(error as Error).message.replace(/:?\n[^]*/, '')}.`;
}

// Public collections have a few hundred files.
const books = new RecentValues<RuleBook>(2000);

/** Built-in rules have no `file`. The same text gives the same objects. */
export function readRuleFile(text: string, file?: string): RuleBook {
  return books.obtain(`${file}\n${text}`, () => read(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), file));
}
