/**
 * Runs a query over a repository.
 *
 * Invariant: every file in scope was searched, lacks a word that the query needs, or is accounted for in a notice.
 */
import { setImmediate as pause } from 'node:timers/promises';
import { StaleSourceError } from '../../../graph/source-lines.js';
import type { Grammar } from '../../../search/syntax/grammars.js';
import { MAX_HELPERS, UnfinishedError } from '../../../search/syntax/helpers.js';
import type { TextResult } from '../../../search/syntax/protocol.js';
import type { RuleSet } from '../../../search/syntax/rule-set.js';
import type { Rule } from '../../../search/syntax/rules.js';
import type { Notice } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { readSource } from '../../../workspace/source-text.js';
import type { Query } from './arguments.js';
import { compileRules, namedGrammars, rulesOf } from './query.js';
import { filesInScope, grammarsAmong, type ScopedFile } from './scope.js';

// Under the 45 seconds for which a call waits.
const LIMIT_MS = 35_000;
// One file may be odd. When two do not finish, it is the rule.
const MAX_UNFINISHED = 2;
// Nobody pages through more, and `$A` would otherwise hold every node of a repository.
const MAX_MATCHES = 100_000;
// Another helper takes as long to start as this much takes to parse.
const CHARACTERS_FOR_ONE_HELPER = 300_000;
const FILES_BETWEEN_PAUSES = 64;
const MAX_NAMED_FILES = 5;

export interface Hit extends TextResult {
  readonly path: string;
  readonly text: string;
}

export interface Scan {
  readonly rules: readonly Rule[];
  /** The files with a match, by path. */
  readonly hits: readonly Hit[];
  readonly grammars: readonly Grammar[];
  readonly searched: number;
  /** Of those, the ones that held the words which the query needs. */
  readonly parsed: number;
  /** Why it ended before the last file, or left one unfinished. */
  readonly cutShort: string | undefined;
  readonly notices: readonly Notice[];
}

export function filesNotice(state: Notice['state'], what: string, files: readonly string[]): Notice[] {
  const note = `${counted(files.length, 'file')} ${what}: ${someOf(files.toSorted(), MAX_NAMED_FILES)}`;
  return files.length === 0 ? [] : [{ note, ...(state && { state }) }];
}

class Scanner {
  /** By the position of the file, so that the order in which helpers answer never shows. */
  readonly hits: (Hit | undefined)[] = [];
  readonly skipped: string[] = [];
  readonly unfinished: string[] = [];
  readonly misparsed: string[] = [];
  next = 0;
  parsed = 0;
  stoppedBecause: string | undefined;
  #characters = 0;
  #matches = 0;
  readonly #deadline = Date.now() + LIMIT_MS;

  constructor(
    private readonly context: ToolContext,
    private readonly files: readonly ScopedFile[],
    private readonly ruleSet: RuleSet,
    private readonly rewrites: boolean,
  ) {}

  async run(): Promise<void> {
    try {
      await this.#work(() => this.#characters < CHARACTERS_FOR_ONE_HELPER);
      await Promise.all(Array.from({ length: MAX_HELPERS }, () => this.#work(() => true)));
    } catch (error) {
      this.stoppedBecause = 'it failed';
      throw error;
    }
  }

  async #work(goesOn: () => boolean): Promise<void> {
    const { signal, project } = this.context;
    while (this.next < this.files.length && this.stoppedBecause === undefined && goesOn()) {
      project.signal.throwIfAborted();
      if (signal?.aborted || Date.now() > this.#deadline) this.stoppedBecause = 'it ran out of time';
      else if (this.#matches >= MAX_MATCHES) this.stoppedBecause = `it had over ${MAX_MATCHES} matches`;
      else if (this.unfinished.length >= MAX_UNFINISHED) this.stoppedBecause = 'the rule is too costly';
      else await this.#search(this.next++);
    }
  }

  async #search(position: number): Promise<void> {
    if (position % FILES_BETWEEN_PAUSES === 0) await pause();
    const { path, grammars } = this.files[position] as ScopedFile;
    const { project, snapshot } = this.context;
    const source = readSource(project.root, path, project.view().config.maxFileBytes);
    if ('skipped' in source) return void this.skipped.push(`${path} (${source.skipped})`);
    const { text, hash } = source;
    let result: TextResult | undefined;
    try {
      result = await this.ruleSet.match({ path, text, grammar: grammars[0] as Grammar }, { rewrites: this.rewrites });
    } catch (error) {
      if (error instanceof UnfinishedError) return void this.unfinished.push(`${path} (${error.message})`);
      throw error;
    }
    if (!result) return;
    this.parsed++;
    this.#characters += text.length;
    if (result.errorLine !== undefined) this.misparsed.push(`${path}:${result.errorLine}`);
    if (result.matches.length === 0) return;
    // Its symbols would be those of another text.
    if ((snapshot.files.get(path)?.info.hash ?? hash) !== hash) throw new StaleSourceError(path);
    this.#matches += result.matches.length;
    this.hits[position] = { ...result, path, text };
  }
}

/** Throws `InputError` when finding nothing says more of the query than of the code. */
function requireSoundQuery(ruleSet: RuleSet, { unfinished, parsed }: Scanner): void {
  if (unfinished.length > Math.min(parsed, MAX_UNFINISHED - 1)) {
    const remedy =
      'Simplify it: look for a util that leads back to itself, nested `stopBy: end`, or several $$$ in a row.';
    throw new InputError('costly_rule', `The rule is too costly for ${unfinished.toSorted()[0]}. ${remedy}`);
  }
  const [pattern] = ruleSet.doubtfulPatterns();
  if (pattern === undefined) return;
  const problem = `does not parse as ${ruleSet.grammarsOf().join(' or ')}, and matched nothing`;
  const remedy = 'Write whole code, with $$$ for the parts that may be anything; ast_grep_dump shows where it fails.';
  throw new InputError('bad_pattern', `The pattern \`${clipped(pattern, 160)}\` ${problem}. ${remedy}`);
}

export async function scan(query: Query, context: ToolContext, { rewrites = false } = {}): Promise<Scan> {
  const rules = rulesOf(query);
  if (rewrites && !rules.some(({ fix }) => fix))
    throw new InputError('missing_argument', 'There is no new code; give "rewrite", or a `fix` in the rule.');
  const named = namedGrammars(query, rules);
  const scope = filesInScope(context, query, named);
  const present = grammarsAmong(scope);
  const { ruleSet, notices } = await compileRules(rules, present.length > 0 ? present : (named ?? []));
  const grammars = ruleSet.grammarsOf();
  const files = scope.filter((file) => file.grammars.some((each) => grammars.includes(each)));

  const scanner = new Scanner(context, files, ruleSet, rewrites);
  await scanner.run();
  const { skipped, unfinished, misparsed, stoppedBecause, next, parsed } = scanner;
  const hits = scanner.hits.filter((hit) => hit !== undefined);
  if (hits.length === 0 && files.length > 0) requireSoundQuery(ruleSet, scanner);

  const stop = stoppedBecause && `the search stopped at ${files[next]?.path}, as ${stoppedBecause}`;
  const lacking = [...ruleSet.unavailable].map(([grammar, reason]): Notice => {
    const count = scope.filter((file) => file.grammars[0] === grammar).length;
    return { state: 'unavailable', note: `${counted(count, 'file')} not searched: ${reason}` };
  });
  const left = `${counted(files.length - next, 'file')} not searched; narrow it with "paths"`;
  return {
    rules,
    hits,
    grammars,
    searched: next - skipped.length - unfinished.length,
    parsed,
    cutShort: stop ?? unfinished[0],
    notices: [
      ...(stop ? [{ state: 'truncated', note: `${stop}; ${left}` } as const] : []),
      ...filesNotice('partial', 'left unfinished', unfinished),
      ...lacking,
      ...filesNotice('partial', 'did not parse whole, so matches may be missing', misparsed),
      ...filesNotice(undefined, 'skipped', skipped),
      ...notices,
    ],
  };
}
