/** What a type test or a cast says about a name, or a chain of names, for the rest of the current scope. */
import type { Expression } from '../../../facts/expression.js';
import { operation, test, typed, UNKNOWN } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';

// What is longer is no chain of names.
const MAX_PATH_LENGTH = 80;
const PATH = /^[\p{L}_][\p{L}\p{N}_@]*(?:\.[\p{L}\p{N}_]+)*$/u;
const JUMP = /^(?:return|throw|continue|break)\b|^(?:error|TODO|fail)\(/;

/** The type that each test names, once it has been walked. */
export const testedTypes = new WeakMap<SyntaxNode, Expression>();

function pathOf(cx: Context, node: SyntaxNode): string | undefined {
  // The grammar takes a prefix operator for a part of the first name.
  const path = node.end - node.start > MAX_PATH_LENGTH ? '' : cx.textOf(node).replace(/^[!-]|[?!]+(?=\.|$)/g, '');
  return PATH.test(path) ? path : undefined;
}

/** The local that a path starts from. Another may come to have its name. */
function rootOf(cx: Context, path: string): Expression {
  return cx.local(path.replace(/\..*/, '')) ?? UNKNOWN;
}

export function castTo(cx: Context, subject: SyntaxNode, type: Expression): void {
  const path = pathOf(cx, subject);
  if (path === undefined) return;
  const tested = operation('classOf', typed(type));
  cx.bind(`is ${path}`, operation('tuple', rootOf(cx, path), [tested]));
  if (/^this(?:@\w+)?$/.test(path)) cx.addReceiver(test('ifInstance', rootOf(cx, path), true, '', [tested]));
}

/** After an assignment. */
export function forgetCast(cx: Context, subject: SyntaxNode): void {
  const key = `is ${pathOf(cx, subject)}`;
  if (cx.local(key)) cx.bind(key, UNKNOWN);
}

export function withCast(cx: Context, node: SyntaxNode, value: Expression): Expression {
  const path = pathOf(cx, node);
  const cast = path === undefined ? undefined : cx.local(`is ${path}`);
  return path !== undefined && cast?.of === rootOf(cx, path) ? test('ifInstance', value, true, '', cast.args) : value;
}

/** Takes it that a condition, which has been walked, came out as `outcome`. */
export function assume(cx: Context, condition: SyntaxNode | undefined, outcome: boolean): void {
  const pending: [SyntaxNode | undefined, boolean][] = [[condition, outcome]];
  for (const [node, holds] of pending) {
    if (!node) continue;
    const [left, right] = [node.children[0], node.children.at(-1)];
    const operator = fieldOf(node, 'operator')?.type;
    const type = testedTypes.get(node);
    if (node.type === 'parenthesized_expression') pending.push([left, holds]);
    else if (operator === '!') pending.push([right, !holds]);
    else if (operator === (holds ? '&&' : '||')) pending.push([left, holds], [right, holds]);
    else if (type && left && right && cx.text.slice(left.end, right.start).includes('!') !== holds)
      castTo(cx, left, type);
  }
}

/** Whether control never reaches the end of a branch. */
export function leaves(cx: Context, branch: SyntaxNode | undefined): boolean {
  const last = branch?.type === 'block' ? branch.children.at(-1) : branch;
  return last !== undefined && JUMP.test(cx.text.slice(last.start, last.start + 'continue '.length));
}
