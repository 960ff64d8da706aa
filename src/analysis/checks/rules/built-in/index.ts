/** The built-in rules. Only what is surely wrong is an error, since an error stops an agent. */
import type { Grammar } from '../../../../search/syntax/grammars.js';
import { conflictMarkersIn } from '../conflict-markers.js';
import type { Collection } from '../rule-checker.js';
import { readRuleFile } from '../rule-file.js';
import { C, CPP } from './c.js';
import { GO } from './go.js';
import { CSHARP, JAVA, KOTLIN } from './managed.js';
import { PHP } from './php.js';
import { PYTHON } from './python.js';
import { RUBY } from './ruby.js';
import { RUST } from './rust.js';
import { SCRIPT } from './script.js';

/** Each text is a YAML document. */
const DOCUMENTS: Partial<Record<Grammar, readonly string[]>> = {
  typescript: SCRIPT,
  tsx: SCRIPT,
  javascript: SCRIPT,
  python: PYTHON,
  go: GO,
  java: JAVA,
  rust: RUST,
  c: C,
  php: PHP,
  cpp: CPP,
  csharp: CSHARP,
  kotlin: KOTLIN,
  ruby: RUBY,
};

export const BUILT_IN: Collection = {
  rulesFor(grammar) {
    const { rules, problems } = readRuleFile(DOCUMENTS[grammar]?.join('\n---\n') ?? '');
    if (problems[0]) throw new Error(`A built-in rule for ${grammar} is broken. ${problems[0].cause}`);
    return rules;
  },
  findInText: conflictMarkersIn,
};
