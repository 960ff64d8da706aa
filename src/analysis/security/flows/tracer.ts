/** Walks back from a sink's argument until it meets a source, a sanitiser or a limit. */
import { isType } from '../../../graph/hierarchy.js';
import type { TraceStep } from '../model.js';
import { lastNameOf, receiverOf, spellingOf } from './form.js';
import type { Call, Member, Name, This, Value, Variable } from './form.js';
import { isGuarded } from './guards.js';
import { fullNameOf } from './names.js';
import { isAt, isStorage, operandsOf, type Located, type Program } from './program.js';
import { flattened, formattedBy, partsOfHost, readsAsSql, scriptOf } from './shapes.js';
import type { FlowRule } from './tables/table.js';
import type { Unit } from './unit.js';

// A flow that a reader could check is found in far fewer. It bounds the time that one sink takes.
const MAX_STEPS = 1500;
// Calls entered and callers gone to, on one path.
const MAX_HOPS = 10;
// A deeper path into an object is a loop over a linked structure.
const MAX_FIELDS = 4;

/** In place of a field: only the program of this vector matters, or the script that it gives to a shell. */
export const PROGRAM = '@program';

const HARMLESS_TYPE =
  /^(?:u?int\d*|float\d*|long|double|bool(?:ean)?|number|Integer|Long|Double|Boolean|UUID|Literal|date(?:time)?|Decimal)$/;
const HARMLESS_FIELD = /[\s:](?:u?int\d*|float\d*|bool(?:ean)?|number)\s*(?:[;=`]|$)|\b(?:int|long|Integer|Long) \w+$/;
const HANDS_ON_RECEIVER = /^(?:forEach|map|flatMap|filter|find|some|every|reduce|then|on|ifPresent)$/;

export interface Flow {
  readonly origin: 'request' | 'tool';
  /** The source first. */
  readonly steps: readonly TraceStep[];
}

interface Frame {
  readonly call: Located<Call>;
  readonly routine: number;
  readonly outer: Frame | undefined;
}

interface State {
  readonly unit: Unit;
  /** The part of the value that is wanted, outermost first. */
  readonly fields: readonly string[];
  /** The calls that the walk has entered, to whose arguments a parameter leads. */
  readonly frame: Frame | undefined;
  readonly hops: number;
}

type Found = Promise<Flow | undefined>;

async function firstOf<T>(items: Iterable<T>, follow: (item: T) => Found): Found {
  for (const item of items) {
    const flow = await follow(item);
    if (flow) return flow;
  }
  return undefined;
}

function sourceAt({ path }: Unit, line: number, text: string, origin: Flow['origin'] = 'request'): Flow {
  return { origin, steps: [{ path, line, text }] };
}

function through(flow: Flow | undefined, { path }: Unit, line: number, text: string): Flow | undefined {
  const last = flow?.steps.at(-1);
  return !flow || (last?.path === path && last.line === line)
    ? flow
    : { ...flow, steps: [...flow.steps, { path, line, text }] };
}

/** One walk. Afterwards its fields say what it saw on the way. */
export class Tracer {
  sawSql = false;
  sawUnknown = false;
  #steps = 0;
  readonly #seen = new Map<object, Set<string>>();

  constructor(
    private readonly program: Program,
    private readonly rule: FlowRule,
  ) {}

  trace(unit: Unit, value: Value, fields: readonly string[]): Found {
    return this.#walk(value, { unit, fields, frame: undefined, hops: 0 });
  }

  #isNew(value: Value, { fields, frame }: State): boolean {
    const key = `${fields.join('.')} ${frame?.call.unit.path}:${frame?.call.item.at}`;
    const keys = this.#seen.get(value) ?? new Set();
    this.#seen.set(value, keys);
    return keys.size < keys.add(key).size;
  }

  #any(values: readonly Value[], state: State): Found {
    return firstOf(values, (value) => this.#walk(value, state));
  }

  #unknown(): undefined {
    this.sawUnknown = true;
    return undefined;
  }

  async #walk(value: Value, state: State): Found {
    if (++this.#steps > MAX_STEPS || state.hops > MAX_HOPS) return this.#unknown();
    if (!this.#isNew(value, state)) return undefined;
    const [field, ...deeper] = state.fields;
    switch (value.op) {
      case 'constant':
        this.sawSql ||= readsAsSql(state.unit, [value]);
        return undefined;
      case 'name':
      case 'member':
        return this.#reference(value, state);
      case 'this':
        return this.#self(value, state);
      case 'call':
        return this.#call(value, state);
      case 'element':
      case 'spread':
        return this.#walk(value.object, state);
      case 'concat':
        return this.#built(value.items, state);
      case 'either':
        return this.#any(value.items, state);
      case 'test':
        if (value.operator === 'and') return this.#any(value.items.slice(1), state);
        return value.operator === 'or' ? this.#any(value.items, state) : undefined;
      case 'list': {
        if (field === PROGRAM) return this.#built(value.items, state);
        const item = value.items[Number(field)];
        if (item) return this.#walk(item, { ...state, fields: deeper });
        this.#note(value.items, state);
        return this.#any(value.items, state);
      }
      case 'record':
        // An object is no text, so only a field of it can be the value that is wanted.
        if (field === undefined && this.rule !== 'unsafe-deserialization' && !value.type) return undefined;
        return firstOf(value.fields, async ({ name, value: held }) => {
          if (name === '') return this.#walk(held, state);
          return name === field || (field === undefined && this.rule === 'ssrf' && name === 'Host')
            ? this.#walk(held, { ...state, fields: deeper })
            : undefined;
        });
      case 'function':
        return this.#any(state.unit.form.routines[value.routine]?.returns ?? [], state);
      default:
        return this.#unknown();
    }
  }

  #note(items: readonly Value[], { unit }: State): void {
    this.sawSql ||= readsAsSql(unit, items);
  }

  #built(items: readonly Value[], state: State): Found {
    const { unit, fields } = state;
    this.#note(items, state);
    if (fields[0] !== PROGRAM) return this.#any(this.rule === 'ssrf' ? partsOfHost(unit, items) : items, state);
    const vector = flattened(unit, items).filter((item) => unit.textOf(item) !== '');
    const script = scriptOf(unit, vector);
    return script ? this.#any(script, { ...state, fields: [] }) : this.#any(vector.slice(0, 1), state);
  }

  async #isSource(unit: Unit, value: Value): Promise<boolean> {
    const { sources } = unit.table;
    const name = await fullNameOf(this.program, unit, value);
    if (sources.test(name)) return true;
    // By its spelling alone, a request must be something that the function was given.
    let root = value;
    while (root.op === 'member' || root.op === 'call') root = root.op === 'call' ? root.callee : root.object;
    const variable = root.op === 'name' ? unit.form.variables[root.variable] : undefined;
    const isGiven =
      variable?.parameter !== undefined && (!variable.type || /Request$|Context$|^Req/.test(lastNameOf(variable.type)));
    return isGiven && !/Client|Outgoing/.test(name) && sources.test(`?${spellingOf(value)}`);
  }

  async #reference(value: Name | Member, state: State): Found {
    const { unit, fields } = state;
    if (isGuarded(unit, value, this.rule)) return undefined;
    if (await this.#isSource(unit, value)) {
      // An upload's `path` is chosen by the server.
      const isStored =
        /^files?$/.test(value.name) && fields.some((each) => /^(?:path|destination|tempFilePath|filepath)$/.test(each));
      return isStored ? undefined : sourceAt(unit, value.line, spellingOf(value));
    }
    // A helper that is given the whole request may call it anything.
    const part: Member | undefined =
      fields[0] === undefined ? undefined : { ...value, op: 'member', object: value, name: fields[0] };
    if (
      part &&
      /^_?req(?:uest)?$/.test(value.name) &&
      !isGuarded(unit, part, this.rule) &&
      (await this.#isSource(unit, part))
    )
      return sourceAt(unit, value.line, spellingOf(part));
    const variable = value.op === 'name' ? unit.form.variables[value.variable] : undefined;
    if (value.op === 'name' && variable && variable.writes[0]?.value.op !== 'import')
      return this.#variable(value, variable, state);

    const symbol = unit.targetsAt(value).find(isStorage);
    if (symbol && HARMLESS_FIELD.test(symbol.signature)) return undefined;
    if (value.op === 'member') {
      if (/^(?:length|size)$/.test(value.name)) return undefined;
      const isBasename =
        this.rule === 'path-traversal' &&
        /^(?:name|stem|suffix)$/.test(value.name) &&
        lastNameOf(value.object) === 'Path';
      if (isBasename) return undefined;
      const flow = await this.#walk(value.object, { ...state, fields: [value.name, ...fields].slice(0, MAX_FIELDS) });
      if (flow) return flow;
    }
    // Whoever sets a field of some other instance says nothing of this one.
    const isShared =
      value.op === 'name' || value.object.op === 'this' || symbol?.kind === 'variable' || symbol?.kind === 'constant';
    if (!symbol || !isShared) return value.op === 'name' ? this.#unknown() : undefined;
    if (state.frame && value.op === 'member' && value.object.op === 'this') return undefined;
    const flow = await firstOf(await this.program.valuesOf(symbol), (held) =>
      this.#walk(held.item, { unit: held.unit, fields, frame: undefined, hops: state.hops + 1 }),
    );
    return through(flow, unit, value.line, spellingOf(value));
  }

  async #variable(use: Name, variable: Variable, state: State): Found {
    const { unit, fields } = state;
    if (variable.type && HARMLESS_TYPE.test(lastNameOf(variable.type))) return undefined;
    const { writes, seesInitial } = unit.reaching(use);
    if (fields[0] === PROGRAM && writes.some(({ isPartial }) => isPartial)) {
      const parts = writes
        .toReversed()
        .flatMap(({ value, isPartial }) => (isPartial && value.op === 'concat' ? value.items.slice(1) : value));
      return this.#built(parts, state);
    }
    this.#note(
      writes.map(({ value }) => value),
      state,
    );
    const flow = await firstOf(writes, async (write) => {
      if (write.fields.some((name, at) => fields[at] !== name)) return undefined;
      const found = await this.#walk(write.value, { ...state, fields: fields.slice(write.fields.length) });
      return through(found, unit, write.line, variable.name);
    });
    return flow ?? (seesInitial && variable.parameter ? this.#parameter(variable, state) : undefined);
  }

  async #self(self: This, state: State): Found {
    const { unit, frame, fields } = state;
    const [field = '', ...deeper] = fields;
    const settings = unit.settingsOf(self.owner, field);
    // Within a call, the receiver says which instance is meant, and so which arguments its constructor had.
    const entered = frame?.routine === self.routine ? frame : undefined;
    const receiver = entered && receiverOf(entered.call.item);
    if (entered && receiver) {
      const flow = await this.#walk(receiver, { ...state, unit: entered.call.unit, frame: entered.outer });
      if (flow) return flow;
    }
    const own = await firstOf(settings, async ({ value, line, routine }) => {
      const isInitial = /^(?:constructor|__init__)$/.test(unit.form.routines[routine]?.name ?? '');
      if (receiver && receiver.op !== 'this' && isInitial && value.op === 'name') return undefined;
      return through(await this.#walk(value, { ...state, fields: deeper }), unit, line, `this.${field}`);
    });
    if (own || entered || self.routine === 0 || settings.length > 0) return own;
    this.sawUnknown = true;
    return firstOf(await this.program.usesOf(unit, self.routine), async ({ unit: home, item }) => {
      // The receiver of a call through a general interface is most likely of some other type.
      const callees = await this.program.calleesOf(home, item);
      if (!callees.some((each) => each.unit.path === unit.path && each.item === self.routine)) return undefined;
      const object = receiverOf(item);
      const flow = object && (await this.#walk(object, { unit: home, fields, frame: undefined, hops: state.hops + 1 }));
      return through(flow, home, item.line, spellingOf(item));
    });
  }

  async #parameter(variable: Variable, state: State): Found {
    const { unit, fields, frame } = state;
    const { name, line, routine, parameter } = variable;
    if (!parameter) return undefined;
    const origin = originOf(unit, variable);
    if (origin) return sourceAt(unit, line, name, origin);
    const passed = async (call: Located<Call>, outer: Frame | undefined, hops: number): Found => {
      const flow = await firstOf(argumentsFor(call.item, variable, fields), ([value, wanted]) =>
        this.#walk(value, { unit: call.unit, fields: wanted, frame: outer, hops }),
      );
      return through(through(flow, call.unit, call.item.line, spellingOf(call.item)), unit, line, name);
    };
    if (frame?.routine === routine) return passed(frame.call, frame.outer, state.hops);

    const uses = await this.program.usesOf(unit, routine);
    if (uses.length === 0) return this.#unknown();
    const symbol = unit.symbolOf(routine);
    return firstOf(uses, async (use) => {
      const { unit: home, item: call } = use;
      const isIt = (value: Value): boolean => {
        const found = home.resolved(value);
        if (found.op === 'function') return home === unit && found.routine === routine;
        return (
          (value.op === 'name' || value.op === 'member') &&
          !isAt(value, call) &&
          home.targetsAt(value).some((each) => each === symbol)
        );
      };
      const position = operandsOf(call).findIndex(isIt);
      if (position < 0) return passed(use, undefined, state.hops + 1);
      const callee = await fullNameOf(this.program, home, call.callee);
      const registration = home.table.registrations.find(
        (each) => each.callee.test(callee) || each.callee.test(spellingOf(call.callee)),
      );
      if (registration?.isInput(parameter.index, fields[0])) return sourceAt(unit, line, name, registration.origin);
      // As in `add_task(work, value)`, which calls it with the arguments that follow.
      if (
        /^(?:add_task|submit|to_thread|run_in_executor|run_in_threadpool|partial|setImmediate)$/.test(lastNameOf(call))
      )
        return passed(
          { unit: home, item: { ...call, args: call.args.slice(position + 1) } },
          undefined,
          state.hops + 1,
        );
      const receiver = receiverOf(call);
      if (!receiver || !HANDS_ON_RECEIVER.test(lastNameOf(call))) return this.#unknown();
      if (await this.#isSource(home, call)) return sourceAt(home, call.line, spellingOf(call));
      return through(await this.#walk(receiver, { ...state, unit: home }), unit, line, name);
    });
  }

  async #call(call: Call, state: State): Found {
    const { unit, fields } = state;
    const { sanitisers, carriers } = unit.table;
    const name = await fullNameOf(this.program, unit, call.callee);
    if (sanitisers.all?.test(name) || sanitisers[this.rule]?.test(name) || this.#isScrubbed(unit, call))
      return undefined;
    if (call.named.some((each) => each.name === 'type' && HARMLESS_TYPE.test(lastNameOf(each.value)))) return undefined;
    if (unit.table.sources.test(name) || (await this.#isSource(unit, call)))
      return sourceAt(unit, call.line, spellingOf(call));
    const pieces = formattedBy(unit, call);
    if (pieces) return this.#built(pieces, state);

    const last = lastNameOf(call);
    const receiver = receiverOf(call);
    const type = unit.targetsAt(call).find(isType);
    const callees = await this.program.calleesOf(unit, call);
    const inRepository = await firstOf(callees, async ({ unit: home, item: routine }) => {
      const frame = { call: { unit, item: call }, routine, outer: state.frame };
      const inside = { unit: home, fields, frame, hops: state.hops + 1 };
      const { returns = [], owner = '' } = home.form.routines[routine] ?? {};
      if (!type) return this.#any(returns, inside);
      const settings = home.settingsOf(owner, fields[0] ?? '').filter((each) => each.routine === routine);
      return this.#any(
        settings.map(({ value }) => value),
        { ...inside, fields: fields.slice(1) },
      );
    });
    const isCarrier = carriers.test(last) || /^Paths\.get$/.test(name);
    if (inRepository || (callees.length > 0 && unit.targetsAt(call).length > 0 && !(type && isCarrier)))
      return through(inRepository, unit, call.line, spellingOf(call));

    const whole = { ...state, fields: fields.filter((each) => each === PROGRAM) };
    if (type && !isCarrier) {
      // A data class, whose fields are its arguments.
      const named = call.named.filter((each) => each.name === '' || each.name === fields[0]).map(({ value }) => value);
      return fields.length > 0 ? this.#any([...named, ...call.args], whole) : undefined;
    }
    const key = /^(?:get|Get|pop)$/.test(last) ? unit.textOf(call.args[0]) : undefined;
    if (receiver && key !== undefined && !isCarrier)
      return this.#walk(receiver, { ...state, fields: [key, ...fields] });
    if (receiver && /^(?:map|flatMap|then)$/.test(last) && call.args[0]?.op === 'function')
      return this.#walk(call.args[0], state);
    if (last === 'map' && call.args[0] && sanitisers.all?.test(lastNameOf(call.args[0]))) return undefined;
    if (!isCarrier) return receiver ? this.#walk(receiver, whole) : this.#unknown();
    if (whole.fields.length > 0 && /^(?:of|asList)$/.test(last)) return this.#built(call.args, state);
    // A path that is added to a URL leaves its host alone.
    const operands =
      this.rule === 'ssrf' && /^(?:JoinPath|joinpath)$/.test(last) ? call.args.slice(0, 1) : operandsOf(call);
    this.#note([...(receiver ? [receiver] : []), ...operands], state);
    return firstOf([...operands, ...(receiver ? [receiver] : [])], (value) => {
      const held = unit.resolved(value);
      return held.op === 'record'
        ? this.#any(
            held.fields.map((each) => each.value),
            whole,
          )
        : this.#walk(value, whole);
    });
  }

  /** A replacement that keeps only a class of plain characters. */
  #isScrubbed(unit: Unit, call: Call): boolean {
    return (
      /^(?:replace|replaceAll|sub)$/.test(lastNameOf(call)) &&
      /^\/?(?:\[\^(?:\\[wd.-]|[\w.-])+\]|\\[WD])\+?(?:\/\w*g\w*)?$/.test(unit.textOf(call.args[0]) ?? '')
    );
  }
}

/** For a parameter that a framework fills, going by its own marks and those of its function. */
function originOf({ form, table }: Unit, { name, type, routine, parameter }: Variable): Flow['origin'] | undefined {
  const own = parameter?.marks ?? [];
  if (own.some((mark) => mark.op === 'call' && mark.args.some((arg) => /^Parse\w+Pipe$/.test(lastNameOf(arg)))))
    return undefined;
  if (own.some((mark) => table.sourceMarks?.test(lastNameOf(mark)))) return 'request';
  if ([name, ...[...own, ...(type ? [type] : [])].map(lastNameOf)].some((each) => table.injected?.test(each)))
    return undefined;
  const { marks = [], name: method = '' } = form.routines[routine] ?? {};
  for (const mark of marks) {
    const spelling = spellingOf(mark.op === 'call' ? mark.callee : mark);
    const route = mark.op === 'call' && mark.args[0]?.op === 'constant' ? mark.args[0].text : '';
    if (table.toolMarks?.test(spelling)) return 'tool';
    if (table.routeMarks?.test(spelling))
      return new RegExp(`<(?:int|float|uuid):${name.replaceAll('$', '')}>`).test(route) ? undefined : 'request';
  }
  // A class-based view is given what its URL captured, after the request.
  const isView =
    /^(?:get|post|put|patch|delete)$/.test(method) &&
    form.variables.some((each) => each.routine === routine && each.name === 'request' && each.parameter?.index === 0);
  return isView && table.injected && !parameter?.isRest ? 'request' : undefined;
}

/** The arguments that may be bound to a parameter, each with the part of it that is wanted. */
function argumentsFor(
  { args, named }: Call,
  { name, parameter }: Variable,
  fields: readonly string[],
): [Value, readonly string[]][] {
  const { index = 0, isRest = false } = parameter ?? {};
  const byName = named.find((each) => each.name === (isRest ? fields[0] : name));
  if (byName) return [[byName.value, isRest ? fields.slice(1) : fields]];
  const spread = named.flatMap((each) => (each.name === '' ? each.value : []));
  if (isRest) return [{ op: 'list', items: args.slice(index) } as const, ...spread].map((value) => [value, fields]);
  const given = args.slice(0, index).find(({ op }) => op === 'spread') ?? args[index];
  if (given) return [[given, fields]];
  return named.filter((each) => each.name === '').map(({ value }) => [value, [name, ...fields]]);
}
