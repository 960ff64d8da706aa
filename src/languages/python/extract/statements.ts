/** Statements, and the control flow between them. */
import type { Expression } from '../../../facts/expression.js';
import { member, NOTHING, operation, union, UNKNOWN } from '../../common/build.js';
import type { FlowState } from '../../common/flow.js';
import { Scope } from '../../common/scope.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { assignTo, walkAssignment, walkAugmentedAssignment, walkTypeAlias } from './bindings.js';
import { walkClass } from './classes.js';
import { walkCondition } from './conditions.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkFunction } from './functions.js';
import { readPublicNames, walkImport } from './imports.js';
import { walkMatch } from './match.js';

/** The body of a module, class or function has depth 0. */
export function walkBlock(cx: Context, block: SyntaxNode | undefined, depth = cx.blockDepth + 1): void {
  const outer = cx.blockDepth;
  cx.blockDepth = depth;
  for (const statement of block?.children ?? []) walkStatement(cx, statement);
  cx.blockDepth = outer;
}

function walkStatement(cx: Context, node: SyntaxNode, decorators: readonly SyntaxNode[] = []): void {
  const { flow } = cx;
  const [first] = node.children;
  switch (node.type) {
    case 'expression_statement':
      for (const expression of node.children) walkSimple(cx, expression);
      return;
    case 'function_definition':
      return walkFunction(cx, node, decorators);
    case 'class_definition':
      return walkClass(cx, node, decorators);
    case 'decorated_definition':
      return walkStatement(cx, node.children.at(-1) ?? node, node.children.slice(0, -1));
    case 'return_statement':
      cx.frame?.returned.push(first ? walkExpression(cx, first) : NOTHING);
      flow.state = undefined;
      return;
    case 'raise_statement':
      walkExpression(cx, node);
      flow.state = undefined;
      return;
    case 'break_statement':
    case 'continue_statement':
      return flow.exit();
    case 'assert_statement': {
      const { whenTrue } = walkCondition(cx, first);
      walkExpression(cx, node.children[1]);
      flow.state = whenTrue;
      return;
    }
    case 'if_statement':
      return walkIf(cx, node);
    case 'for_statement':
    case 'while_statement':
      return walkLoop(cx, node);
    case 'try_statement':
      return walkTry(cx, node);
    case 'with_statement':
      return walkWith(cx, node);
    case 'match_statement':
      return walkMatch(cx, node);
    case 'import_statement':
    case 'import_from_statement':
      return walkImport(cx, node);
    case 'global_statement':
    case 'nonlocal_statement':
      for (const child of node.children) {
        const name = cx.textOf(child);
        if (node.type === 'global_statement')
          cx.facts.addSite('write', cx.moduleScope.reference(name), name, child.start);
        const scope = node.type === 'global_statement' ? cx.moduleScope : cx.scope.parent?.holderOf(name);
        if (scope) cx.frame?.redirected.set(name, scope);
      }
      return;
    case 'type_alias_statement':
      return walkTypeAlias(cx, node, new Scope('block', cx.closureScope));
    case 'block':
    case 'ERROR':
      return walkBlock(cx, node);
    case 'future_import_statement':
      return;
    default:
      walkExpression(cx, node);
  }
}

function walkSimple(cx: Context, node: SyntaxNode): void {
  readPublicNames(cx, node);
  if (node.type === 'assignment') walkAssignment(cx, node);
  else if (node.type === 'augmented_assignment') walkAugmentedAssignment(cx, node);
  else walkExpression(cx, node);
}

function walkIf(cx: Context, node: SyntaxNode): void {
  const { flow } = cx;
  const ends: FlowState[] = [];
  for (const clause of [node, ...node.children.filter(({ field }) => field === 'alternative')]) {
    const condition = fieldOf(clause, 'condition');
    const { whenTrue, whenFalse } = condition
      ? walkCondition(cx, condition)
      : { whenTrue: flow.state, whenFalse: undefined };
    ends.push(flow.from(whenTrue, () => walkBlock(cx, childOfType(clause, 'block'))));
    flow.state = whenFalse;
  }
  flow.state = flow.join([...ends, flow.state]);
}

function walkLoop(cx: Context, node: SyntaxNode): void {
  const { flow } = cx;
  const [target, condition] = [fieldOf(node, 'left'), fieldOf(node, 'condition')];
  const collection = target && walkExpression(cx, fieldOf(node, 'right'));
  const { whenTrue, whenFalse } = condition ? walkCondition(cx, condition) : flow.unsplit();
  flow.state = whenTrue;
  if (target)
    assignTo(cx, target, operation(isAsync(cx, node) ? 'iterateAsync' : 'iterate', collection), { statement: node });
  const exits = flow.inLoop(() => walkBlock(cx, fieldOf(node, 'body')));
  flow.state = flow.join([whenFalse, flow.state]);
  const otherwise = fieldOf(node, 'alternative');
  if (otherwise) walkBlock(cx, fieldOf(otherwise, 'body'));
  flow.state = flow.join([flow.state, ...exits]);
}

function isAsync(cx: Context, node: SyntaxNode): boolean {
  return cx.text.startsWith('async', node.start);
}

function walkTry(cx: Context, node: SyntaxNode): void {
  const { flow } = cx;
  const before = flow.state;
  let succeeded = flow.from(before, () => walkBlock(cx, fieldOf(node, 'body')));
  const interrupted = flow.join([before, succeeded]);
  const handled: FlowState[] = [];
  for (const clause of node.children) {
    const walkClause = (): void => walkBlock(cx, childOfType(clause, 'block'));
    if (clause.type === 'else_clause') succeeded = flow.from(succeeded, walkClause);
    if (clause.type !== 'except_clause') continue;
    flow.state = interrupted;
    walkCaught(cx, clause);
    const { isInHandler } = cx;
    cx.isInHandler = true;
    handled.push(flow.from(flow.state, walkClause));
    cx.isInHandler = isInHandler;
  }
  const after = flow.join([succeeded, ...handled]);
  const cleanup = childOfType(node, 'finally_clause');
  flow.state = after ?? interrupted;
  if (cleanup) walkBlock(cx, childOfType(cleanup, 'block'));
  if (!after) flow.state = undefined;
}

function walkCaught(cx: Context, clause: SyntaxNode): void {
  for (const node of clause.children.filter(({ field }) => field === 'value')) {
    const [classes, alias = fieldOf(clause, 'alias')] = node.type === 'as_pattern' ? node.children : [node];
    const caught = walkExpression(cx, classes);
    const instances: readonly Expression[] = caught.op === 'tuple' ? caught.args : [caught];
    if (alias)
      assignTo(cx, alias, union(instances.map((each) => operation('instanceOf', each))), { statement: clause });
  }
}

function walkWith(cx: Context, node: SyntaxNode): void {
  for (const item of childOfType(node, 'with_clause')?.children ?? []) {
    const value = fieldOf(item, 'value');
    const inner = value?.type === 'parenthesized_expression' ? value.children[0] : value;
    const [manager, alias] = inner?.type === 'as_pattern' ? inner.children : [inner];
    const entered = operation(
      'call',
      member(manager ? walkExpression(cx, manager) : UNKNOWN, isAsync(cx, node) ? '__aenter__' : '__enter__'),
    );
    if (alias) assignTo(cx, alias, isAsync(cx, node) ? operation('await', entered) : entered, { statement: node });
  }
  const before = cx.flow.state;
  walkBlock(cx, fieldOf(node, 'body'));
  // A context manager may swallow what its body raises.
  cx.flow.state ??= before;
}
