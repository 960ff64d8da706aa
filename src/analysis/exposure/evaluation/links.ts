/**
 * Names in a linked language, where packages, namespaces and autoloaders make them visible: the graph says what they
 * mean. Loading a file runs nothing. Its top level is one more function, so it is tried alone unless a file includes it.
 */
import { declaredSupertypes } from '../../../graph/hierarchy.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { mainOf, partsOf } from '../../../graph/parts.js';
import type { Call, Framework, Language } from '../framework.js';
import { symbolOfTerm } from '../handlers.js';
import type { Router } from '../routers.js';
import { FILE, lastNameOf, objectOf, statementsIn, termsIn, type Step, type Term } from '../syntax/tree.js';
import type { Interpreter } from './interpreter.js';
import { deferred, Scope, UNKNOWN, valueOf, type Class, type Operand, type Value } from './values.js';

const OWN_SCOPE = /^(?:self|static|\$?this|Self)$/;

export class Links {
  /** Each named function and class is made once, whoever asks. */
  readonly declarations = new Map<Term, Operand>();
  /** Those and the constants, by path, line and name. */
  readonly #byPlace = new Map<string, Operand>();

  constructor(
    private readonly host: Interpreter,
    private readonly users: ReadonlyMap<Framework, ReadonlySet<string>>,
    private readonly builtins: Language['builtins'],
  ) {}

  declare(steps: readonly Step[], scope: Scope): void {
    const { source } = scope;
    for (const term of statementsIn(steps).flatMap(termsIn)) {
      const isConstant = term.op === 'assign';
      const operand = isConstant
        ? { source, term: term.value, value: deferred(() => this.host.evaluate(term.value, scope).value) }
        : this.#declaration(term, scope);
      if (!operand || !(isConstant || 'body' in term)) continue;
      const [name, at] = isConstant ? [lastNameOf(term.target), term.target] : [term.name, term.head ?? term];
      const place = `${source.path}:${source.placeOf(at.end - 1).line}:${name}`;
      if (!this.#byPlace.has(place)) this.#byPlace.set(place, operand);
      if (name === FILE) scope.names.set(FILE, operand);
    }
  }

  #declaration(term: Term, scope: Scope): Operand | undefined {
    if (!('body' in term) || term.name === '' || this.declarations.has(term)) return this.declarations.get(term);
    const { source } = scope;
    let value: Value;
    if (term.op === 'function') {
      value = { kind: 'function', closure: { term, scope, madeIn: undefined, decorators: [] } };
      this.host.closures.push(value.closure);
    } else {
      let known: Class[] | undefined;
      const relatives = (): Class[] => (known ??= this.#relativesOf(symbolOfTerm(this.host.snapshot, source, term)));
      value = { kind: 'class', term, scope: new Scope(source, scope), bases: [], decorators: [], relatives };
      this.host.classes.push(value);
      for (const member of statementsIn(term.body).toReversed()) {
        const method = member.op === 'function' && this.#declaration(member, scope);
        if (method) value.scope.names.set(member.name, method);
      }
    }
    return this.declarations.set(term, { source, term, value }).get(term);
  }

  #relativesOf(symbol: CodeSymbol | undefined): Class[] {
    const { snapshot } = this.host;
    const main = symbol && mainOf(snapshot, symbol);
    return (main ? [main, ...declaredSupertypes(snapshot, main).map((relative) => relative.symbol)] : [])
      .flatMap((type) => partsOf(snapshot, type))
      .map((part) => valueOf(this.operandOf(part)))
      .filter((value) => value.kind === 'class');
  }

  operandOf({ file, line, name }: CodeSymbol): Operand | undefined {
    this.host.load(file.path);
    return this.#byPlace.get(`${file.path}:${line}:${name}`);
  }

  /** What a name refers to in the graph, or else the only symbol that fits it as it is qualified. */
  #symbolAt({ source, term }: Call['at']): CodeSymbol | undefined {
    if (term.op !== 'name' && term.op !== 'member') return undefined;
    const { snapshot } = this.host;
    const { line, column } = source.placeOf(term.end - term.name.length);
    const [nearest] = snapshot
      .edgesIn(source.path)
      .filter((edge) => edge.line === line && edge.name === term.name && edge.kind !== 'imports')
      .sort((a, b) => Math.abs(a.column - column) - Math.abs(b.column - column));
    if (nearest) return nearest.target;
    const object = objectOf(term);
    const owner = object && lastNameOf(object);
    const family = snapshot.files.get(source.path)?.info.family;
    const fitting = snapshot
      .symbolsNamed(term.name, (file) => file.family === family && !file.isTest)
      .filter(({ file, container }) =>
        owner === undefined || OWN_SCOPE.test(owner)
          ? file.path === source.path
          : owner !== '' && container.split('.').includes(owner),
      );
    return fitting.length === 1 ? fitting[0] : undefined;
  }

  refer({ source, term }: Call['at']): Operand {
    const find = (): Value => this.host.declared(this.#symbolAt({ source, term }))?.value ?? UNKNOWN;
    return { source, term, value: deferred(find) };
  }

  call(callee: Operand, call: Call, scope: Scope): Value {
    const { object, name, args } = call;
    const made = this.#meaningOf(call, scope) ?? (Object.hasOwn(this.builtins, name) && this.builtins[name]?.(call));
    if (made) return made;
    const result = this.#follow(callee, call);
    // Whatever takes a block is taken to run it, and whatever takes a router to hand it on.
    const blocks = args.map(({ term, value }) =>
      term.op === 'function' && value.kind === 'function' && !value.closure.wasCalled
        ? this.host.invoke(value.closure, { args: [], named: new Map() }, undefined, true)
        : value,
    );
    return [result, object?.value, ...blocks].find((value) => value?.kind === 'router') ?? result;
  }

  #meaningOf(call: Call, scope: Scope): Value | undefined {
    const { object, at } = call;
    const receiver = object?.value.kind === 'router' ? object.value : undefined;
    const adopt = (router: Router): Router => {
      const name = object?.term.op === 'name' ? object.term.name : undefined;
      if (object && name) (scope.holderOf(name) ?? scope).names.set(name, { ...object, value: router });
      return router;
    };
    const own = [...this.users].filter(([{ onCall }, paths]) => onCall && paths.has(at.source.path));
    // A file that names no framework can still be handed a router.
    for (const [{ onCall }] of own.length === 0 && (receiver ?? this.host.here) ? this.users : own) {
      const made = onCall?.({ ...call, receiver, adopt });
      if (made) return made;
    }
    return undefined;
  }

  #follow(callee: Operand, call: Call): Value {
    const { object, args, named } = call;
    const { modules, snapshot, here } = this.host;
    const run = (operand: Operand | undefined): Value => {
      const value = valueOf(operand);
      if (value.kind !== 'function') return UNKNOWN;
      const takesObject = object && value.closure.term.isExtension && valueOf(object).kind !== 'class';
      return this.host.invoke(value.closure, { args: takesObject ? [object, ...args] : args, named });
    };
    if (callee.from?.value.kind === 'function') return run(callee);
    const isHanded = args.some(({ value }) => value.kind === 'router');
    const symbol = this.#symbolAt(callee);
    if (symbol) {
      const isDue = isHanded || object?.value.kind === 'router' || modules.relevant.has(symbol.file.path);
      return isDue ? run(this.operandOf(symbol)) : deferred(() => run(this.operandOf(symbol)));
    }
    // The graph has no edge to an extension of a dependency's type when the object's type is unknown.
    const [only, ...others] = snapshot.symbolsNamed(call.name, ({ path }) => modules.relevant.has(path));
    const guess = others.length === 0 ? this.host.declared(only) : undefined;
    return guess?.term.op === 'function' && (guess.term.isExtension || isHanded || here) ? run(guess) : UNKNOWN;
  }
}
