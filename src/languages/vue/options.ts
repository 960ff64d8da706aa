/** The Options API: one object whose parts become the members of `this`. */
import type { ExportDefaultDeclaration, Node, ObjectExpression, ObjectPropertyKind } from 'oxc-parser';
import { Flag } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import { addExport, declared, draft, member, named, operation, specialized, type Draft } from '../common/build.js';
import type { Component } from '../typescript/components/component.js';
import { pascalCase } from '../typescript/components/names.js';
import { NO_RECEIVER, type Context, type Receiver } from '../typescript/extract/context.js';
import { walkExpression } from '../typescript/extract/expressions.js';
import { walkDefaultExport } from '../typescript/extract/imports.js';
import { walkObject } from '../typescript/extract/objects.js';
import { walkSite } from '../typescript/extract/sites.js';
import { dottedPath, isFunctionLiteral, keyName, stringValue, unwrapped } from '../typescript/extract/syntax.js';

type Property = Extract<ObjectPropertyKind, { type: 'Property' }>;

const DEFINERS = /^(?:define(?:Nuxt)?Component|\w+\.extend)$/;

function propertiesOf(node: Node | undefined): { name: string; property: Property; value: Node }[] {
  if (node?.type !== 'ObjectExpression') return [];
  return node.properties.flatMap((property) => {
    const name = property.type === 'Property' ? keyName(property.key, property.computed) : undefined;
    return name === undefined || property.type !== 'Property' ? [] : { name, property, value: property.value };
  });
}

function returnedBy(node: Node): Node | undefined {
  if (!isFunctionLiteral(node) || !node.body) return undefined;
  const last = node.body.type === 'BlockStatement' ? node.body.body.at(-1) : node.body;
  const value = last?.type === 'ReturnStatement' ? last.argument : last;
  return value ? unwrapped(value) : undefined;
}

function unwrappedRefs(value: Expression): Expression {
  return specialized(named('global', 'vue$ShallowUnwrapRef'), [operation('typeOf', value)]);
}

export class Options {
  /** By the PascalCase name of the tag or directive. */
  readonly components = new Map<string, Expression>();
  readonly directives = new Map<string, Expression>();
  readonly #cx: Context;
  readonly #receiver: Receiver;

  constructor(private readonly component: Component) {
    this.#cx = component.cx;
    this.#receiver = { ...NO_RECEIVER, value: component.self };
  }

  walkExported(statement: ExportDefaultDeclaration): void {
    const cx = this.#cx;
    const value = unwrapped(statement.declaration);
    const call = value.type === 'CallExpression' ? value : undefined;
    const definer = call && DEFINERS.test(dottedPath(call.callee)?.join('.') ?? '') ? call : undefined;
    const options = definer?.arguments[0] ?? value;
    if (options.type === 'ObjectExpression') {
      if (definer) this.component.within(() => walkSite(cx, definer.callee, 'call'));
      return this.walk(options);
    }
    // A class, or options that are made elsewhere. The file's default export is still the component.
    const exports = (cx.exporter = draft('namespace', ''));
    walkDefaultExport(cx, statement);
    cx.exporter = cx.facts.module;
    const [exported] = exports.members;
    if (exported && value.type === 'ClassDeclaration') this.component.inherit(declared(exported));
    else if (exported) this.mixIn(declared(exported));
  }

  /** Takes the members of another component, or of an object of options. */
  mixIn(other: Expression): void {
    const parts = ['methods', 'computed', 'props'].map((name) => member(other, name));
    for (const part of [...parts, operation('call', member(other, 'data'))])
      this.component.inherit(operation('typeOf', part));
    this.component.inherit(operation('instanceOf', other));
  }

  walk(node: ObjectExpression): void {
    this.component.within(() => {
      const walked = new Set<Node>();
      for (const { name, property, value } of propertiesOf(node))
        if (this.#walkOption(name, unwrapped(value), { ...node, properties: [property] })) walked.add(property);
      this.#walkObject({ ...node, properties: node.properties.filter((property) => !walked.has(property)) });
    });
  }

  walkProps(node: Node): void {
    const { component } = this;
    if (node.type === 'ArrayExpression') return this.#addListed(node.elements);
    if (node.type !== 'ObjectExpression') return component.inherit(this.#propsMadeBy(node));
    for (const each of node.properties)
      if (each.type === 'SpreadElement') component.inherit(this.#propsMadeBy(each.argument));
    for (const { name, property, value } of propertiesOf(node)) {
      const field = component.addField(name, property);
      const walked = this.#cx.facts.within(this.#cx.facts.symbolOf(field), () => walkExpression(this.#cx, value));
      const type = value.type === 'ObjectExpression' ? member(walked, 'type') : walked;
      field.values = [operation('firstKnown', undefined, [member(type, '@prop'), operation('instanceOf', type)])];
    }
  }

  #propsMadeBy(node: Node): Expression {
    return operation('typeOf', walkExpression(this.#cx, node));
  }

  #addListed(elements: readonly (Node | null)[]): void {
    for (const element of elements) {
      const name = stringValue(element ?? undefined);
      if (element && name !== undefined) this.component.addField(name, { start: element.start + 1, end: element.end });
    }
  }

  /** `alone` is the options with only this one. Returns false for an option that is plain code. */
  #walkOption(name: string, value: Node, alone: ObjectExpression): boolean {
    const cx = this.#cx;
    const { component } = this;
    if (name === 'props' || name === 'inject') this.walkProps(value);
    else if (name === 'extends') this.mixIn(walkExpression(cx, value));
    else if (name === 'mixins' && value.type === 'ArrayExpression') {
      for (const element of value.elements) if (element) this.mixIn(walkExpression(cx, element));
    } else if (name === 'data' || name === 'setup') this.#walkState(name, value, alone);
    else if (name === 'name')
      this.components.set(pascalCase(stringValue(value) ?? ''), declared(component.declaration));
    else if (value.type !== 'ObjectExpression') {
      if (name !== 'methods' && name !== 'computed') return false;
      component.inherit(operation('typeOf', walkExpression(cx, value)));
    } else if (name === 'methods' || name === 'computed') this.#walkMembers(value, name === 'computed');
    else if (name === 'watch') this.#walkWatchers(value, alone);
    else if (name === 'components' || name === 'directives') {
      for (const each of this.#walkObject(value).members) {
        // `{ Alias: Imported }` only passes a name on, as `{ Imported }` does.
        if (each.symbolKey === 0) (each as Draft).flags |= Flag.Forwards;
        this[name].set(pascalCase(each.name), declared(each));
      }
    } else return false;
    return true;
  }

  #walkObject(node: ObjectExpression, context?: Expression): Draft {
    return walkObject(this.#cx, node, context, this.#receiver).declaration as Draft;
  }

  #walkMembers(node: ObjectExpression, areComputed: boolean): void {
    const cx = this.#cx;
    cx.heldObjects.add(node);
    for (const { value } of propertiesOf(node)) cx.objectReceivers.set(value, this.#receiver);
    const { members, bases } = this.#walkObject(node);
    for (const spread of bases) this.component.inherit(operation('typeOf', spread));
    for (const each of members as readonly Draft[]) {
      addExport(this.component.declaration, each);
      const [value] = each.values;
      if (!areComputed || !value) continue;
      each.flags = 0;
      each.values = [operation('call', value.declaration?.kind === 'object' ? member(value, 'get') : value)];
      const symbol = cx.facts.symbolOf(each);
      if (symbol) symbol.kind = 'property';
    }
  }

  #walkState(name: string, value: Node, alone: ObjectExpression): void {
    const cx = this.#cx;
    const returned = returnedBy(value);
    if (returned) cx.heldObjects.add(returned);
    // Both functions are handed what has the props.
    const [expected, signature, props] = [draft('object', ''), draft('function', name), draft('parameter', '')];
    props.values = [this.component.self];
    signature.parameters = [props];
    addExport(expected, signature);
    const options = declared(this.#walkObject(alone, declared(expected)));
    const state = operation('call', member(options, name));
    this.component.inherit(name === 'setup' ? unwrappedRefs(state) : operation('typeOf', state));
    const fields = options.declaration?.members[0]?.values[0]?.declaration?.values[0]?.declaration?.members;
    for (const field of fields ?? []) {
      const symbol = cx.facts.symbolOf(field);
      if (symbol) symbol.visibility = 'public';
    }
  }

  #walkWatchers(node: ObjectExpression, alone: ObjectExpression): void {
    const cx = this.#cx;
    const { self } = this.component;
    cx.objectReceivers.set(node, this.#receiver);
    for (const { name, property, value } of propertiesOf(node)) {
      cx.objectReceivers.set(value, this.#receiver);
      const [watched = ''] = name.split('.');
      const { key } = property;
      cx.addSite('read', member(self, watched), watched, key.start + (key.type === 'Literal' ? 1 : 0));
      const handler = stringValue(value);
      if (handler !== undefined) cx.addSite('call', member(self, handler), handler, value.start + 1);
    }
    // A watcher is named after what it watches, so `watch` is a symbol that keeps the two apart.
    cx.heldObjects.add(alone);
    this.#walkObject(alone);
  }
}
