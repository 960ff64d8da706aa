/** The tags, directives and interpolations of a Vue template. */
import { Flag } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import type { SiteKind } from '../../facts/file-facts.js';
import { declared, draft, member, named, operation, specialized, typed, UNKNOWN } from '../common/build.js';
import type { FlowState } from '../common/flow.js';
import { either } from '../common/namespaces.js';
import { topLevelOf } from '../typescript/components/code-spans.js';
import type { Component } from '../typescript/components/component.js';
import type { Fragments } from '../typescript/components/fragments.js';
import { attributeOf, type Attribute, type Element, type Span } from '../typescript/components/markup.js';
import { camelCase, pascalCase } from '../typescript/components/names.js';
import type { Context } from '../typescript/extract/context.js';
import { walkSite } from '../typescript/extract/sites.js';
import { walkStatements } from '../typescript/extract/statements.js';
import { autoImportsOf, globalComponent, isNativeTag, TEMPLATE_GLOBAL } from './names.js';
import type { Options } from './options.js';

const DIRECTIVE = /^(?:v-([\w-]+):?|([:.@#]))(\[.*\]|[^.]*)/;
const SHORTHANDS: Readonly<Record<string, string>> = { ':': 'bind', '.': 'bind', '@': 'on', '#': 'slot' };
const WALKED_FIRST = /^(?:if|else-if|else|for|slot)$/;
const BUILT_IN = /^(?:show|html|text|once|memo|cloak)$/;

export class Template {
  readonly #cx: Context;
  readonly #code: Fragments;
  readonly #unwrapped = new Map<Expression, Expression>();

  constructor(
    private readonly component: Component,
    private readonly options: Options,
    private readonly hasSetup: boolean,
  ) {
    this.#cx = component.cx;
    this.#code = component.fragments;
    this.#cx.walkOwnName = ({ name, start }, kind) => this.#walkName(name, start, kind);
  }

  walkAll(elements: readonly Element[]): void {
    const cx = this.#cx;
    const before = cx.flow.state;
    let otherwise: FlowState;
    for (const element of elements) {
      const isBranch = attributeOf(element, 'v-else-if') ?? attributeOf(element, 'v-else');
      cx.flow.state = (isBranch && otherwise) ?? before;
      if (element.name === '{') this.#code.walk(element.content);
      else if (!attributeOf(element, 'v-pre')) otherwise = cx.inScope('block', () => this.#walkElement(element));
    }
    cx.flow.state = before;
  }

  /** A script without `setup` shows its template nothing but the instance. */
  #setupName(name: string): Expression | undefined {
    return this.hasSetup && this.#cx.moduleScope.own(name) ? this.#cx.valueName(name) : undefined;
  }

  #isLocal(name: string): boolean {
    const holder = this.#cx.scope.holderOf(name);
    return holder !== undefined && holder !== this.#cx.moduleScope;
  }

  #walkName(name: string, at: number, kind: SiteKind): Expression | undefined {
    const cx = this.#cx;
    const own = this.#setupName(name);
    if (this.#isLocal(name) || (!own && TEMPLATE_GLOBAL.test(name))) return undefined;
    const meant = own ?? either(member(this.component.self, name), ...autoImportsOf(name));
    cx.addSite(kind, meant, name, at);
    const declaration = own && cx.moduleScope.own(name);
    const isData = declaration?.kind === 'variable' && !(declaration.flags & Flag.HoldsDefinition);
    if (!isData && (declaration?.kind !== 'alias' || kind !== 'read')) return meant;
    let value = this.#unwrapped.get(meant);
    if (!value) {
      value = typed(specialized(named('global', 'vue$UnwrapRef'), [operation('typeOf', meant)]));
      this.#unwrapped.set(meant, value);
    }
    return value;
  }

  /** Returns the state in which the element's condition does not hold. */
  #walkElement(element: Element): FlowState {
    const valueOf = (name: string): Span | undefined => attributeOf(element, name)?.value;
    const otherwise = this.#code.assume(valueOf('v-if') ?? valueOf('v-else-if'));
    const loop = valueOf('v-for');
    if (loop) this.#walkLoop(loop);
    // Vue 2's slot scope covers the element that it is written on.
    const oldScope = valueOf('slot-scope');
    if (oldScope) this.#code.bind(oldScope);
    const selector = /^[cC]omponent$/.test(element.name)
      ? (attributeOf(element, ':is') ?? attributeOf(element, 'v-bind:is') ?? attributeOf(element, 'is'))
      : undefined;
    const instance = selector ? this.#walkSelector(selector) : this.#walkTag(element.name, element.start + 1);
    for (const attribute of element.attributes) if (attribute !== selector) this.#walkAttribute(attribute, instance);
    this.#cx.inScope('block', () => {
      const slot = element.attributes.find(({ name }) => /^(?:#|v-slot\b)/.test(name))?.value;
      if (slot) this.#code.bind(slot);
      this.walkAll(element.children);
    });
    return otherwise;
  }

  #walkLoop(span: Span): void {
    const code = this.#code;
    const keyword = /(?<=[\s)\]}])(?:in|of)\s/.exec(topLevelOf(code.textOf(span)));
    if (!keyword) return void code.errorOffsets.push(span.start);
    const split = span.start + keyword.index;
    const source = code.walk({ start: split + keyword[0].length, end: span.end });
    const patterns = code.textOf({ start: span.start, end: split });
    const inner = /^\s*\(/.test(patterns)
      ? { start: span.start + patterns.indexOf('(') + 1, end: span.start + patterns.lastIndexOf(')') }
      : { start: span.start, end: split };
    // A loop over an object takes its values.
    const element = [operation('iterate', source), operation('index', source, [UNKNOWN])];
    code.bind(inner, [operation('firstKnown', undefined, element)]);
  }

  #walkSelector({ name, value }: Attribute): Expression | undefined {
    if (name !== 'is') return this.#code.instantiate(this.#code.expressionOf(value));
    return value && this.#walkTag(this.#code.textOf(value), value.start);
  }

  #walkTag(tag: string, at: number): Expression | undefined {
    if (isNativeTag(tag)) return undefined;
    if (tag.includes('.')) return this.#code.instantiatePath(tag, at);
    const name = pascalCase(tag);
    const { declaration } = this.component;
    // A value that is no component may have the tag's name in another case: `<icon>` beside `const icon`.
    const isImported = (each: string): boolean => this.#cx.moduleScope.own(each)?.kind === 'alias';
    const spellings = [tag, camelCase(tag), name];
    const meant =
      [...spellings.filter(isImported), ...spellings].map((each) => this.#setupName(each)).find(Boolean) ??
      this.options.components.get(name) ??
      (name === declaration.name ? declared(declaration) : globalComponent(name));
    this.#cx.addSite('call', meant, tag, at);
    return operation('instanceOf', meant);
  }

  #walkAttribute({ name: written, start, value }: Attribute, instance: Expression | undefined): void {
    const [cx, code] = [this.#cx, this.#code];
    const [whole = '', long, short = '', argument = ''] = DIRECTIVE.exec(written) ?? [];
    const directive = long ?? SHORTHANDS[short];
    if (directive === undefined) {
      const target = written === 'ref' && value ? code.textOf(value) : '';
      if (value && this.#setupName(target)) this.#walkName(target, value.start, 'write');
      else code.pass(instance, { name: camelCase(written), written, at: start }, () => UNKNOWN);
      return;
    }
    const at = start + whole.length - argument.length;
    const isDynamic = argument.startsWith('[');
    if (isDynamic) code.walk({ start: at + 1, end: at + argument.length - 1 });
    const prop = { name: camelCase(argument), written: argument, at };
    const receiver = isDynamic || argument === '' ? undefined : instance;
    if (directive === 'bind') {
      // `:title` alone binds the name to itself.
      const shorthand = (): Expression => this.#walkShorthand(prop.name, at);
      code.pass(receiver, prop, (expected) => (value || isDynamic ? code.walk(value, expected) : shorthand()));
    } else if (directive === 'on') {
      if (value) cx.flow.inFunction(true, () => cx.inScope('function', () => this.#walkListener(value, argument)));
    } else if (directive === 'model') {
      const target = code.expressionOf(value);
      if (target) code.pass(receiver, prop, () => walkSite(cx, target, 'write'));
    } else if (!WALKED_FIRST.test(directive)) {
      if (!BUILT_IN.test(directive)) this.#walkCustomDirective(pascalCase(directive), `v-${directive}`, start);
      code.walk(value);
    }
  }

  #walkShorthand(name: string, at: number): Expression {
    return (name === '' ? undefined : this.#walkName(name, at, 'read')) ?? UNKNOWN;
  }

  #walkListener(value: Span, event: string): void {
    const code = this.#code;
    if (event === '') return void code.walk(value);
    this.#cx.scope.declare(draft('variable', '$event'));
    const node = code.tryExpression(value);
    if (node) code.walkHandler(node);
    else walkStatements(this.#cx, code.statementsOf(value));
  }

  #walkCustomDirective(name: string, written: string, at: number): void {
    const meant = this.#setupName(`v${name}`) ?? this.options.directives.get(name);
    if (meant) this.#cx.addSite('callIfFunction', meant, written, at);
  }
}
