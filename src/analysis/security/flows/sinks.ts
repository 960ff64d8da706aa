/** The calls of a file that its table names, and what flows into them. */
import type { SecurityFinding, Severity } from '../model.js';
import { lastNameOf, receiverOf, spellingOf, type Call, type Field, type Value } from './form.js';
import { fullNameOf } from './names.js';
import type { Program } from './program.js';
import { formattedBy } from './shapes.js';
import { FLOW_RULES, type FlowRule, type Sink } from './tables/table.js';
import { PROGRAM, Tracer, type Flow } from './tracer.js';
import type { Unit } from './unit.js';

export interface NamedCall {
  readonly call: Call;
  readonly name: string;
  readonly sinks: readonly Sink[];
}

const RUNS_CODE: ReadonlySet<FlowRule> = new Set([
  'command-injection',
  'code-injection',
  'template-injection',
  'unsafe-deserialization',
]);
// Paths and URLs are built from variables everywhere, so for them only a traced flow is worth a line.
const REPORTS_BUILT_TEXT: ReadonlySet<FlowRule> = new Set(['command-injection', 'code-injection', 'sql-injection']);

export async function namedCallsOf(program: Program, unit: Unit): Promise<NamedCall[]> {
  const found: NamedCall[] = [];
  for (const call of unit.form.calls) {
    const name = await fullNameOf(program, unit, call.callee);
    const spelling = `?${spellingOf(call.callee)}`;
    // A function of the repository is walked into, whatever it is called.
    const isOwn = (): boolean => unit.targetsAt(call).some(({ kind }) => kind === 'function');
    const sinks = unit.table.sinks.filter(
      ({ callee, unless }) =>
        (callee.test(name) || callee.test(spelling)) &&
        !unless?.test(argumentsText(unit, call)) &&
        (name.includes('.') || !isOwn()),
    );
    found.push({ call, name, sinks });
  }
  return found;
}

/** Named arguments, and the fields of the objects among the others. */
function optionsOf(unit: Unit, { args, named }: Call): Field[] {
  return [...named, ...args.map((arg) => unit.resolved(arg)).flatMap((arg) => (arg.op === 'record' ? arg.fields : []))];
}

export function describe(unit: Unit, value: Value): string {
  if (value.op === 'function')
    return `=>${(unit.form.routines[value.routine]?.returns ?? []).map((each) => unit.textOf(each) ?? '…').join()}`;
  return unit.textOf(value) ?? spellingOf(value);
}

export function argumentsText(unit: Unit, call: Call): string {
  const options = optionsOf(unit, call).map(({ name, value }) => `${name}=${describe(unit, value)}`);
  return [...call.args.map((arg) => describe(unit, arg)), ...options].join(' ');
}

function harmfulParts(unit: Unit, call: Call, sink: Sink): [Value, string[]][] {
  const { args = [0], vectorFrom } = sink;
  const keys = args.filter((each) => typeof each === 'string');
  const named = call.named.filter(({ name }) => keys.includes(name)).map(({ value }) => value);
  if (vectorFrom !== undefined) {
    const items = [...call.args.slice(vectorFrom), ...named];
    const shell = optionsOf(unit, call).find(({ name }) => name === 'shell');
    const usesShell = shell !== undefined && !/^(?:false|none|0)$/.test(unit.textOf(shell.value) ?? '');
    return usesShell ? items.map((item) => [item, []]) : [[{ op: 'list', items }, [PROGRAM]]];
  }
  const positional = args.flatMap((at) =>
    typeof at === 'string' ? [] : ((at < 0 ? receiverOf(call) : call.args[at]) ?? []),
  );
  const [first] = positional;
  const options =
    first && unit.resolved(first).op === 'record' ? keys.map((key): [Value, string[]] => [first, [key]]) : [];
  // What follows a statement's text is bound to it as data.
  const text =
    sink.needsSql && /ctx|context|^…$/i.test(first?.op === 'name' || first?.op === 'call' ? spellingOf(first) : '')
      ? positional.slice(1)
      : positional;
  const isText =
    first?.op === 'concat' || unit.textOf(first) || (first && /quer|sql|stmt|^q$|printf/i.test(lastNameOf(first)));
  const values = [...(sink.needsSql && isText ? text.slice(0, 1) : text), ...named];
  return [...values.map((value): [Value, string[]] => [value, []]), ...options];
}

function isBuilt(unit: Unit, value: Value): boolean {
  const found = unit.resolved(value);
  return found.op === 'concat' || (found.op === 'call' && formattedBy(unit, found) !== undefined);
}

function severityOf(rule: FlowRule, { origin }: Flow, { info }: Unit): Severity {
  // Go's decoder and templates call only what the program hands them.
  if (info.family === 'go' && rule === 'unsafe-deserialization') return 'medium';
  if (info.family === 'go' && rule === 'template-injection') return 'high';
  // To read the file or the page that it is asked for is the purpose of many tools.
  if (origin === 'tool') return rule === 'path-traversal' || rule === 'ssrf' ? 'medium' : 'high';
  return RUNS_CODE.has(rule) || rule === 'sql-injection' ? 'critical' : 'high';
}

export async function flowInto(
  program: Program,
  unit: Unit,
  { call, name, sinks }: NamedCall,
): Promise<SecurityFinding | undefined> {
  const { path } = unit;
  const { line } = call;
  const shown = shownName(call, name);
  let suspicion: SecurityFinding | undefined;
  for (const sink of sinks) {
    const { rule } = sink;
    const { harm } = FLOW_RULES[rule];
    for (const [value, fields] of harmfulParts(unit, call, sink)) {
      const tracer = new Tracer(program, rule);
      const flow = await tracer.trace(unit, value, fields);
      if (sink.needsSql && !tracer.sawSql) continue;
      if (flow) {
        const input = flow.origin === 'tool' ? "A tool's argument" : 'Request input';
        const message = `${input} (${flow.steps[0]?.text}) reaches ${harm} in ${shown}.`;
        return {
          rule,
          severity: severityOf(rule, flow, unit),
          path,
          line,
          message,
          trace: [...flow.steps, { path, line, text: shown }],
        };
      }
      if (tracer.sawUnknown && REPORTS_BUILT_TEXT.has(rule) && isBuilt(unit, value))
        suspicion ??= {
          rule,
          severity: 'low',
          path,
          line,
          message: `A string built from values of unknown origin is ${harm} in ${shown}.`,
          trace: [],
        };
    }
  }
  return suspicion;
}

export function shownName(call: Call, name: string): string {
  return /^[\w./@-]+$/.test(name) ? name : spellingOf(call.callee, true);
}
