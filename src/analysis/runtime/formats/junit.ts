/** Reads JUnit XML. Invariant: no entity that a document declares is expanded, and no message or output is kept. */
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { MalformedReport } from './malformed.js';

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

/** The parser's ordered form: the children under the tag's name, and the attributes under `:@`. */
type XmlNode = Readonly<Record<string, unknown>>;

const ROOTS = new Set(['testsuites', 'testsuite']);
const RETRIES = ['flakyFailure', 'flakyError', 'rerunFailure', 'rerunError'];
const PREDEFINED: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const MAX_CODE_POINT = 0x10ffff;

function unescaped(text: string): string {
  return text.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d+|x[\da-fA-F]+));/g, (whole, name?: string, number?: string) => {
    if (name !== undefined) return PREDEFINED[name] ?? whole;
    const codePoint = Number(`0${number}`);
    return codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : whole;
  });
}

function tagOf(node: XmlNode): string {
  return Object.keys(node).find((key) => key !== ':@') ?? '';
}

function childrenOf(node: XmlNode): readonly XmlNode[] {
  const children = node[tagOf(node)];
  return Array.isArray(children) ? (children as XmlNode[]) : [];
}

function attributeOf(node: XmlNode, name: string): string {
  const value = (node[':@'] as XmlNode | undefined)?.[name];
  return typeof value === 'string' ? unescaped(value) : '';
}

function outcomeOf(node: XmlNode): Outcome {
  const tags = new Set(childrenOf(node).map(tagOf));
  // Node's runner writes a failure for a test that is marked as to do, which fails nothing.
  if (childrenOf(node).some((child) => tagOf(child) === 'skipped' && attributeOf(child, 'type') === 'todo'))
    return 'skipped';
  if (tags.has('failure') || tags.has('error')) return 'failed';
  if (tags.has('skipped')) return 'skipped';
  return RETRIES.some((tag) => tags.has(tag)) ? 'flaky' : 'passed';
}

function startOf(suite: XmlNode): number {
  const timestamp = attributeOf(suite, 'timestamp');
  if (!/(?:Z|GMT|[+-]\d\d:\d\d)$/.test(timestamp)) return Infinity;
  // One in whole seconds was rounded down.
  return Date.parse(timestamp) + (/\.\d/.test(timestamp) ? 0 : 1000) || Infinity;
}

function rootOf(text: string): XmlNode {
  const firstTag = /<(?![?!])(?:[\w.-]+:)?([\w.-]+)/.exec(text.replace(/<!--[^]*?(?:-->|$)/g, ''))?.[1];
  if (firstTag !== undefined && text.startsWith('<') && !ROOTS.has(firstTag))
    throw new MalformedReport('is not JUnit XML: its root is neither testsuites nor testsuite', true);
  return parse(text).find((node) => ROOTS.has(tagOf(node))) ?? {};
}

function parse(text: string): readonly XmlNode[] {
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const { code, line, msg } = verdict.err;
    const isCutShort = !/<\/(?:[\w.-]+:)?testsuites?>\s*$/.test(text) || msg.startsWith("Invalid '[");
    const cause =
      text.startsWith('<') && isCutShort
        ? 'it does not end by closing its suite, so it may have been cut short'
        : `line ${line} has ${code === 'InvalidTag' ? 'a misplaced tag' : code === 'InvalidAttr' ? 'a bad attribute' : 'stray text'}`;
    throw new MalformedReport(`is not well-formed XML: ${cause}`);
  }
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    removeNSPrefix: true,
    processEntities: false,
    parseTagValue: false,
  });
  try {
    return parser.parse(text) as XmlNode[];
  } catch {
    throw new MalformedReport('is XML that is not read: it declares external entities, or is nested too deeply');
  }
}

export function readJunit(text: string): TestReport {
  const root = rootOf(text.trim());
  const cases: TestCase[] = [];
  let [startedAt, seconds] = [Infinity, 0];
  const visit = (node: XmlNode, outer: readonly string[], outerFile: string): void => {
    const [tag, name] = [tagOf(node), attributeOf(node, 'name')];
    const file = attributeOf(node, 'file') || attributeOf(node, 'filepath') || outerFile;
    if (tag === 'testcase')
      cases.push({ suites: outer, className: attributeOf(node, 'classname'), name, file, outcome: outcomeOf(node) });
    if (!ROOTS.has(tag)) return;
    const suites = tag === 'testsuite' ? [...outer, name] : outer;
    startedAt = Math.min(startedAt, startOf(node));
    if (suites.length === 1) seconds += Number(attributeOf(node, 'time')) || 0;
    for (const child of childrenOf(node)) visit(child, suites, file);
  };
  visit(root, [], '');
  return { cases, startedAt: startedAt === Infinity ? undefined : startedAt, seconds };
}
