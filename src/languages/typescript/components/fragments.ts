/** The pieces of code in markup, each parsed by itself so that an error costs only that piece. */
import type { Function as FunctionNode, Node } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { member, operation, typed, UNKNOWN } from '../../common/build.js';
import type { FlowState } from '../../common/flow.js';
import { walkAnnotation } from '../extract/annotations.js';
import { walkCondition } from '../extract/conditions.js';
import type { Context } from '../extract/context.js';
import { walkExpression } from '../extract/expressions.js';
import { isNestedTooDeeply } from '../extract/parsing/nesting.js';
import { parse } from '../extract/parsing/parse.js';
import { bindPattern } from '../extract/patterns.js';
import { walkSite } from '../extract/sites.js';
import { dottedPath } from '../extract/syntax.js';
import type { Span } from './markup.js';

const PLAIN_NAME = /^(?!(?:true|false|null|this)$)[A-Za-z_$][\w$]*$/;
const ENTITIES: Readonly<Record<string, string>> = { 'amp;&amp': '&&', amp: '&', lt: '<', gt: '>', quot: '"' };

export function identifierAt(name: string, start: number): Node {
  return { type: 'Identifier', name, start, end: start + name.length };
}

function shift(root: object, distance: number): void {
  const reached = new Set<object>([root]);
  for (const each of reached) {
    const node = each as { start?: unknown; end?: unknown };
    if (typeof node.start === 'number' && typeof node.end === 'number')
      [node.start, node.end] = [node.start + distance, node.end + distance];
    for (const child of Object.values(each) as unknown[]) if (typeof child === 'object' && child) reached.add(child);
  }
}

export class Fragments {
  readonly errorOffsets: number[] = [];

  constructor(private readonly cx: Context) {}

  textOf({ start, end }: Span): string {
    return this.cx.text.slice(start, end);
  }

  /** Parses the code between `before` and `after`. The nodes have the offsets of the file. */
  #parse(span: Span, before: string, after: string): Node[] | undefined {
    const code = this.textOf(span).replace(/&(amp;&amp|amp|lt|gt|quot);/g, (written, name: string) =>
      (ENTITIES[name] ?? '').padStart(written.length),
    );
    if (isNestedTooDeeply(code)) return undefined;
    const { program, errorOffsets } = parse(`${before}${code}\n${after}`, 'ts', 'module');
    if (errorOffsets.length > 0) return undefined;
    shift(program.body, span.start - before.length);
    return program.body;
  }

  statementsOf(span: Span, before = '', after = ''): Node[] {
    const statements = this.#parse(span, before, after);
    if (!statements) this.errorOffsets.push(span.start);
    return statements ?? [];
  }

  functionOf(span: Span, before: string, after: string): FunctionNode | undefined {
    const [node] = this.statementsOf(span, before, after);
    return node?.type === 'FunctionDeclaration' ? node : undefined;
  }

  /** Undefined for what is not one expression, which may be an error or not. */
  tryExpression(span: Span): Node | undefined {
    const written = this.textOf(span);
    const name = written.trim();
    if (PLAIN_NAME.test(name)) return identifierAt(name, span.start + written.indexOf(name));
    const [node] = this.#parse(span, '(', ')') ?? [];
    const whole = node?.type === 'ExpressionStatement' ? node.expression : undefined;
    return whole?.type === 'ParenthesizedExpression' ? whole.expression : whole;
  }

  expressionOf(span: Span | undefined): Node | undefined {
    if (!span || this.textOf(span).trim() === '') return undefined;
    const node = this.tryExpression(span);
    if (!node) this.errorOffsets.push(span.start);
    return node;
  }

  walk(span: Span | undefined, expected?: Expression): Expression {
    const node = this.expressionOf(span);
    return node ? walkExpression(this.cx, node, expected) : UNKNOWN;
  }

  /** A function that is named as a handler is called by its event. */
  walkHandler(node: Node, expected?: Expression): Expression {
    return dottedPath(node) ? walkSite(this.cx, node, 'callIfFunction') : walkExpression(this.cx, node, expected);
  }

  /** Goes on where the condition holds, and returns the state in which it does not. */
  assume(span: Span | undefined): FlowState {
    const { flow } = this.cx;
    const node = this.expressionOf(span);
    const { whenTrue, whenFalse } = node ? walkCondition(this.cx, node) : flow.unsplit();
    flow.state = whenTrue;
    return whenFalse;
  }

  /** Declares a list of patterns in the current scope. Those past `values` are of unknown type. */
  bind(span: Span, values: readonly Expression[] = []): void {
    const { cx } = this;
    for (const [position, pattern] of (this.functionOf(span, 'function f(', '){}')?.params ?? []).entries()) {
      const annotation = 'typeAnnotation' in pattern ? walkAnnotation(cx, pattern.typeAnnotation) : undefined;
      const value = annotation ? typed(annotation) : (values[position] ?? UNKNOWN);
      bindPattern(cx, pattern, value, { scope: cx.scope, flags: Flag.Constant });
    }
  }

  /** Walks what names a component, and returns the instance that its tag makes. */
  instantiate(node: Node | undefined): Expression {
    if (node?.type === 'ConditionalExpression') {
      walkExpression(this.cx, node.test);
      return operation('union', undefined, [this.instantiate(node.consequent), this.instantiate(node.alternate)]);
    }
    return node ? operation('instanceOf', walkSite(this.cx, node, 'callIfFunction')) : UNKNOWN;
  }

  /** A tag that is a name in scope, or a path from one such as `Menu.Item`. */
  instantiatePath(path: string, start: number): Expression {
    const [first = '', ...rest] = path.split('.');
    let node = identifierAt(first, start);
    for (const name of rest) {
      const property = identifierAt(name, node.end + 1);
      const access = { object: node, property, computed: false, optional: false, start, end: property.end };
      node = { type: 'MemberExpression', ...access } as Node;
    }
    return operation('instanceOf', walkSite(this.cx, node, 'call'));
  }

  /** Sets a prop of the instance, if the tag makes one. `walk` is given the type that the prop expects. */
  pass(
    instance: Expression | undefined,
    prop: { readonly name: string; readonly written: string; readonly at: number },
    walk: (expected?: Expression) => Expression,
  ): void {
    const slot = instance && member(instance, prop.name);
    if (slot) this.cx.addSite('initialize', slot, prop.written, prop.at);
    const value = walk(slot);
    if (slot) this.cx.facts.addFlow(value, () => slot, prop.at);
  }
}
