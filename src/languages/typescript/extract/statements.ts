/** Statements, and the control flow between them. */
import type { ForInStatement, ForOfStatement, IfStatement, Node, SwitchStatement, TryStatement } from 'oxc-parser';
import { SpecialName } from '../../../facts/declaration.js';
import { operation, UNKNOWN } from '../../common/build.js';
import type { FlowState } from '../../common/flow.js';
import { assignTo, exportValue } from './assignments.js';
import { splitOnEquality, splitOnGuard, walkCondition } from './conditions.js';
import { STRING } from './constants.js';
import type { Context } from './context.js';
import { walkDeclaration, walkVariables } from './declarations.js';
import { walkExpression } from './expressions.js';
import { walkReturned } from './functions.js';
import { walkDefaultExport, walkImport, walkNamedExport, walkWildcardExport } from './imports.js';
import { bindPattern, destructure } from './patterns.js';
import { dottedPath } from './syntax.js';

export function walkStatements(cx: Context, statements: readonly Node[]): void {
  for (const statement of statements) walkStatement(cx, statement);
}

function walkStatement(cx: Context, node: Node): void {
  const { flow } = cx;
  switch (node.type) {
    case 'ExpressionStatement':
      return walkExpressionStatement(cx, node.expression);
    case 'BlockStatement':
      return cx.inScope('block', () => walkStatements(cx, node.body));
    case 'IfStatement':
      return walkIf(cx, node);
    case 'ReturnStatement':
      if (node.argument) walkReturned(cx, node.argument);
      flow.state = undefined;
      return;
    case 'ThrowStatement':
      walkExpression(cx, node.argument);
      flow.state = undefined;
      return;
    case 'BreakStatement':
    case 'ContinueStatement':
      return flow.exit();
    case 'ForStatement':
      return cx.inScope('block', () => {
        if (node.init?.type === 'VariableDeclaration') walkStatement(cx, node.init);
        else if (node.init) walkExpression(cx, node.init);
        walkLoop(cx, node.test, node.body, node.update);
      });
    case 'WhileStatement':
      return walkLoop(cx, node.test, node.body);
    case 'DoWhileStatement':
      return walkLoop(cx, null, node.body, node.test);
    case 'ForInStatement':
    case 'ForOfStatement':
      return cx.inScope('block', () => walkForEach(cx, node));
    case 'SwitchStatement':
      return cx.inScope('block', () => walkSwitch(cx, node));
    case 'TryStatement':
      return walkTry(cx, node);
    case 'LabeledStatement': {
      const exits = flow.collectExits(() => walkStatement(cx, node.body));
      flow.state = flow.join([flow.state, ...exits]);
      return;
    }
    case 'WithStatement':
      walkExpression(cx, node.object);
      return walkStatement(cx, node.body);
    case 'ImportDeclaration':
      return walkImport(cx, node);
    case 'ExportNamedDeclaration':
      return walkNamedExport(cx, node);
    case 'ExportAllDeclaration':
      return walkWildcardExport(cx, node);
    case 'ExportDefaultDeclaration':
      return walkDefaultExport(cx, node);
    case 'TSExportAssignment':
      exportValue(cx, SpecialName.moduleValue, node.expression, node, node.start);
      return;
    default:
      walkDeclaration(cx, node, { start: node.start, isExported: false });
  }
}

/** Whether a call asserts is known only from its declaration, so those that are named like assertions are marked. */
function walkExpressionStatement(cx: Context, node: Node): void {
  const value = walkExpression(cx, node);
  if (node.type === 'CallExpression' && value.op === 'call' && /^assert./.test(dottedPath(node.callee)?.at(-1) ?? '')) {
    cx.flow.state = splitOnGuard(cx, node, value).whenTrue;
  }
}

function walkIf(cx: Context, first: IfStatement): void {
  const { flow } = cx;
  const ends: FlowState[] = [];
  let node: Node | null = first;
  for (; node?.type === 'IfStatement'; node = node.alternate) {
    const { whenTrue, whenFalse } = walkCondition(cx, node.test);
    flow.state = whenTrue;
    walkStatement(cx, node.consequent);
    ends.push(flow.state);
    flow.state = whenFalse;
  }
  if (node) walkStatement(cx, node);
  flow.state = flow.join([...ends, flow.state]);
}

function walkLoop(cx: Context, test: Node | null, body: Node, update?: Node | null): void {
  const { flow } = cx;
  const { whenTrue, whenFalse } = test ? walkCondition(cx, test) : flow.unsplit();
  flow.state = whenTrue;
  const exits = flow.collectExits(() => walkStatement(cx, body));
  if (update) walkExpression(cx, update);
  flow.state = flow.join([whenFalse, flow.state, ...exits]);
}

function walkForEach(cx: Context, node: ForInStatement | ForOfStatement): void {
  const collection = walkExpression(cx, node.right);
  const element =
    node.type === 'ForInStatement' ? STRING : operation(node.await ? 'iterateAsync' : 'iterate', collection);
  const { left } = node;
  if (left.type === 'VariableDeclaration') walkVariables(cx, left, { start: left.start, isExported: false }, element);
  else destructure(cx, left, element, (target, part) => assignTo(cx, target, part));
  walkLoop(cx, null, node.body);
}

function walkSwitch(cx: Context, { discriminant, cases }: SwitchStatement): void {
  const { flow } = cx;
  walkExpression(cx, discriminant);
  const before = flow.state;
  const tests = cases.flatMap(({ test }) => test ?? []);
  for (const test of tests) walkExpression(cx, test);
  const unmatched = splitOnEquality(cx, discriminant, tests).whenFalse;
  let fallingThrough: FlowState;
  const exits = flow.collectExits(() => {
    let labels: (Node | null)[] = [];
    for (const { test, consequent } of cases) {
      labels.push(test);
      if (consequent.length === 0) continue;
      const options = labels.filter((label) => label !== null);
      flow.state = before;
      const entered = options.length < labels.length ? unmatched : splitOnEquality(cx, discriminant, options).whenTrue;
      flow.state = flow.join([entered, fallingThrough], true);
      walkStatements(cx, consequent);
      [fallingThrough, labels] = [flow.state, []];
    }
  });
  flow.state = flow.join([...exits, fallingThrough, tests.length === cases.length ? unmatched : undefined]);
}

function walkTry(cx: Context, { block, handler, finalizer }: TryStatement): void {
  const { flow } = cx;
  const before = flow.state;
  const ends = [flow.from(before, () => walkStatement(cx, block))];
  if (handler) {
    flow.state = flow.join([before, ...ends]);
    cx.inScope('block', () => {
      if (handler.param) bindPattern(cx, handler.param, UNKNOWN, { scope: cx.scope, flags: 0 });
      walkStatement(cx, handler.body);
    });
    ends.push(flow.state);
  }
  const after = flow.join(ends);
  flow.state = after ?? before;
  if (finalizer) walkStatement(cx, finalizer);
  if (!after) flow.state = undefined;
}
