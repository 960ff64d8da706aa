/**
 * Follows a program's set-up without running it: every branch is taken, a loop goes once over a known list, and all
 * else is unknown. Frameworks give their own functions a meaning.
 *
 * Invariant: a router is only ever a value that a framework made, so a `get` on anything else registers nothing.
 */
import type { Snapshot } from '../../../graph/snapshot.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Call, Ecosystem, Framework, Host, Meaning } from '../framework.js';
import { Registry, verbsOf, type Router } from '../routers.js';
import type { Reader, Sources } from '../syntax/sources.js';
import { lastNameOf, type CallTerm, type ClassTerm, type FunctionTerm, type Step, type Term } from '../syntax/tree.js';
import { callBuiltinMethod, carriesRouter, firstKnown, isSettled, joined } from './builtins.js';
import { Links } from './links.js';
import { Modules } from './modules.js';
import {
  attributeOf,
  deferred,
  forced,
  knownText,
  lineageOf,
  Scope,
  UNKNOWN,
  valueOf,
  type Arguments,
  type Class,
  type Closure,
  type Fields,
  type Operand,
  type Value,
} from './values.js';

// Set-up code is shallow. Deeper calls are the application's own work.
const MAX_CALL_DEPTH = 12;
// Far more than any set-up takes, and about a second of work.
const MAX_TERMS = 3_000_000;

const NO_NAMES: ReadonlyMap<string, Operand> = new Map();

interface Frame {
  readonly results: Operand[];
  readonly isConditional: boolean;
}

export class Interpreter implements Host {
  readonly registry = new Registry();
  readonly modules: Modules;
  readonly scopes: ReadonlyMap<string, Scope>;
  readonly closures: Closure[] = [];
  readonly classes: Class[] = [];
  here: Router | undefined;
  readonly #links: Links | undefined;
  readonly #functions: ReadonlyMap<string, Meaning>;
  readonly #types: ReadonlyMap<string, (host: Host) => Value>;
  readonly #values: ReadonlyMap<string, Value>;
  readonly #verbs: ReadonlySet<string>;
  #stack: Closure[] = [];
  #isConditional = false;
  #terms = 0;

  constructor(
    readonly snapshot: Snapshot,
    private readonly ecosystem: Ecosystem,
    users: ReadonlyMap<Framework, ReadonlySet<string>>,
    sources: Sources,
    read: Reader,
  ) {
    this.modules = new Modules(snapshot, ecosystem, sources, read, (steps, scope) => this.#runModule(steps, scope));
    this.scopes = this.modules.scopes;
    this.#links = ecosystem.isLinked ? new Links(this, users, ecosystem.builtins) : undefined;
    const frameworks = [...users.keys()];
    const tables = [ecosystem.builtins, ...frameworks.map(({ functions }) => functions ?? {})];
    this.#functions = new Map(tables.flatMap((table) => Object.entries(table)));
    this.#types = new Map(frameworks.flatMap(({ types }) => Object.entries(types ?? {})));
    const values = frameworks.flatMap((framework) => Object.entries(framework.values ?? {}));
    this.#values = new Map(values.map(([name, make]) => [name, make(this)]));
    this.#verbs = new Set(frameworks.flatMap(({ routers = [] }) => routers.flatMap(verbsOf)));
  }

  get isExhausted(): boolean {
    return this.#terms > MAX_TERMS;
  }

  load(path: string): Scope | undefined {
    return this.modules.load(path);
  }

  declared(symbol: CodeSymbol | undefined): Operand | undefined {
    return symbol && this.#links?.operandOf(symbol);
  }

  callAt(term: Term, scope: Scope): Call {
    const { args, named } = term.op === 'call' ? term : { args: [], named: undefined };
    const given = { args: this.#all(args, scope), named: this.#named(named, scope) };
    return { ...given, host: this, name: lastNameOf(term), at: { source: scope.source, term } };
  }

  within(router: Router, body: Operand | undefined): Router {
    const outer = this.here;
    this.here = router;
    this.run(body);
    this.here = outer;
    return router;
  }

  shared(name: string): Value | undefined {
    return this.#values.get(name);
  }

  run(callee: Operand | undefined, ...values: Value[]): boolean {
    const value = valueOf(callee);
    if (!callee || value.kind !== 'function') return false;
    const args = values.map((each) => ({ source: callee.source, term: callee.term, value: each }));
    this.invoke(value.closure, { args, named: NO_NAMES }, value.self, callee.term === value.closure.term);
    return true;
  }

  /** Runs a function that nothing has been seen to call, with what its parameters' types promise. */
  try(closure: Closure): Value {
    const { owner, term, scope } = closure;
    const self = owner && { source: scope.source, term, value: owner.latest ?? this.#instance(owner) };
    this.registry.trial = closure.trial = { isWithdrawn: false, within: closure.madeIn };
    this.#stack = [closure];
    const result = this.#enter(closure, undefined, self);
    this.#stack = [];
    this.registry.trial = undefined;
    return result;
  }

  member(object: Operand, name: string, at: Call['at'] = object): Operand {
    if (this.#links) return this.#links.refer(at);
    const { value } = object;
    const { source, term } = at;
    if (value.kind === 'deferred')
      return { source, term, value: deferred(() => this.member({ ...object, value: forced(value) }, name, at).value) };
    // A default export is the module itself to those who `require` it.
    if (value.kind === 'external') {
      const whole = name === 'default' ? value.name : `${value.name}.${name}`;
      return { source, term, value: this.shared(whole) ?? { kind: 'external', name: whole } };
    }
    if (value.kind === 'module') {
      const read = (): Value => this.#export(value.path, name);
      const path = this.modules.declarerOf(value.path, name) ?? value.path;
      const isAtHand = this.modules.relevant.has(path) || this.modules.scopes.has(path);
      const from = isAtHand ? this.modules.exportOf(path, name) : undefined;
      return { source, term, from, value: from?.value ?? deferred(read) };
    }
    const own = value.kind === 'record' || value.kind === 'router' ? value.fields.get(name) : undefined;
    const type = value.kind === 'class' ? value : value.kind === 'record' ? value.type : undefined;
    const from = own ?? (type && this.#attribute(type, name));
    const found = from?.value ?? UNKNOWN;
    return { source, term, from, value: found.kind === 'function' && !found.self ? { ...found, self: object } : found };
  }

  #export(path: string, name: string): Value {
    const found = this.modules.exportOf(path, name);
    const submodule = found ? undefined : this.ecosystem.submodule?.(this.snapshot, path, name);
    if (submodule !== undefined) return { kind: 'module', path: submodule };
    const whole = found ? undefined : this.modules.replacementOf(path);
    return found?.value ?? (whole ? this.member(whole, name).value : UNKNOWN);
  }

  #attribute(type: Class, name: string): Operand | undefined {
    const { scope, term } = type;
    const declared = term.types.get(name);
    // All objects of a type share what a field's type promises, so routes that several methods add come together.
    if (declared && !scope.names.has(name))
      scope.names.set(name, { source: scope.source, term: declared, value: this.#promised(declared, scope) });
    const declarer = scope.names.has(name) ? undefined : this.modules.declarerOf(scope.source.path, name, term.name);
    if (declarer !== undefined) this.load(declarer);
    return attributeOf(type, name);
  }

  #promised(type: Term, scope: Scope): Value {
    return deferred(() => {
      const value = valueOf(this.evaluate(type, scope));
      if (value.kind === 'class') return value.latest ?? this.#instance(value);
      return (value.kind === 'external' && this.#types.get(value.name)?.(this)) || UNKNOWN;
    });
  }

  #instance(type: Class, fields = new Map<string, Operand>()): Fields {
    return (type.latest = { kind: 'record', fields, type });
  }

  /** A file's top level runs once, whoever asks, so it belongs to no trial. */
  #apart<Result>(work: () => Result): Result {
    const outer = [this.registry.trial, this.#stack, this.#isConditional] as const;
    [this.registry.trial, this.#stack, this.#isConditional] = [undefined, [], false];
    const result = work();
    [this.registry.trial, this.#stack, this.#isConditional] = outer;
    return result;
  }

  #runModule(steps: readonly Step[], scope: Scope): void {
    const { source } = scope;
    if (this.#links) return this.#links.declare(steps, scope);
    this.#apart(() => {
      const variables: Value[] = [];
      for (const step of steps) {
        const isVariable = step.op === 'assign' && !['function', 'class', 'import'].includes(step.value.op);
        if (isVariable && this.ecosystem.sharesPackage && step.target.op === 'name') {
          const value = deferred(() => this.#apart(() => this.evaluate(step.value, scope).value));
          scope.names.set(step.target.name, { source, term: step.value, value });
          variables.push(value);
        } else this.#execute([step], scope, { results: [], isConditional: false });
      }
      if (this.modules.relevant.has(source.path)) variables.forEach(forced);
    });
  }

  #execute(steps: readonly Step[], scope: Scope, frame: Frame): void {
    const outer = this.#isConditional;
    this.#isConditional = frame.isConditional;
    for (const step of steps) {
      if (step.op === 'return') frame.results.push(this.evaluate(step.value, scope));
      else if (step.op === 'open') scope.top.opened.push(this.evaluate(step.module, scope));
      else if (step.op === 'attach') this.#attach(step.type, step.method, scope);
      else if (step.op === 'block') {
        const isConditional = frame.isConditional || step.isConditional;
        this.#execute(step.body, this.#blockIn(scope), { ...frame, isConditional });
      } else if (step.op === 'each') {
        const list = this.evaluate(step.list, scope);
        const known = valueOf(list);
        for (const item of known.kind === 'list' ? known.items.slice() : [{ ...list, value: UNKNOWN }]) {
          const inner = this.#blockIn(scope);
          this.#bind(step.target, item, inner, true);
          this.#execute(step.body, inner, frame);
        }
      } else this.evaluate(step, scope);
    }
    this.#isConditional = outer;
  }

  #blockIn(scope: Scope): Scope {
    return this.ecosystem.hasBlockScope ? new Scope(scope.source, scope) : scope;
  }

  #attach(typeName: string, term: FunctionTerm, scope: Scope): void {
    const type = valueOf(this.#lookUp(typeName, scope));
    const method = this.evaluate(term, scope);
    if (type.kind !== 'class' || method.value.kind !== 'function') return;
    method.value.closure.owner = type;
    type.scope.names.set(term.name, method);
  }

  #lookUp(name: string, scope: Scope): Operand | undefined {
    const own = scope.holderOf(name)?.names.get(name);
    if (own) return own;
    const declarer = this.modules.declarerOf(scope.source.path, name);
    return declarer === undefined ? this.modules.openedBy(scope.top, name) : this.load(declarer)?.names.get(name);
  }

  #bind(target: Term, operand: Operand, scope: Scope, declares: boolean): void {
    if (target.op === 'name') {
      if (!declares) this.#lookUp(target.name, scope);
      const declarer = declares ? undefined : this.modules.declarerOf(scope.source.path, target.name);
      const holder = (declares ? scope : scope.holderOf(target.name)) ?? this.load(declarer ?? '') ?? scope;
      const earlier = this.#isConditional ? holder.names.get(target.name) : undefined;
      // A setting that may be overridden counts with its default.
      if (!earlier || !isSettled(earlier.value) || isSettled(forced(operand.value)))
        holder.names.set(target.name, operand);
    } else if (target.op === 'member') {
      const object = this.evaluate(target.object, scope).value;
      const known = this.modules.relevant.has(scope.source.path) ? forced(object) : object;
      if (known.kind === 'record' || known.kind === 'router') known.fields.set(target.name, operand);
      if (known.kind === 'router') known.type.onField?.(known, target.name, operand);
    } else if (target.op === 'record') {
      for (const [name, part] of target.fields) this.#bind(part, this.member(operand, name), scope, declares);
    } else if (target.op === 'list') {
      for (const [at, part] of target.parts.entries()) {
        const { value } = operand;
        const item = value.kind === 'list' ? value.items[at] : undefined;
        // A dependency's function that returns a value and an error is modelled by the value alone.
        const whole = at === 0 && value.kind !== 'list' && this.ecosystem.sharesPackage ? operand : undefined;
        this.#bind(part, item ?? whole ?? { source: scope.source, term: part, value: UNKNOWN }, scope, declares);
      }
    }
  }

  evaluate(term: Term, scope: Scope): Operand {
    const { source } = scope;
    const is = (value: Value): Operand => ({ source, term, value });
    if (++this.#terms > MAX_TERMS) return is(UNKNOWN);
    const declared = this.#links?.declarations.get(term);
    if (declared) return declared;
    switch (term.op) {
      case 'text':
        return is({ kind: 'text', text: term.text });
      case 'name': {
        const from = this.#lookUp(term.name, scope);
        if (!from) return this.#links?.refer({ source, term }) ?? is({ kind: 'external', name: term.name });
        const isAtHand = from.term.op === 'import' && this.#isAtHand(from.source, from.term);
        return { source, term, from, value: isAtHand ? forced(from.value) : from.value };
      }
      case 'member':
        return this.member(this.evaluate(term.object, scope), term.name, { source, term });
      case 'index':
        return this.member(this.evaluate(term.object, scope), this.#keyOf(term.key, scope), { source, term });
      case 'import':
        return is(deferred(() => this.#import(term, scope)));
      case 'join': {
        const parts = this.#all(term.parts, scope);
        return { source, term, parts, value: joined(parts) };
      }
      case 'sequence':
        return is(this.#all(term.parts, scope).findLast(({ value }) => value.kind === 'router')?.value ?? UNKNOWN);
      case 'list':
        return is({ kind: 'list', items: this.#all(term.parts, scope) });
      case 'either':
        return is(firstKnown(this.#all(term.parts, scope)));
      case 'record':
        return is(this.#record(term, scope));
      case 'typed':
        return is(this.#promised(term.type, scope));
      case 'assign': {
        const operand = this.evaluate(term.value, scope);
        this.#bind(term.target, operand, scope, term.declares);
        return operand;
      }
      case 'function': {
        const closure: Closure = { term, scope, madeIn: this.registry.trial, decorators: [] };
        this.closures.push(closure);
        return this.#decorate(is({ kind: 'function', closure }), term, closure.decorators, scope);
      }
      case 'class':
        return this.#class(term, scope);
      case 'call':
        return this.#call(term, scope);
      case 'spread':
        return this.evaluate(term.list, scope);
      case 'other':
        this.#all(term.parts, scope);
        return is(UNKNOWN);
    }
  }

  #keyOf(key: Term, scope: Scope): string {
    return knownText(this.evaluate(key, scope)) ?? '';
  }

  #isAtHand(source: Operand['source'], term: Term & { op: 'import' }): boolean {
    const { module } = this.modules.resolve(source, term);
    return module.kind !== 'module' || this.ecosystem.sharesPackage === true || this.modules.relevant.has(module.path);
  }

  #import(term: Term & { op: 'import' }, { source }: Scope): Value {
    const { module, name } = this.modules.resolve(source, term);
    if (name !== undefined) return this.member({ source, term, value: module }, name).value;
    const canReplace = module.kind === 'module' && !this.ecosystem.sharesPackage;
    return (canReplace && this.modules.replacementOf(module.path)?.value) || module;
  }

  #all(terms: readonly Term[], scope: Scope): Operand[] {
    return terms.flatMap((term) => {
      const operand = this.evaluate(term, scope);
      const list = term.op === 'spread' ? valueOf(operand) : UNKNOWN;
      return list.kind === 'list' ? list.items : operand;
    });
  }

  #named(terms: ReadonlyMap<string, Term> | undefined, scope: Scope): Map<string, Operand> {
    return new Map([...(terms ?? [])].map(([name, term]) => [name, this.evaluate(term, scope)]));
  }

  #record(term: Term & { op: 'record' }, scope: Scope): Value {
    const fields = this.#named(term.fields, scope);
    const type = term.type ? valueOf(this.evaluate(term.type, scope)) : UNKNOWN;
    if (type.kind === 'class') {
      // Fields that are given without names are numbered.
      const names = [...type.term.types.keys()];
      return this.#instance(type, new Map([...fields].map(([key, field]) => [names[Number(key)] ?? key, field])));
    }
    const meaning = type.kind === 'external' ? this.#functions.get(type.name) : undefined;
    const at = { source: scope.source, term };
    return meaning?.({ host: this, name: '', at, args: [], named: fields }) ?? { kind: 'record', fields };
  }

  #class(term: ClassTerm, outer: Scope): Operand {
    const scope = new Scope(outer.source, outer);
    const type: Class = { kind: 'class', term, scope, bases: this.#all(term.bases, outer), decorators: [] };
    // Its members are not names in its methods' code.
    for (const step of term.body) {
      if (step.op !== 'assign' || step.target.op !== 'name') continue;
      const member = this.evaluate(step.value, step.value.op === 'function' ? outer : scope);
      if (member.value.kind === 'function') member.value.closure.owner ??= type;
      scope.names.set(step.target.name, member);
    }
    this.classes.push(type);
    return this.#decorate({ source: outer.source, term, value: type }, term, type.decorators, outer);
  }

  #decorate(subject: Operand, term: FunctionTerm | ClassTerm, applied: Operand[], scope: Scope): Operand {
    let result = subject;
    for (const decorator of this.#all(term.decorators, scope).reverse()) {
      const { value } = decorator.call ? decorator : this.#bare(decorator, scope);
      const made = value.kind === 'decorator' ? value.apply(subject) : undefined;
      if (made) result = { ...subject, value: made, from: subject };
      applied.push(decorator);
    }
    return result;
  }

  /** A framework's decorator without parentheses means what it does with empty ones. */
  #bare(decorator: Operand, scope: Scope): Operand {
    const { term, value } = decorator;
    const isMethod = term.op === 'member' && this.#verbs.has(term.name) && term.object.op !== 'call';
    if (!isMethod && value.kind !== 'external') return decorator;
    return this.#call({ op: 'call', callee: term, args: [], start: term.start, end: term.end }, scope);
  }

  #call(term: CallTerm, scope: Scope): Operand {
    const { source } = scope;
    const target = term.callee;
    const isMethod = target.op === 'member' || target.op === 'index';
    const name = target.op === 'index' ? this.#keyOf(target.key, scope) : 'name' in target ? (target.name ?? '') : '';
    let object = isMethod ? this.evaluate(target.object, scope) : undefined;
    if (object && (this.#verbs.has(name) || name === 'forEach')) object = { ...object, value: valueOf(object) };
    const callee = object ? this.member(object, name, { source, term: target }) : this.evaluate(target, scope);
    const call = { ...this.callAt(term, scope), name, object };
    const receiver = object?.value;
    if (receiver?.kind === 'router' && target.op === 'index' && name === '')
      this.registry.miss(call.at, 'the method that is called on a router is computed');
    const method =
      receiver?.kind === 'router' && Object.hasOwn(receiver.type.methods ?? {}, name)
        ? (receiver.type.methods?.[name]?.(receiver, call) ?? receiver)
        : object && callBuiltinMethod(object, call, (each, item) => this.#apply(each, { ...call, args: [item] }));
    const value = method ?? this.#links?.call(callee, call, scope) ?? this.#apply(callee, call);
    return { source, term, value, call: { ...call, callee } };
  }

  #apply(callee: Operand, call: Call): Value {
    const isWanted = [...call.args, ...call.named.values()].some((each) => carriesRouter(each.value));
    const value = isWanted ? valueOf(callee) : callee.value;
    if (value.kind === 'deferred') return deferred(() => this.#apply({ ...callee, value: forced(value) }, call));
    if (value.kind === 'external')
      return this.#functions.get(value.name)?.({ ...call, name: value.name.replace(/.*\./, '') }) ?? UNKNOWN;
    if (value.kind === 'decorator')
      return (call.args[0] && (value.apply(call.args[0]) ?? call.args[0].value)) ?? UNKNOWN;
    if (value.kind === 'class') return this.#construct(value, callee, call);
    if (value.kind !== 'function') return UNKNOWN;
    const { closure, self } = value;
    const invoke = (): Value => this.invoke(closure, call, self);
    const isDue =
      isWanted || this.modules.relevant.has(closure.scope.source.path) || (self && carriesRouter(self.value));
    return isDue ? invoke() : deferred(invoke);
  }

  #construct(type: Class, callee: Operand, call: Call): Value {
    // An application that extends its framework's class is such a router.
    for (const base of lineageOf(type).flatMap(({ bases }) => bases.map(valueOf))) {
      const made = base.kind === 'external' ? this.#functions.get(base.name)?.(call) : undefined;
      if (made?.kind === 'router') return made;
    }
    const self = { ...callee, value: this.#instance(type) };
    const { initializer } = this.ecosystem;
    if (initializer !== undefined) this.#apply(this.member(self, initializer), call);
    return self.value;
  }

  /** A block, which is written where it is passed, adds nothing to the depth of calls. */
  invoke(closure: Closure, given: Arguments, self?: Operand, isBlock = false): Value {
    const outer = this.#stack;
    const isCounted = !isBlock || closure.term.name !== '';
    if (isCounted && (outer.includes(closure) || outer.length >= MAX_CALL_DEPTH)) return UNKNOWN;
    closure.wasCalled = true;
    if (closure.trial) closure.trial.isWithdrawn = true;
    if (isCounted) this.#stack = [...outer, closure];
    const result = this.#enter(closure, given, self);
    this.#stack = outer;
    return result;
  }

  #enter(closure: Closure, given: Arguments | undefined, self: Operand | undefined): Value {
    const { term } = closure;
    const scope = new Scope(closure.scope.source, closure.scope);
    const { source } = scope;
    if (self) scope.names.set(term.self ?? (closure.owner ? 'this' : ''), self);
    for (const [at, { target, type, fallback, isRest }] of term.parameters.entries()) {
      const made = (value: Value): Operand => ({ source, term: target, value });
      const passed = isRest
        ? given && made({ kind: 'list', items: given.args.slice(at) })
        : ((target.op === 'name' ? given?.named.get(target.name) : undefined) ?? given?.args[at]);
      let operand = passed ?? (fallback ? this.evaluate(fallback, closure.scope) : made(UNKNOWN));
      if (type && ['unknown', 'deferred', 'external'].includes(operand.value.kind)) {
        const [{ value }, promised] = [operand, this.#promised(type, closure.scope)];
        const isVague = (): boolean => ['unknown', 'external'].includes(forced(value).kind);
        operand = { ...operand, value: deferred(() => (isVague() ? promised : value)) };
      }
      this.#bind(target, operand, scope, true);
    }
    const frame: Frame = { results: [], isConditional: false };
    this.#execute(term.body, scope, frame);
    // Early returns are for errors, so the last one says most.
    return firstKnown(frame.results.reverse());
  }
}
