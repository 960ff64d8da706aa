/** Reads JUnit XML. Invariant: no message or output is kept. */
import { MalformedReport } from './malformed.js';
import { readXml, rootTagOf, type XmlElement } from './xml.js';

/** `flaky` is failed and then passed, within one run. */
export type Outcome = 'passed' | 'failed' | 'flaky' | 'skipped';

export interface TestCase {
  /** The names of the suites around it, the outermost first. */
  readonly suites: readonly string[];
  readonly className: string;
  readonly name: string;
  /** Empty where neither the case nor a suite gives one. */
  readonly file: string;
  readonly outcome: Outcome;
}

export interface TestReport {
  readonly cases: readonly TestCase[];
  /** When the first suite began, if the report says so with a time zone. */
  readonly startedAt: number | undefined;
  readonly seconds: number;
}

const ROOTS = new Set(['testsuites', 'testsuite']);
const RETRIES = ['flakyFailure', 'flakyError', 'rerunFailure', 'rerunError'];

function attributeOf({ attributes }: XmlElement, name: string): string {
  return attributes.get(name)?.trim() ?? '';
}

function outcomeOf(node: XmlElement): Outcome {
  const tags = new Set(node.children.map(({ tag }) => tag));
  // Node's runner writes a failure for a test that is marked as to do, which fails nothing.
  if (node.children.some((child) => child.tag === 'skipped' && attributeOf(child, 'type') === 'todo')) return 'skipped';
  if (tags.has('failure') || tags.has('error')) return 'failed';
  if (tags.has('skipped')) return 'skipped';
  return RETRIES.some((tag) => tags.has(tag)) ? 'flaky' : 'passed';
}

function startOf(suite: XmlElement): number {
  const timestamp = attributeOf(suite, 'timestamp');
  if (!/(?:Z|GMT|[+-]\d\d:\d\d)$/.test(timestamp)) return Infinity;
  // One in whole seconds was rounded down.
  return Date.parse(timestamp) + (/\.\d/.test(timestamp) ? 0 : 1000) || Infinity;
}

function rootsOf(text: string): XmlElement[] {
  const tag = rootTagOf(text);
  if (tag !== undefined && !ROOTS.has(tag))
    throw new MalformedReport('is not JUnit XML: its root is neither testsuites nor testsuite', true);
  return readXml(text);
}

export function readJunit(text: string): TestReport {
  const cases: TestCase[] = [];
  let [startedAt, seconds] = [Infinity, 0];
  const visit = (node: XmlElement, outer: readonly string[], outerFile: string): void => {
    const [tag, name] = [node.tag, attributeOf(node, 'name')];
    const file = attributeOf(node, 'file') || attributeOf(node, 'filepath') || outerFile;
    if (tag === 'testcase')
      cases.push({ suites: outer, className: attributeOf(node, 'classname'), name, file, outcome: outcomeOf(node) });
    if (!ROOTS.has(tag)) return;
    const suites = tag === 'testsuite' ? [...outer, name] : outer;
    startedAt = Math.min(startedAt, startOf(node));
    if (suites.length === 1) seconds += Number(attributeOf(node, 'time')) || 0;
    for (const child of node.children) visit(child, suites, file);
  };
  for (const root of rootsOf(text.trim())) visit(root, [], '');
  return { cases, startedAt: startedAt === Infinity ? undefined : startedAt, seconds };
}
