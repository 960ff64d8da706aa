/** Blocks and control flow. A variable has one type for life, so flow matters only for scopes and results. */
import type { Expression } from '../../../facts/expression.js';
import { addValue, member, NOTHING, operation, typed, UNKNOWN } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { ITEM } from '../names.js';
import type { Context, Expected } from './context.js';
import { walkExpression } from './expressions.js';
import { ItemScope } from './item-scope.js';
import { declareItems, isItem } from './items.js';
import { walkTemplateItem } from './macro-definitions.js';
import { itemsIn } from './macros.js';
import { bindPattern } from './patterns.js';
import { walkType } from './types.js';

// All branches have one type, which the first few show if any does.
const MAX_BRANCHES = 6;

/** `Err(error)` says the least about the type of a branch. */
function oneOf(branches: readonly Expression[]): Expression {
  const isFailure = ({ of }: Expression): number => Number(of?.name === 'Err');
  const telling = branches.filter((each) => each !== NOTHING && each !== UNKNOWN);
  if (telling.length <= 1) return telling[0] ?? (branches.includes(UNKNOWN) ? UNKNOWN : NOTHING);
  return operation('firstKnown', undefined, telling.sort((a, b) => isFailure(a) - isFailure(b)).slice(0, MAX_BRANCHES));
}

export function walkBlock(cx: Context, nodes: readonly SyntaxNode[], expected: Expected): Expression {
  const last = nodes.at(-1);
  const walk = (node: SyntaxNode): Expression => walkStatement(cx, node, node === last ? expected : undefined);
  if (cx.at.isTemplate || !nodes.some(isItem)) return cx.inScope(() => nodes.map(walk).at(-1) ?? NOTHING);
  const outer = cx.at.items;
  return cx.with({ items: new ItemScope(undefined, outer, outer.inline) }, () =>
    cx.inScope(() => {
      const items = itemsIn(cx, nodes);
      const walks = declareItems(cx, items);
      const values = items.map((item) => {
        const walkItem = walks.get(item);
        if (walkItem) cx.with({ holder: undefined }, walkItem);
        return walkItem ? NOTHING : walk(item.node);
      });
      return values.at(-1) ?? NOTHING;
    }),
  );
}

/** Returns the value that it gives a block that ends with it. */
export function walkStatement(cx: Context, node: SyntaxNode, expected?: Expected): Expression {
  if (node.type === 'expression_statement') {
    const hasValue = cx.text[node.end - 1] !== ';';
    const value = walkExpression(cx, node.children[0], hasValue ? expected : undefined);
    return hasValue ? value : NOTHING;
  }
  if (node.type === 'let_declaration') walkLet(cx, node);
  else if (!isItem(node)) return walkExpression(cx, node, expected);
  else if (cx.at.isTemplate) walkTemplateItem(cx, node);
  return NOTHING;
}

function walkLet(cx: Context, node: SyntaxNode): void {
  const [written, initial] = [fieldOf(node, 'type'), fieldOf(node, 'value')];
  const hasHole = written !== undefined && /\b_\b/.test(cx.textOf(written));
  let type = written && !hasHole ? typed(walkType(cx, written)) : undefined;
  const value = initial ? walkExpression(cx, initial, type && (() => type ?? UNKNOWN)) : NOTHING;
  if (hasHole) {
    const hole = holeFor(cx, written, value);
    type = cx.with({ hole }, () => typed(walkType(cx, written)));
  }
  walkExpression(cx, fieldOf(node, 'alternative'));
  bindPattern(cx, fieldOf(node, 'pattern'), type ?? value);
}

/** In a list such as `Vec<_>`, the `_` is what `source` yields. */
export function holeFor(cx: Context, type: SyntaxNode, source: Expression): Expression {
  const isList = /^(?:::)?<?[\w:]+<_>>?$/.test(cx.textOf(type));
  return isList ? operation('typeOf', member(source, ITEM)) : UNKNOWN;
}

/** A long chain of `else if` is as deep as it is long. */
export function walkIf(cx: Context, first: SyntaxNode, expected: Expected): Expression {
  const branches: Expression[] = [];
  let node: SyntaxNode | undefined = first;
  for (; node?.type === 'if_expression'; node = fieldOf(node, 'alternative')?.children[0]) {
    const [condition, consequence] = [fieldOf(node, 'condition'), fieldOf(node, 'consequence')];
    cx.inScope(() => {
      walkExpression(cx, condition);
      branches.push(walkExpression(cx, consequence, expected));
    });
  }
  return node ? oneOf([...branches, walkExpression(cx, node, expected)]) : NOTHING;
}

export function walkMatch(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const subject = walkExpression(cx, fieldOf(node, 'value'));
  const arms = fieldOf(node, 'body')?.children ?? [];
  return oneOf(
    arms.map((arm) =>
      cx.inScope(() => {
        for (const part of fieldOf(arm, 'pattern')?.children ?? []) {
          if (part.field === 'condition') walkExpression(cx, part);
          else bindPattern(cx, part, subject);
        }
        return walkExpression(cx, fieldOf(arm, 'value'), expected);
      }),
    ),
  );
}

export function walkLoop(cx: Context, node: SyntaxNode): Expression {
  cx.inScope(() => {
    const items = fieldOf(node, 'value');
    if (items) bindPattern(cx, fieldOf(node, 'pattern'), member(walkExpression(cx, items), ITEM));
    walkExpression(cx, fieldOf(node, 'condition'));
    walkExpression(cx, fieldOf(node, 'body'));
  });
  return node.type === 'loop_expression' ? UNKNOWN : NOTHING;
}

export function walkResult(cx: Context, node: SyntaxNode | undefined): void {
  const { result } = cx.at;
  const value = node && walkExpression(cx, node, result?.expected);
  if (value && result?.closure) result.closure.values = [oneOf([...result.closure.values, value])];
}

/** A variable that starts without a value, or as `None`, has the type of what is assigned to it. */
export function noteAssignment(target: Expression, value: Expression): void {
  const variable = target.op === 'declared' ? target.declaration : undefined;
  if (variable?.kind === 'variable' && variable.values.length === 1 && variable.values[0] === NOTHING)
    addValue(variable, value);
}
