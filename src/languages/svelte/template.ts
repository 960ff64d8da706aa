/** The tags, blocks and directives of Svelte's markup. */
import type { Expression } from '../../facts/expression.js';
import { declared, draft, member, operation, UNKNOWN } from '../common/build.js';
import type { FlowState } from '../common/flow.js';
import { topLevelOf } from '../typescript/components/code-spans.js';
import type { Component } from '../typescript/components/component.js';
import type { Fragments } from '../typescript/components/fragments.js';
import { attributeOf, type Attribute, type Element, type Span } from '../typescript/components/markup.js';
import type { Context } from '../typescript/extract/context.js';
import { declareSignature, signatureText } from '../typescript/extract/functions.js';
import { walkSite } from '../typescript/extract/sites.js';
import { walkStatements } from '../typescript/extract/statements.js';

/** What a block leaves to its further branches. */
interface Chain {
  otherwise?: FlowState;
  awaited?: Expression;
}

const DIRECTIVE = /^(on|bind|use|transition|in|out|animate|class|style|let):([^|]*)/;
const COMPONENT_TAG = /^\p{Lu}[^:-]*$|^[^:-]+\./u;

export class Template {
  readonly #cx: Context;
  readonly #code: Fragments;

  constructor(private readonly component: Component) {
    this.#cx = component.cx;
    this.#code = component.fragments;
  }

  /** `instance` is that of the component whose children these are. */
  walkAll(elements: readonly Element[], instance?: Expression): void {
    const [cx, code] = [this.#cx, this.#code];
    const before = cx.flow.state;
    const chain: Chain = {};
    for (const element of elements) {
      const { name, content } = element;
      cx.flow.state = (name === ':else' ? chain.otherwise : undefined) ?? before;
      if (name === '@const') walkStatements(cx, code.statementsOf(content, 'const '));
      else if (name === '{' || name.startsWith('@')) code.walk(content);
      else if (name === '#snippet') this.#walkSnippet(element, instance);
      else {
        cx.inScope('block', () => {
          if (!/^[#:]/.test(name)) return this.#walkElement(element);
          this.#walkBlockHead(element, chain);
          this.walkAll(element.children);
        });
      }
    }
    cx.flow.state = before;
  }

  /** Divides the code at the last match outside its brackets and strings. */
  #split(span: Span, separator: RegExp): [before: Span, after: Span | undefined] {
    const found = [...topLevelOf(this.#code.textOf(span)).matchAll(separator)].at(-1);
    if (!found) return [span, undefined];
    const at = span.start + found.index;
    return [
      { start: span.start, end: at },
      { start: at + found[0].length, end: span.end },
    ];
  }

  #walkBlockHead({ name, content }: Element, chain: Chain): void {
    const code = this.#code;
    chain.otherwise = undefined;
    if (name === '#if') chain.otherwise = code.assume(content);
    else if (name === ':else') chain.otherwise = code.assume(this.#split(content, /^\s*if\b/g)[1]);
    else if (name === '#each') this.#walkLoopHead(content);
    else if (name === '#await') {
      const [rest, failure] = this.#split(content, /\scatch\b/g);
      const [promise, result] = this.#split(rest, /\sthen\b/g);
      chain.awaited = operation('await', code.walk(promise));
      if (result) code.bind(result, [chain.awaited]);
      if (failure) code.bind(failure);
    } else if (name === ':then') code.bind(content, [chain.awaited ?? UNKNOWN]);
    else if (name === ':catch') code.bind(content);
    else code.walk(content);
  }

  #walkLoopHead(content: Span): void {
    const code = this.#code;
    const [list, rest] = this.#split(content, /\sas\s/g);
    if (!rest) {
      const [counted, index] = this.#split(content, /,/g);
      code.walk(counted);
      if (index) code.bind(index);
      return;
    }
    const [patterns, key] = this.#split(rest, /(?=\(_*\)\s*$)/g);
    code.bind(patterns, [operation('iterate', code.walk(list))]);
    code.walk(key);
  }

  /** A snippet is a function, and directly inside a component's tag it is also a prop. */
  #walkSnippet({ content, start, end, children }: Element, instance: Expression | undefined): void {
    const cx = this.#cx;
    const node = this.#code.functionOf(content, 'function ', '{}');
    if (!node?.id) return cx.inScope('block', () => this.walkAll(children));
    const { name, start: at } = node.id;
    const snippet = cx.scope.declare(draft('function', name));
    const signature = signatureText(cx, name, { ...node, body: null, end: content.end });
    const visibility = cx.scope === cx.moduleScope ? 'internal' : 'local';
    const symbol = cx.addSymbol({ name, kind: 'function', visibility, at, start, end, signature }, snippet);
    if (instance) cx.addSite('initialize', (snippet.context = member(instance, name)), name, at);
    cx.facts.within(symbol, () =>
      cx.inScope('function', () => {
        declareSignature(cx, node, snippet, []);
        this.walkAll(children);
      }),
    );
  }

  #walkElement(element: Element): void {
    const { name, attributes, children } = element;
    if (name === 'script' || name === 'style') return;
    const selector = name === 'svelte:component' ? attributeOf(element, 'this') : undefined;
    const instance = selector
      ? this.#code.instantiate(this.#code.expressionOf(selector.code[0]))
      : this.#walkTag(element);
    const bindSlotProps = (): void => {
      for (const { name: written, start, code } of attributes)
        if (written.startsWith('let:')) this.#code.bind(code[0] ?? { start: start + 4, end: start + written.length });
    };
    // What an element takes from the slot that it fills, its own attributes can use.
    const fillsSlot = !instance || attributeOf(element, 'slot') !== undefined;
    if (fillsSlot) bindSlotProps();
    for (const attribute of attributes) if (attribute !== selector) this.#walkAttribute(attribute, instance);
    this.#cx.inScope('block', () => {
      if (!fillsSlot) bindSlotProps();
      this.walkAll(children, instance);
    });
  }

  #walkTag({ name, start }: Element): Expression | undefined {
    if (name !== 'svelte:self')
      return COMPONENT_TAG.test(name) ? this.#code.instantiatePath(name, start + 1) : undefined;
    this.#cx.addSite('call', declared(this.component.declaration), name, start + 1);
    return this.component.self;
  }

  #walkAttribute(attribute: Attribute, instance: Expression | undefined): void {
    const { name: written, start, code: parts } = attribute;
    const code = this.#code;
    const [, directive, argument = ''] = DIRECTIVE.exec(written) ?? [];
    if (directive !== undefined) return this.#walkDirective(directive, argument, attribute, instance);
    const [only] = parts;
    if (written !== '' || !only) return this.#walkProp(written, start, parts, instance);
    const [, rest] = this.#split(only, /^\s*(?:\.\.\.|@attach\b)/g);
    if (!rest) return this.#walkProp(code.textOf(only).trim(), only.start, parts, instance);
    const attached = code.textOf(only).includes('@attach') ? code.expressionOf(rest) : undefined;
    if (attached) code.walkHandler(attached);
    else code.walk(rest);
  }

  #walkProp(name: string, at: number, parts: readonly Span[], instance: Expression | undefined): void {
    const code = this.#code;
    code.pass(instance, { name, written: name, at }, (expected) => {
      const values = parts.map((part) => {
        const handler = /^on(?:[A-Z]|[a-z]{3})/.test(name) ? code.expressionOf(part) : undefined;
        return handler ? code.walkHandler(handler, expected) : code.walk(part, expected);
      });
      return values[0] ?? UNKNOWN;
    });
  }

  #walkDirective(directive: string, name: string, attribute: Attribute, instance: Expression | undefined): void {
    const [cx, code] = [this.#cx, this.#code];
    const at = attribute.start + directive.length + 1;
    const named = { start: at, end: at + name.length };
    const [first] = attribute.code;
    if (directive === 'on') {
      const handler = code.expressionOf(first);
      if (handler) code.walkHandler(handler);
    } else if (directive === 'bind') {
      const target = code.expressionOf(first ?? named);
      if (target) code.pass(instance, { name, written: name, at }, () => walkSite(cx, target, 'write'));
    } else if (directive === 'class' || directive === 'style') {
      if (!attribute.value && !name.includes('-')) code.walk(named);
      for (const part of attribute.code) code.walk(part);
    } else if (directive !== 'let') {
      // An action, a transition or an animation is a function that Svelte calls with the element.
      const callee = code.expressionOf(named);
      if (callee) walkSite(cx, callee, 'call');
      code.walk(first);
    }
  }
}
