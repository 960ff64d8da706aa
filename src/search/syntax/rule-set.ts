/**
 * Finds and rewrites code by its syntax, with ast-grep:
 *
 *     const rules = await RuleSet.compile(parseRules(yaml), ['python']);
 *     const result = await rules.match({ path, text, grammar: 'python' });
 *
 * Invariant: it reads and writes none of the user's files. Text comes decoded, with LF line ends.
 */
import { compileGlobs } from '../../workspace/globs.js';
import { InputError } from '../../workspace/input-error.js';
import { scriptsOf } from './components.js';
import type { Grammar } from './grammars.js';
import { askHelper, UnfinishedError } from './helpers.js';
import { findLibraries, whyUnavailable } from './libraries.js';
import type { GrammarRule, Libraries, TextResult, Tree } from './protocol.js';
import type { Rule } from './rules.js';

// Twenty times what parsing and an ordinary rule take, so that only a pathological one meets it on a busy machine.
const BASE_LIMIT_MS = 4000;
const LIMIT_MS_PER_CHARACTER = 0.01;

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  /** A component's is read from its `<script>` tag instead. */
  readonly grammar: Grammar;
}

/** A rule that cannot be used in a grammar, as a Python pattern cannot in Go. */
export interface Rejection {
  readonly rule: Rule;
  readonly grammar: Grammar;
  readonly error: InputError;
}

interface Compiled {
  readonly source: Rule;
  readonly grammar: Grammar;
  readonly rule: GrammarRule;
  readonly isFor: (path: string) => boolean;
}

function limitFor(text: string): number {
  return BASE_LIMIT_MS + text.length * LIMIT_MS_PER_CHARACTER;
}

function pathTestOf({ files, ignores }: Rule): (path: string) => boolean {
  const [selects, ignored] = [files && compileGlobs(files), ignores && compileGlobs(ignores)];
  return (path) => (!selects || selects(path) === true) && ignored?.(path) !== true;
}

export class RuleSet {
  private constructor(
    private readonly libraries: Libraries,
    private readonly compiled: readonly Compiled[],
    readonly rejections: readonly Rejection[],
    /** Why each grammar that a rule wanted cannot be used, with the command that adds it. */
    readonly unavailable: ReadonlyMap<Grammar, string>,
  ) {}

  /** Compiles each rule in those of `grammars` that it is for. A bad rule is a rejection, and spoils no other. */
  static async compile(rules: readonly Rule[], grammars: readonly Grammar[]): Promise<RuleSet> {
    const libraries = findLibraries();
    const compiled: Compiled[] = [];
    const rejections: Rejection[] = [];
    const unavailable = new Map<Grammar, string>();
    for (const source of rules) {
      const isFor = pathTestOf(source);
      for (const grammar of grammars.filter((each) => source.grammars?.includes(each) ?? true)) {
        const reason = whyUnavailable(grammar, libraries);
        if (reason !== undefined) {
          unavailable.set(grammar, reason);
          continue;
        }
        try {
          const rule = await askHelper(libraries, { operation: 'compile', grammar, input: source }, BASE_LIMIT_MS);
          compiled.push({ source, grammar, rule, isFor });
        } catch (error) {
          if (error instanceof UnfinishedError) {
            const message = `The rule could not be compiled: ${error.message}; simplify it.`;
            rejections.push({ rule: source, grammar, error: new InputError('bad_rule', message) });
            // It would take as long in every other grammar.
            break;
          }
          if (!(error instanceof InputError) || error.code === 'unavailable') throw error;
          rejections.push({ rule: source, grammar, error });
        }
      }
    }
    return new RuleSet(libraries, compiled, rejections, unavailable);
  }

  /** The grammars in which a rule, or any rule, compiled. */
  grammarsOf(rule?: Rule): Grammar[] {
    const own = this.compiled.filter(({ source }) => !rule || source === rule);
    return [...new Set(own.map(({ grammar }) => grammar))];
  }

  /** The patterns that parse only with errors in every grammar of their rule. */
  doubtfulPatterns(): string[] {
    const doubtful = this.compiled.flatMap(({ source, rule }) =>
      rule.doubtfulPatterns.filter((pattern) =>
        this.compiled.every((other) => other.source !== source || other.rule.doubtfulPatterns.includes(pattern)),
      ),
    );
    return [...new Set(doubtful)];
  }

  /**
   * Undefined for a text that was not worth parsing, since it lacks a word that each rule needs. With `rewrites`, the
   * result has the edits of the rules' fixes. Throws `UnfinishedError` when ast-grep takes too long or crashes.
   */
  async match({ path, text, grammar }: SourceFile, { rewrites = false } = {}): Promise<TextResult | undefined> {
    const scripts = scriptsOf(path, text);
    const used = scripts?.grammar ?? grammar;
    const rules = this.compiled
      .filter((each) => each.grammar === used && each.isFor(path))
      .map(({ rule }) => rule)
      .filter(({ requiredWords }) => requiredWords.every((words) => words.some((word) => text.includes(word))));
    if (rules.length === 0) return undefined;
    const input = { rules, text, code: scripts?.code, rewrites };
    return askHelper(this.libraries, { operation: 'match', grammar: used, input }, limitFor(text));
  }
}

/** The syntax tree of a text, a row for each node. Throws `InputError`. */
export async function treeOf(file: SourceFile, { withAnonymous = false } = {}): Promise<Tree & { grammar: Grammar }> {
  const { text, path } = file;
  const { grammar = file.grammar, code } = scriptsOf(path, text) ?? {};
  const libraries = findLibraries();
  const reason = whyUnavailable(grammar, libraries);
  if (reason !== undefined) throw new InputError('missing_grammar', `The source cannot be parsed: ${reason}.`);
  try {
    const input = { text, code, withAnonymous };
    return { ...(await askHelper(libraries, { operation: 'dump', grammar, input }, limitFor(text))), grammar };
  } catch (error) {
    if (!(error instanceof UnfinishedError)) throw error;
    throw new InputError('invalid_argument', `The source could not be shown: ${error.message}; give a part of it.`);
  }
}
