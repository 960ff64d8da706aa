/** Statements, and the locals that they declare. */
import { addValue, operation, typed } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { walkDeclaration } from './declarations.js';
import { walkExpression, walkValueFor } from './expressions.js';
import { derive, shapeOf, walkParameters, walkType } from './types.js';
import { bindParts } from './variables.js';

export function walkStatement(cx: Context, node: SyntaxNode): void {
  cx.deeper(() => walkByType(cx, node));
}

function walkChildren(cx: Context, { children }: SyntaxNode): void {
  for (const child of children) walkStatement(cx, child);
}

function walkByType(cx: Context, node: SyntaxNode): void {
  switch (node.type) {
    case 'compound_statement':
    case 'for_statement':
    case 'while_statement':
    case 'switch_statement': {
      // A `using namespace` ends with its block.
      const { frame } = cx;
      cx.inScope(() => walkChildren(cx, node));
      cx.frame = frame;
      return;
    }
    case 'if_statement':
      return cx.inScope(() => walkIf(cx, node));
    case 'for_range_loop':
      return cx.inScope(() => walkRangeLoop(cx, node));
    case 'catch_clause':
      return cx.inScope(() => {
        for (const caught of walkParameters(cx, node)) cx.declare(caught);
        walkChildren(cx, fieldOf(node, 'body') ?? node);
      });
    case 'return_statement':
      return walkReturn(cx, node.children[0]);
    case 'statement_identifier':
      return void cx.nameOf(node);
    default:
      if (/_statement$|_clause$|^ERROR$/.test(node.type)) walkChildren(cx, node);
      else if (!walkDeclaration(cx, node, undefined)) walkExpression(cx, node);
  }
}

/** A chain of `else if` nests as deeply as it is long. */
function walkIf(cx: Context, first: SyntaxNode): void {
  for (let node: SyntaxNode | undefined = first; node;) {
    for (const child of node.children) if (child.field !== 'alternative') walkStatement(cx, child);
    const otherwise: SyntaxNode | undefined = fieldOf(node, 'alternative')?.children[0];
    node = otherwise?.type === 'if_statement' ? otherwise : undefined;
    if (otherwise && !node) walkStatement(cx, otherwise);
  }
}

function walkReturn(cx: Context, value: SyntaxNode | undefined): void {
  const own = cx.function;
  if (!value || !own) return;
  const result = walkValueFor(cx, value, undefined, own.type && typed(own.type));
  if (!own.type) addValue(own, result);
}

function walkRangeLoop(cx: Context, node: SyntaxNode): void {
  const [initializer, body] = [fieldOf(node, 'initializer'), fieldOf(node, 'body')];
  if (initializer) walkStatement(cx, initializer);
  const element = operation('iterate', walkExpression(cx, fieldOf(node, 'right')));
  const [{ name, steps }, base] = [shapeOf(fieldOf(node, 'declarator')), walkType(cx, fieldOf(node, 'type'))];
  if (name?.type === 'structured_binding_declarator') bindParts(cx, name, element);
  else if (name) cx.declareVariable(cx.nameOf(name), base && derive(cx, base, steps), element);
  if (body) walkStatement(cx, body);
}
