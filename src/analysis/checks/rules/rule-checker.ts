/** Checks files with a collection of built-in rules, and with what a project adds to it or changes of it. */
import { setImmediate as pause } from 'node:timers/promises';
import { scriptsOf } from '../../../search/syntax/components.js';
import { grammarsOfFile, type Grammar } from '../../../search/syntax/grammars.js';
import { MAX_HELPERS } from '../../../search/syntax/helpers.js';
import type { CheckRequest, CheckResult, Finding } from '../../../toolchain/checks/checker.js';
import { hasGeneratedHeader, hasMinifiedName, isPackedScript } from '../../../workspace/machine-made.js';
import { interpreterIn } from '../../../workspace/source-text.js';
import { findingOf, withoutWaived } from './findings.js';
import { Gaps } from './gaps.js';
import type { ProjectRules } from './project-rules.js';
import { isInScope, type CheckRule } from './rule-file.js';
import { RuleRunner, type Hit } from './rule-runner.js';

export interface Collection {
  /** Asked only for the grammars of the files that are checked. */
  rulesFor(grammar: Grammar): readonly CheckRule[];
  /** The findings that need no grammar. */
  findInText?(path: string, text: string): Finding[];
  /** In place of the plain one, as to use a rule's `metadata`. Undefined drops the match. */
  findingOf?(hit: Hit, path: string, text: string): Finding | undefined;
}

// Another helper takes as long to start as these take to check.
const FILES_FOR_ONE_HELPER = 32;
const FILES_BETWEEN_PAUSES = 64;
const CPP_SIGNS = /^\s*(?:namespace\s+[\w{]|template\s*<|class\s+\w|(?:public|private):|using\s+\w)/m;

function grammarOf(path: string, text: string): Grammar | undefined {
  const grammars = grammarsOfFile(path, () => interpreterIn(text));
  if (grammars.length < 2) return grammars[0];
  return scriptsOf(path, text)?.grammar ?? (CPP_SIGNS.test(text) ? 'cpp' : 'c');
}

class Check {
  readonly gaps = new Gaps();
  readonly #runner: RuleRunner;
  readonly #rules = new Map<Grammar, readonly CheckRule[]>();

  constructor(
    private readonly collection: Collection,
    private readonly project: ProjectRules,
    private readonly request: CheckRequest,
  ) {
    this.#runner = new RuleRunner(this.gaps, request.signal);
  }

  async findingsIn(path: string): Promise<Finding[]> {
    const text = this.request.textOf(path);
    const grammar = this.project.chosenGrammarOf(path) ?? grammarOf(path, text ?? '');
    if (text === undefined) {
      // Any other is an image or the like, which no rule is for.
      if (grammar) this.gaps.add(path, 'It cannot be read as text.');
      return [];
    }
    for (const problem of this.project.problems) {
      const isMissed = isInScope(problem, path, grammar);
      if (isMissed || problem.file === path) this.gaps.add(path, `Cannot use all of ${problem.file}. ${problem.cause}`);
    }

    const builtIn = this.collection.findInText?.(path, text) ?? [];
    const own: Finding[] = [];
    if (grammar) {
      const isMachineMade = hasMinifiedName(path) || hasGeneratedHeader(text) || isPackedScript(path, text);
      const rules = this.#rulesFor(grammar).filter(({ file }) => file !== undefined || !isMachineMade);
      for (const hit of await this.#runner.run({ path, text, grammar }, rules)) {
        const finding = (this.collection.findingOf ?? findingOf)(hit, path, text);
        if (finding) (hit.source.file === undefined ? builtIn : own).push(finding);
      }
    }
    const all = [...builtIn.flatMap((finding) => this.#adjusted(finding, grammar)), ...own];
    // Projects write a rule once for TypeScript and once for TSX, and here the first runs on both.
    const distinct = new Map(all.map((each) => [`${each.line}:${each.column}:${each.rule}:${each.message}`, each]));
    return withoutWaived([...distinct.values()], text).sort(
      (a, b) => a.line - b.line || (a.column ?? 0) - (b.column ?? 0),
    );
  }

  #rulesFor(grammar: Grammar): readonly CheckRule[] {
    const known = this.#rules.get(grammar);
    if (known) return known;
    const own = this.project.rules.filter(({ grammars }) => grammars?.includes(grammar));
    const rules = [...this.collection.rulesFor(grammar), ...own];
    this.#rules.set(grammar, rules);
    return rules;
  }

  #adjusted(finding: Finding, grammar: Grammar | undefined): Finding[] {
    const replaces = (each: CheckRule): boolean =>
      each.file !== undefined && each.rule.id === finding.rule && !this.#runner.rejected.has(each);
    if (grammar && this.#rulesFor(grammar).some(replaces)) return [];
    const { severity = finding.severity } =
      this.project.adjustments.findLast((each) => each.id === finding.rule && isInScope(each, finding.path, grammar)) ??
      {};
    return severity === 'off' ? [] : [{ ...finding, severity }];
  }
}

export async function checkWithRules(
  collection: Collection,
  project: ProjectRules,
  request: CheckRequest,
): Promise<CheckResult> {
  const { paths, signal } = request;
  const check = new Check(collection, project, request);
  const found: Finding[][] = [];
  let next = 0;
  const work = async (): Promise<void> => {
    while (next < paths.length) {
      const position = next++;
      if (next % FILES_BETWEEN_PAUSES === 0) await pause();
      signal.throwIfAborted();
      found[position] = await check.findingsIn(paths[position] as string);
    }
  };
  try {
    await Promise.all(Array.from({ length: paths.length > FILES_FOR_ONE_HELPER ? MAX_HELPERS : 1 }, work));
  } finally {
    // One worker's failure stops the others.
    next = paths.length;
  }
  return { findings: found.flat(), gaps: check.gaps.list() };
}
