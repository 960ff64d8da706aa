/**
 * Runs any list of rules over files, for the length of one check.
 *
 * Invariant: a rule that is for a file has run over all of it, or a gap names the file. The one exception is a
 * built-in rule whose grammar is not installed.
 */
import type { Grammar } from '../../../search/syntax/grammars.js';
import { UnfinishedError } from '../../../search/syntax/helpers.js';
import { findLibraries, whyUnavailable } from '../../../search/syntax/libraries.js';
import type { Libraries, Match } from '../../../search/syntax/protocol.js';
import { RuleSet, type SourceFile } from '../../../search/syntax/rule-set.js';
import type { Rule } from '../../../search/syntax/rules.js';
import type { Gaps } from './gaps.js';
import { RecentValues } from './recent-values.js';
import type { CheckRule } from './rule-file.js';
import { UNREAD_CODE, unreadCodeRule } from './unread-code.js';

export interface Hit {
  readonly source: CheckRule;
  readonly match: Match;
}

// A few for each grammar in use: the whole list, and the parts that a rule's failure splits it into.
const ruleSets = new RecentValues<Promise<RuleSet>>(64);
/** The keys of rules that did not finish. They run alone from then on, so that the others do not run twice. */
const suspects = new Set<string>();

function nameOf({ rule, file }: CheckRule): string {
  return file === undefined ? `the built-in rule "${rule.id}"` : `the rule "${rule.id}" of ${file}`;
}

export class RuleRunner {
  /** The rules that were found not to compile. */
  readonly rejected = new Set<CheckRule>();
  readonly #libraries: Libraries = findLibraries();
  /** Rules that are not tried again in this check, and why. */
  readonly #abandoned = new Map<CheckRule, string>();

  constructor(
    private readonly gaps: Gaps,
    private readonly signal: AbortSignal,
  ) {}

  /** `rules` are all those of the file's grammar, so that its files share a compiled set. */
  async run(file: SourceFile, rules: readonly CheckRule[]): Promise<Hit[]> {
    const missing = whyUnavailable(file.grammar, this.#libraries);
    if (missing !== undefined) {
      for (const each of rules)
        if (each.file !== undefined && each.isFor(file.path))
          this.gaps.add(file.path, `The rules of ${each.file} did not run: ${missing}.`);
      return [];
    }
    const alone = rules.filter(({ key }) => suspects.size > 0 && suspects.has(key));
    const groups = [rules.filter((each) => !alone.includes(each)), ...alone.map((each) => [each])];
    const hits: Hit[][] = [];
    for (const group of groups) hits.push(await this.#runGroup(file, group));
    return hits.flat();
  }

  async #runGroup(file: SourceFile, rules: readonly CheckRule[]): Promise<Hit[]> {
    this.signal.throwIfAborted();
    const [first] = rules;
    if (!first || !rules.some(({ isFor }) => isFor(file.path))) return [];
    const earlier = rules.length === 1 ? this.#abandoned.get(first) : undefined;
    if (earlier !== undefined) {
      this.gaps.add(file.path, earlier);
      return [];
    }
    try {
      return await this.#match(file, rules);
    } catch (error) {
      if (!(error instanceof UnfinishedError)) throw error;
      const own = rules.filter((each) => each.file !== undefined);
      if (own.length === 0) {
        this.gaps.add(file.path, `The built-in rules were not finished: ${error.message}.`);
      } else if (rules.length === 1) {
        const reason = `${file.path} was too much for ${nameOf(first)}: ${error.message}; simplify the rule.`;
        suspects.add(first.key);
        this.#abandoned.set(first, reason);
        this.gaps.add(file.path, reason);
      } else {
        const hits = [
          await this.#runGroup(
            file,
            rules.filter((each) => each.file === undefined),
          ),
        ];
        for (const each of own) hits.push(await this.#runGroup(file, [each]));
        return hits.flat();
      }
      return [];
    }
  }

  async #match(file: SourceFile, rules: readonly CheckRule[]): Promise<Hit[]> {
    const { path, grammar } = file;
    const ruleSet = await this.#compiled(grammar, rules);
    for (const { rule, error } of ruleSet.rejections) {
      const source = rules[Number(rule.id)] as CheckRule;
      // ast-grep's command keeps a TypeScript rule from TSX files, so it need not be valid there.
      const isMeant = (source.grammars?.[0] ?? grammar) === grammar;
      if (isMeant) this.rejected.add(source);
      if (isMeant && source.isFor(path)) this.gaps.add(path, `Cannot use ${nameOf(source)}. ${error.message}`);
    }
    const result = await ruleSet.match(file);
    const matches = result?.matches ?? [];
    const hits = matches
      .filter(({ ruleId }) => ruleId !== UNREAD_CODE)
      .map((match) => ({ source: rules[Number(match.ruleId)] as CheckRule, match }));
    // A project's rule may be about anything that did not parse.
    const hasOwn = rules.some((each) => each.file !== undefined && each.isFor(path));
    if (hits.length < matches.length || (hasOwn && result?.errorLine !== undefined))
      this.gaps.add(path, `ast-grep's ${grammar} grammar could not read every line, so a rule may have missed some.`);
    for (const pattern of ruleSet.doubtfulPatterns()) {
      const written = JSON.stringify(pattern).slice(1, -1);
      for (const source of rules.filter(({ rule, isFor }) => isFor(path) && JSON.stringify(rule).includes(written))) {
        const problem = `\`${pattern}\` is not whole ${grammar} code, so ${nameOf(source)} may miss it`;
        if (!hits.some((hit) => hit.source === source))
          this.gaps.add(path, `The pattern ${problem}; give it a \`context\` and a \`selector\`.`);
      }
    }
    return hits;
  }

  async #compiled(grammar: Grammar, rules: readonly CheckRule[]): Promise<RuleSet> {
    const key = [grammar, JSON.stringify(this.#libraries), ...rules.map((each) => each.key)].join('\0');
    // Ids need not be unique, and positions are. A fix is never applied, so a fault in it must not stop the rule.
    const numbered = (): Rule[] => [
      ...rules.map(({ rule }, position) => ({ ...rule, id: String(position), fix: undefined })),
      ...(rules.some(({ file }) => file === undefined) ? [unreadCodeRule(grammar)] : []),
    ];
    try {
      return await ruleSets.obtain(key, () => RuleSet.compile(numbered(), [grammar]));
    } catch (error) {
      ruleSets.forget(key);
      throw error;
    }
  }
}
