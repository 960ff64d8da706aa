/** Methods, blocks and their parameters. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import {
  about,
  addValue,
  builtin,
  declared,
  draft,
  NOTHING,
  setParameters,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { oneLine } from '../../common/prose.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { BLOCK } from '../names.js';
import { annotationsOf, declareTemplates, type Annotations } from './annotations.js';
import { inDetachedHolder, isHolderItself } from './classes.js';
import type { Context, Frame, Holder } from './context.js';
import { walkBody } from './control.js';
import { walkExpression } from './expressions.js';
import { declareMethod } from './symbols.js';
import { nameOf } from './syntax.js';
import { assignTo } from './variables.js';

const PARAMETER_FLAGS: Readonly<Record<string, number>> = {
  optional_parameter: Flag.Optional,
  splat_parameter: Flag.Rest,
  forward_parameter: Flag.Rest,
  keyword_parameter: Flag.KeywordOnly,
  hash_splat_parameter: Flag.KeywordOnly,
  block_parameter: Flag.KeywordOnly,
};

/** Without default values. */
function signatureOf(cx: Context, node: SyntaxNode, name: SyntaxNode): string {
  const parameters = fieldOf(node, 'parameters')?.children.map((each) => {
    const value = fieldOf(each, 'value');
    return value ? `${cx.text.slice(each.start, value.start)}…` : cx.textOf(each);
  });
  const prefix =
    node.type === 'method' && cx.frame.target?.isStatic ? 'def self.' : cx.text.slice(node.start, name.start);
  return oneLine(`${prefix}${cx.textOf(name)}${parameters?.length ? `(${parameters.join(', ')})` : ''}`);
}

export function walkMethod(cx: Context, node: SyntaxNode): void {
  const [name, object] = [fieldOf(node, 'name'), fieldOf(node, 'object')];
  if (!name) return;
  const define = (isStatic: boolean): void => {
    const [method, symbol] = declareMethod(cx, node, nameOf(cx, name), signatureOf(cx, node, name), { isStatic });
    cx.facts.within(symbol, () =>
      cx.inBody(frameOfMethod(cx, method, symbol.name), () => walkDefinition(cx, node, method)),
    );
  };
  if (!object) define(cx.frame.target?.isStatic ?? false);
  else if (isHolderItself(cx, object)) define(cx.holder !== undefined);
  else {
    walkExpression(cx, object);
    inDetachedHolder(cx, () => define(false));
  }
}

export function frameOfMethod(cx: Context, declaration: Draft, name: string): Partial<Frame> {
  const isStatic = (declaration.flags & Flag.Static) !== 0;
  const self = cx.holder?.[isStatic ? 'itself' : 'instance'] ?? cx.frame.self;
  return { self, method: { declaration, name, isStatic }, returns: [] };
}

function walkDefinition(cx: Context, node: SyntaxNode, method: Draft): void {
  declareTemplates(cx, node, method);
  const annotations = annotationsOf(cx, node);
  setParameters(method, walkParameters(cx, node, annotations.parameters));
  if (annotations.yields.length > 0) addBlockParameter(method, annotations);
  const last = walkBody(cx, fieldOf(node, 'body'));
  method.type = annotations.result;
  if (!method.type && method.name !== 'initialize()')
    for (const value of [...cx.frame.returns, last]) addValue(method, value);
}

function walkParameters(cx: Context, node: SyntaxNode, types?: ReadonlyMap<string, Expression>): Draft[] {
  return (fieldOf(node, 'parameters')?.children ?? []).flatMap((each) => {
    const name = each.type === 'identifier' ? each : fieldOf(each, 'name');
    const parameter = draft('parameter', name ? cx.textOf(name) : '', PARAMETER_FLAGS[each.type] ?? 0);
    const value = fieldOf(each, 'value');
    if (value) addValue(parameter, walkExpression(cx, value));
    if (each.type === 'splat_parameter') parameter.type = builtin('Array', UNKNOWN);
    else if (each.type === 'hash_splat_parameter') parameter.type = builtin('Hash');
    else parameter.type = types?.get(parameter.name);
    if (each.type === 'destructured_parameter') assignTo(cx, each, declared(parameter), true);
    else cx.addLocal(parameter);
    return each.field === 'locals' ? [] : parameter;
  });
}

function addBlockParameter(method: Draft, { yields, blockResult }: Pick<Annotations, 'yields' | 'blockResult'>): Draft {
  const block = draft('function', '');
  block.parameters = yields.map((type) => ({ ...draft('parameter', ''), type }));
  block.type = blockResult;
  method.parameters = [...method.parameters, { ...draft('parameter', BLOCK, Flag.KeywordOnly), type: declared(block) }];
  return block;
}

/** What a method yields is what its block receives, and it gets back whatever that block gives. */
export function addYield(cx: Context, values: readonly Expression[]): Expression {
  const method = cx.frame.method?.declaration;
  if (!method) return UNKNOWN;
  let block: Draft | undefined = method.parameters.find(({ name }) => name === BLOCK)?.type?.declaration;
  if (!block) {
    const result = draft('typeParameter', BLOCK);
    method.typeParameters = [...method.typeParameters, result];
    block = addBlockParameter(method, { yields: [], blockResult: declared(result) });
  }
  for (const [position, value] of values.entries()) {
    const parameter: Draft = block.parameters[position] ?? draft('parameter', '');
    if (position === block.parameters.length) block.parameters = [...block.parameters, parameter];
    addValue(parameter, value);
  }
  return typed(block.type ?? UNKNOWN);
}

/** A block or lambda. It may run at once or never, so what it assigns is one possibility afterwards. */
export function walkBlock(cx: Context, node: SyntaxNode, context?: Expression, frame: Partial<Frame> = {}): Draft {
  const block = draft('function', '', Flag.Literal);
  block.context = context;
  const body = node.type === 'lambda' ? fieldOf(fieldOf(node, 'body') ?? node, 'body') : fieldOf(node, 'body');
  const nexts: Expression[] = [];
  const before = cx.flow.state;
  const returns = node.type === 'lambda' || frame.returns ? { returns: nexts } : {};
  const exits = cx.inFrame({ locals: new Map(cx.frame.locals), nexts, ...frame, ...returns }, () =>
    cx.flow.inLoop(() => {
      const implicit = fieldOf(node, 'parameters') ? [] : implicitParametersOf(cx, node);
      const parameters = [
        ...implicit.map((name) => cx.addLocal(draft('parameter', name)).variable),
        ...walkParameters(cx, node),
      ];
      if (context)
        for (const [position, each] of parameters.entries()) addValue(each, about('parameter', block, position));
      setParameters(block, parameters);
      nexts.push(walkBody(cx, body));
    }),
  );
  cx.flow.state = cx.flow.join([before, cx.flow.state, ...exits]);
  for (const value of nexts) addValue(block, value);
  return block;
}

// A block that uses `it` or `_1` is short. A long one that says `it` holds examples.
const MAX_IMPLICIT_BLOCK_LENGTH = 300;

function implicitParametersOf(cx: Context, node: SyntaxNode): string[] {
  const text = node.end - node.start <= MAX_IMPLICIT_BLOCK_LENGTH ? cx.textOf(node) : '';
  return /\b_[12]\b/.test(text) ? ['_1', '_2'] : /\bit\b/.test(text) ? ['it'] : [];
}

/** A private method's parameters hold what the class itself passes. Any other has callers that are not seen here. */
export function passOwnArguments(cx: Context, { ownCalls, members }: Holder): void {
  for (const [key, { args }] of ownCalls.splice(0)) {
    const method = members.get(key);
    if (!method || cx.facts.symbolOf(method)?.visibility !== 'private') continue;
    for (const [position, argument] of args.entries()) {
      if (argument.op === 'spread') break;
      const isKeyword = argument.op === 'keyword';
      const parameter: Draft | undefined = method.parameters.find(({ name, flags }, at) =>
        isKeyword ? name === argument.name : at === position && !(flags & Flag.KeywordOnly),
      );
      if (parameter && !parameter.type && argument !== NOTHING) addValue(parameter, argument);
    }
  }
}
