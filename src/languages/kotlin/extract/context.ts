/** The state of one walk over a Kotlin file, and what a name may mean at the place that it has reached. */
import type { Expression } from '../../../facts/expression.js';
import type { Mutable } from '../../../facts/nodes.js';
import { about, builtin, declared, draft, named, type Draft } from '../../common/build.js';
import { qualified, scoped, scopeOf } from '../../common/namespaces.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { TreeWalk } from '../../common/tree-walk.js';
import { methodName, ROOT_NAMESPACE } from '../../java/names.js';
import { accessorName } from '../names.js';
import type { Annotation } from './respell.js';

// Scopes are bound like locals, under names that no code can spell, so they end with their blocks.
const RECEIVERS = '@receivers';
const STATIC_RECEIVERS = '@statics';
const TYPES = '@types';

/** The name under which a local function with a receiver is bound. */
export function extensionKey(name: string): string {
  return `.${name}`;
}

export class Context extends TreeWalk {
  namespace = ROOT_NAMESPACE;
  /** The full names that are imported under each name. */
  readonly imports = new Map<string, string[]>();
  /** The packages and types that are imported with a wildcard. */
  readonly opened: Expression[] = [];
  /** Holds the top-level declarations that no other file sees. */
  readonly privates: Draft = draft('namespace', '');
  /** Holds the top-level functions and properties, as Java sees them. */
  readonly facade: Draft = draft('namespace', '');
  isInFunction = false;
  /** How many of the annotations have been walked. */
  annotationsWalked = 0;

  #fileScope = scopeOf([]);
  readonly #otherSpellings = new Map<string, Expression>();
  readonly #typeNames = new Map<Expression, Map<string, Expression>>();

  constructor(
    text: string,
    comments: readonly SyntaxNode[],
    readonly annotations: readonly Annotation[],
    readonly isScript: boolean,
  ) {
    super(text, comments);
  }

  nameOf(node: SyntaxNode): string {
    return this.text[node.start] === '`' ? this.text.slice(node.start + 1, node.end - 1) : this.textOf(node);
  }

  /** After the package and the imports have been read. */
  openFileScope(): void {
    const places = [declared(this.privates), qualified(this.namespace), ...this.opened, qualified(ROOT_NAMESPACE)];
    this.#fileScope = scopeOf(places);
    // What a script's host gives it is a dependency's.
    for (const key of [RECEIVERS, STATIC_RECEIVERS, TYPES])
      this.bind(key, scopeOf(this.isScript ? [builtin('Script')] : []));
  }

  #placesIn(key: string): readonly Expression[] {
    return this.local(key)?.args ?? [];
  }

  /** Until the current scope ends, the receiver's members need no prefix. */
  addReceiver(receiver: Expression): void {
    this.bind(RECEIVERS, scopeOf([receiver, ...this.#placesIn(RECEIVERS)]));
  }

  bindThis(receiver: Expression, label: string): void {
    this.bind('this', receiver);
    this.bind(`this@${label}`, receiver);
  }

  enterType(type: Draft, instance: Expression, { isObject, isInner }: { isObject: boolean; isInner: boolean }): void {
    const statics = isObject ? instance : about('self', type, 1);
    const outer = this.#placesIn(isInner ? RECEIVERS : STATIC_RECEIVERS);
    this.bind(RECEIVERS, scopeOf([...new Set([instance, statics]), ...outer]));
    for (const key of [STATIC_RECEIVERS, TYPES]) this.bind(key, scopeOf([statics, ...this.#placesIn(key)]));
    this.bindThis(instance, type.name);
    for (const key of ['super', `super@${type.name}`]) this.bind(key, about('super', type));
  }

  typeNamed(name: string): Expression {
    const types = this.local(TYPES) ?? this.#fileScope;
    const names = this.#typeNames.get(types) ?? new Map<string, Expression>();
    let expression = names.get(name);
    if (expression) return expression;
    const [imported] = this.imports.get(name) ?? [];
    const whole = names.get('') ?? scopeOf([...types.args, ...this.#fileScope.args]);
    expression = imported === undefined ? scoped(name, whole) : scoped(name, types, qualified(imported));
    this.#typeNames.set(types, names.set('', whole).set(name, expression));
    return expression;
  }

  /** A property, which may be one of Java's getters or setters. Also an object, a class or a package. */
  property(receiver: Expression | undefined, name: string, use: 'get' | 'set' = 'get'): Expression {
    return this.#applicable(receiver, name, name, /^\p{Lu}/u.test(name) ? name : accessorName(name, use));
  }

  /** A function, or else a class or a value that can be called. */
  callable(receiver: Expression | undefined, name: string, otherwise = name): Mutable<Expression> {
    return this.#applicable(receiver, name, methodName(name), otherwise);
  }

  #applicable(receiver: Expression | undefined, written: string, name: string, other: string): Mutable<Expression> {
    const isCall = name !== written;
    const imported = (this.imports.get(written) ?? []).flatMap((fullName) =>
      (isCall ? [methodName(fullName), fullName] : [fullName]).map(qualified),
    );
    const locals = isCall ? [this.local(extensionKey(written)), receiver ? undefined : this.local(written)] : [];
    const direct = [...locals.filter((each) => each !== undefined), ...imported];
    const spelling = this.#otherSpellings.get(other) ?? named('global', other);
    this.#otherSpellings.set(other, spelling);
    return named('applicable', name, receiver, [
      this.local(RECEIVERS) ?? scopeOf([]),
      this.#fileScope,
      spelling,
      ...direct,
    ]);
  }

  inFunction<T>(walk: () => T): T {
    const outer = this.isInFunction;
    this.isInFunction = true;
    const result = this.inScope(walk);
    this.isInFunction = outer;
    return result;
  }
}
