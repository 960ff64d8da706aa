/** Edits JSON that may have comments and trailing commas. The parser's own editor would reformat the neighbours. */
import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { InputError } from '../../../workspace/input-error.js';
import { jsonIn } from '../../../workspace/strings/json.js';
import { appendItem, indentAt, removeItem, splice, type CommaList, type Span } from './comma-list.js';
import { isTable, lineEndOf, type Format, type KeyPath, type Table } from './format.js';

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

/** What a reader takes beyond plain JSON. */
export interface JsonDialect {
  readonly comments: boolean;
  readonly trailingCommas: boolean;
  readonly byteOrderMark: boolean;
}

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, LENIENT);
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/\B(?=[A-Z])/g, ' ');
    const line = text.slice(0, first.offset).split('\n').length;
    throw new InputError('bad_file', `is not valid JSON (line ${line}: ${cause.toLowerCase()})`);
  }
  if (tree && tree.type !== 'object') throw new InputError('bad_file', 'does not hold a JSON object');
  return tree;
}

/** What a text that parses here has, and a stricter reader refuses. */
export function beyondDialect(text: string, { comments, trailingCommas }: JsonDialect): string | undefined {
  // Claude Code's file grows to megabytes, which the engine's own parser reads many times as fast.
  if (jsonIn(text) !== undefined) return undefined;
  const errors: ParseError[] = [];
  parseTree(text, errors, { ...LENIENT, disallowComments: !comments, allowTrailingComma: trailingCommas });
  if (errors[0] === undefined) return undefined;
  return printParseErrorCode(errors[0].error) === 'InvalidCommentToken' ? 'a comment' : 'a trailing comma';
}

function spanOf({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}

function listOf(node: Node): CommaList {
  return { ...spanOf(node), items: (node.children ?? []).map(spanOf) };
}

/** Of two equal keys, the last one counts. */
function indexOf(holder: Node, key: string | number): number {
  return typeof key === 'number'
    ? key
    : (holder.children ?? []).map((pair) => pair.children?.[0]?.value === key).lastIndexOf(true);
}

/** The deepest node on the path, and the keys that lead on from it. */
function descend(node: Node, path: KeyPath): { node: Node; rest: KeyPath } {
  const child = path[0] === undefined ? undefined : node.children?.[indexOf(node, path[0])];
  const value = child?.type === 'property' ? child.children?.[1] : child;
  return value ? descend(value, path.slice(1)) : { node, rest: path };
}

function set(text: string, path: KeyPath, value: unknown): string {
  const [tree, eol] = [treeOf(text), lineEndOf(text)];
  if (tree === undefined) return set(`${text}${/[^\n]$/.test(text) ? eol : ''}{}${eol}`, path, value);
  const step = indentAt(text, tree.children?.[0]?.offset ?? 0) || '  ';
  const render = (data: unknown, indent: string | undefined): string =>
    indent === undefined ? JSON.stringify(data) : JSON.stringify(data, null, step).replaceAll('\n', eol + indent);
  const { node, rest } = descend(tree, path);
  const [key, ...inner] = rest;
  if (key === undefined) return splice(text, spanOf(node), render(value, indentAt(text, node.offset)));
  if (typeof key === 'number') return appendItem(text, listOf(node), (indent) => render(value, indent));
  const nested = inner.reduceRight((held, name) => ({ [name]: held }), value);
  return appendItem(text, listOf(node), (indent) => `${JSON.stringify(key)}: ${render(nested, indent)}`, step);
}

function remove(text: string, path: KeyPath): string {
  const [tree, key] = [treeOf(text), path.at(-1)];
  if (tree === undefined || key === undefined) return text;
  const { node, rest } = descend(tree, path.slice(0, -1));
  if (rest.length > 0 || indexOf(node, key) < 0) return text;
  const edited = removeItem(text, listOf(node), indexOf(node, key));
  // An earlier key of the same name would come to life.
  const hasTwin =
    node.type === 'object' && node.children?.filter((pair) => pair.children?.[0]?.value === key).length !== 1;
  return hasTwin ? remove(edited, path) : edited;
}

function parse(text: string): Table {
  const plain = jsonIn(text);
  if (isTable(plain)) return plain;
  const tree = treeOf(text);
  const data: unknown = tree && getNodeValue(tree);
  return isTable(data) ? data : {};
}

export const JSONC: Format = { blank: '{}\n', parse, set, remove };
