/** Collects a file's form while a language walks its tree, and binds the names once all are declared. */
import { LineMap } from '../../../../workspace/strings/line-map.js';
import { constant, lastNameOf, receiverOf, UNKNOWN } from '../form.js';
import type { Block, Call, Field, FileForm, Name, Operator, Parameter, Place, Span, Value, Write } from '../form.js';

const ADDS_TO_RECEIVER =
  /^(?:push|unshift|append|extend|insert|add|addAll|put|set|update|write|Write|WriteString|Add|Set)$/;
const FILLS_LAST_ARGUMENT = /^(?:Decode|Unmarshal|(?:Should|Must)?Bind\w*|(?:Body|Query|Params)Parser|DecodeJSON)$/;
const FILLS_FIRST_ARGUMENT = /^(?:Fprint[fl]?n?|Copy|assign)$/;
const THROWS_UNLESS_VALID =
  /^_?(?:validate|(?:assert|ensure|check|verify|require)_?(?:is_?)?(?:safe|valid|allowed|within|inside))/i;
// Nothing that is asked of a constant lies further in.
const MAX_CONSTANT_LENGTH = 2000;

interface Binding {
  readonly variable: number;
  readonly from: number;
  /** Set where the name stands for something else: a receiver, or a field without `this`. */
  readonly meaning?: (name: Name) => Value;
}

interface Scope {
  readonly names: Map<string, Binding>;
  readonly outer: Scope | undefined;
}

export interface Declaration {
  readonly type?: Value | undefined;
  readonly parameter?: Parameter;
  /** Before this offset the name still means an outer variable. */
  readonly from?: number;
}

export interface Branch extends Block {
  readonly walk: () => unknown;
}

export class FormBuilder {
  readonly form: FileForm = {
    routines: [],
    variables: [],
    calls: [],
    guards: [],
    settings: [],
    fieldTypes: {},
    isPartial: false,
  };
  /** The class that is being walked. */
  owner = '';
  /** The function whose receiver `this` means. */
  method = 0;
  #routine = 0;
  #block: Block;
  #scope: Scope = { names: new Map(), outer: undefined };
  readonly #lines: LineMap;
  readonly #uses: [Name, Scope][] = [];
  readonly #writes: [Value, Write][] = [];

  constructor(readonly text: string) {
    this.#lines = new LineMap(text);
    this.#block = { start: 0, end: text.length, exits: false };
    this.form.routines.push({ ...this.place(0), name: '', owner: '', marks: [], returns: [] });
  }

  textOf(span: Span | undefined): string {
    return span ? this.text.slice(span.start, span.end) : '';
  }

  place(at: number): Place {
    const { line, column } = this.#lines.placeOf(at);
    return { at, line, column, routine: this.#routine };
  }

  literal(text: string): Value {
    return constant(text.slice(0, MAX_CONSTANT_LENGTH));
  }

  name(span: Span, name = this.textOf(span)): Value {
    const use: Name = { op: 'name', name, variable: -1, ...this.place(span.start) };
    this.#uses.push([use, this.#scope]);
    return use;
  }

  self(): Value {
    return { op: 'this', owner: this.owner, routine: this.method };
  }

  member(object: Value, span: Span, name = this.textOf(span)): Value {
    return { op: 'member', object, name, ...this.place(span.start) };
  }

  subscript(object: Value, key: Value, span: Span): Value {
    return key.op === 'constant' ? this.member(object, span, key.text) : { op: 'element', object, key };
  }

  field(name: string, value: Value, { start }: Span): Field {
    if (name !== '') this.form.settings.push({ name, value, ...this.place(start) });
    return { name, value };
  }

  call(callee: Value, args: readonly Value[], span: Span, named: readonly Field[] = []): Call {
    const call: Call = { op: 'call', callee, args, named, ...this.place('at' in callee ? callee.at : span.start) };
    this.form.calls.push(call);
    const name = lastNameOf(callee);
    let receiver = receiverOf(call);
    while (receiver?.op === 'call' && lastNameOf(receiver) === name) receiver = receiverOf(receiver);
    if (receiver && ADDS_TO_RECEIVER.test(name)) {
      const [key, value] = args;
      if (key && value && /^(?:put|set)$/i.test(name))
        this.assign(this.subscript(receiver, key, span), value, span, true);
      else this.assign(receiver, { op: 'concat', items: [UNKNOWN_TEXT, ...args] }, span, true);
    }
    const filled = FILLS_LAST_ARGUMENT.test(name) ? args.at(-1) : FILLS_FIRST_ARGUMENT.test(name) ? args[0] : undefined;
    if (filled) this.assign(filled, call, span, true);
    if (THROWS_UNLESS_VALID.test(name)) this.assume(call, span);
    return call;
  }

  binary(operator: string, left: Value, right: Value): Value {
    const test = (kind: Operator): Value => ({ op: 'test', operator: kind, items: [left, right] });
    if (operator === '+') return { op: 'concat', items: [...(left.op === 'concat' ? left.items : [left]), right] };
    if (operator === '&&' || operator === 'and') return test('and');
    if (operator === '||' || operator === 'or' || operator === '??') return test('or');
    if (operator === '==' || operator === '===') return test('equals');
    if (operator === '!=' || operator === '!==') return this.not(test('equals'));
    if (operator === 'in') return test('in');
    // What is left gives a number or a truth value.
    return operator === 'not in' ? this.not(test('in')) : constant('');
  }

  not(value: Value): Value {
    return { op: 'test', operator: 'not', items: [value] };
  }

  declare(name: string, { start }: Span, { type, parameter, from = 0 }: Declaration = {}): void {
    if (this.#scope.names.has(name)) return;
    const { line, routine } = this.place(start);
    const variable = this.form.variables.push({ name, routine, line, type, parameter, writes: [] }) - 1;
    this.#scope.names.set(name, { variable, from });
  }

  /** Declares a name and gives it its value. */
  define(name: string, span: Span, value: Value, declaration?: Declaration): void {
    this.declare(name, span, declaration);
    const end = declaration?.from ?? span.end;
    this.assign(this.name({ start: span.start, end }, name), value, { start: span.start, end });
    this.#rebindLast(name);
  }

  /** The name that is being defined means the new variable, although it stands before the end of its declaration. */
  #rebindLast(name: string): void {
    const [use] = this.#uses.pop() ?? [];
    if (use) use.variable = this.#scope.names.get(name)?.variable ?? -1;
  }

  declareReceiver(name: string): void {
    const self: Value = { op: 'this', name, owner: this.owner, routine: this.method };
    this.#scope.names.set(name, { variable: -1, from: 0, meaning: () => self });
  }

  declareField(name: string): void {
    const { owner } = this;
    const meaning = (use: Name): Value => ({
      ...use,
      op: 'member',
      object: { op: 'this', owner, routine: use.routine },
    });
    this.#scope.names.set(name, { variable: -1, from: 0, meaning });
  }

  /** Makes a name mean the variable of the scopes around, as Python's `global` does. */
  declareOuter(name: string): void {
    this.#scope.names.set(name, { variable: -1, from: Infinity });
  }

  assign(target: Value, value: Value, { start, end }: Span, isPartial = false): Value {
    const { line, routine } = this.place(start);
    this.#writes.push([target, { value, at: end, line, routine, block: this.#block, fields: [], isPartial }]);
    return value;
  }

  returns(value: Value): Value {
    this.form.routines[this.#routine]?.returns.push(value);
    return UNKNOWN;
  }

  /** The test holds for the rest of the block. */
  assume(test: Value, after: Span, holds = true): void {
    this.form.guards.push({ test, holds, start: after.end, end: this.#block.end });
  }

  branch(test: Value, whole: Span, whenTrue: Branch | undefined, whenFalse: Branch | undefined): void {
    for (const [arm, holds] of [
      [whenTrue, true],
      [whenFalse, false],
    ] as const) {
      if (!arm) continue;
      this.form.guards.push({ test, holds, start: arm.start, end: arm.end });
      this.inBlock(arm, arm.walk, arm.exits);
      if (arm.exits) this.assume(test, whole, !holds);
    }
  }

  choice(test: Value, whole: Span, arms: readonly (readonly [Span | undefined, () => Value])[]): Value {
    const items: Value[] = [];
    const [whenTrue, whenFalse] = arms.map(
      ([span, lower]) => span && { start: span.start, end: span.end, exits: false, walk: () => items.push(lower()) },
    );
    this.branch(test, whole, whenTrue, whenFalse);
    return { op: 'either', items };
  }

  /** For code that may not run. */
  inBlock({ start, end }: Span, walk: () => unknown, exits = false): Value {
    const outer = this.#block;
    this.#block = { start, end, exits };
    walk();
    this.#block = outer;
    return UNKNOWN;
  }

  inScope(walk: () => unknown): Value {
    const outer = this.#scope;
    this.#scope = { names: new Map(), outer };
    walk();
    this.#scope = outer;
    return UNKNOWN;
  }

  inClass(name: string, walk: () => unknown): Value {
    const outer = this.owner;
    this.owner = name;
    walk();
    this.owner = outer;
    return UNKNOWN;
  }

  inRoutine(
    span: Span,
    head: { readonly name: string; readonly at: number; readonly isMethod: boolean; readonly marks?: readonly Value[] },
    walk: () => unknown,
  ): Value {
    const [outer, outerMethod] = [this.#routine, this.method];
    const { name, at, isMethod, marks = [] } = head;
    const owner = isMethod ? this.owner : '';
    const routine = this.form.routines.push({ ...this.place(at), name, owner, marks, returns: [] }) - 1;
    this.#routine = routine;
    if (isMethod) this.method = routine;
    this.inScope(() => this.inBlock(span, walk));
    [this.#routine, this.method] = [outer, outerMethod];
    return { op: 'function', routine };
  }

  finish(isPartial: boolean): FileForm {
    for (const [use, innermost] of this.#uses) {
      for (let scope: Scope | undefined = innermost; scope; scope = scope.outer) {
        const binding = scope.names.get(use.name);
        if (!binding || use.at < binding.from) continue;
        if (binding.meaning) Object.assign(use, binding.meaning(use));
        else use.variable = binding.variable;
        break;
      }
    }
    for (const [target, write] of this.#writes) this.#record(target, write);
    this.form.isPartial = isPartial;
    return this.form;
  }

  #record(target: Value, write: Write): void {
    if (target.op === 'member') {
      const owner = target.object.op === 'this' ? target.object.owner : undefined;
      const { name, at, line, column, routine } = target;
      this.form.settings.push({ name, value: write.value, owner, at, line, column, routine });
      this.#record(target.object, { ...write, fields: [name, ...write.fields], isPartial: true });
    } else if (target.op === 'element') this.#record(target.object, { ...write, isPartial: true });
    else if (target.op === 'name') this.form.variables[target.variable]?.writes.push(write);
  }
}

/** Stands for what a builder or list already holds, so that what is added is not taken for its start. */
const UNKNOWN_TEXT = constant('…');
