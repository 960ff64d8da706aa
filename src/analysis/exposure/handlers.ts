/** From what is passed as a handler to the symbols that run, and the wrappers around them. */
import { isCallKind, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { valueOf, type Operand } from './evaluation/values.js';
import type { Exposure } from './model.js';
import type { Guard } from './routers.js';
import type { Source } from './syntax/sources.js';
import { lastNameOf, type ClassTerm, type FunctionTerm } from './syntax/tree.js';

export interface Handler {
  readonly symbol?: CodeSymbol | undefined;
  readonly inline?: Exposure['inline'];
  /** The calls that it was passed through, from the outermost. */
  readonly wrappers: readonly Guard[];
}

const RUNNABLE: ReadonlySet<string> = new Set(['function', 'method', 'class', 'struct', 'callback']);

/** The symbol that a function or class is declared as, where it has a name. */
export function symbolOfTerm(
  snapshot: Snapshot,
  source: Source,
  term: FunctionTerm | ClassTerm,
): CodeSymbol | undefined {
  const [first, last] = [source.placeOf(term.start).line, source.placeOf(term.end - 1).line];
  return snapshot
    .symbolsIn(source.path)
    .find(({ name, line, endLine, kind }) =>
      term.name === ''
        ? line === first && endLine === last && (kind === 'function' || kind === 'method')
        : name === term.name && first <= line && line <= last,
    );
}

function targetAt(snapshot: Snapshot, { source, term }: Operand): CodeSymbol | undefined {
  if (term.op !== 'name' && term.op !== 'member') return undefined;
  const { line, column } = source.placeOf(term.end - term.name.length);
  const isUse = (kind: Parameters<typeof isCallKind>[0]): boolean =>
    isCallKind(kind) || kind === 'references' || kind === 'reads';
  return snapshot.edgesIn(source.path).find((edge) => edge.line === line && edge.column === column && isUse(edge.kind))
    ?.target;
}

/** False for a parameter such as `convert func(string) string`, whose function is given no request. */
function mayTakeHandler(callee: Operand, position: number): boolean {
  const value = valueOf(callee);
  if (value.kind !== 'function') return true;
  const { term, scope } = value.closure;
  const type = term.parameters[position]?.type;
  const written = type ? scope.source.textOf(type) : '';
  return !written.startsWith('func(') || /Request|Context|Ctx/.test(written);
}

/** `home` is the file of the registration: only there can a literal be shown by its lines alone. */
export function handlerOf(snapshot: Snapshot, operand: Operand, home: Source, isArgument = false): Handler | undefined {
  const { term, source, call, from } = operand;
  const target = targetAt(snapshot, operand);
  if (target && RUNNABLE.has(target.kind)) return { symbol: target, wrappers: [] };
  if (call?.object && lastNameOf(term) === 'bind') return handlerOf(snapshot, call.object, home, isArgument);
  if (call) {
    for (const each of call.args.filter((_, at) => mayTakeHandler(call.callee, at)).toReversed()) {
      const inner = handlerOf(snapshot, each, home, true);
      if (inner) return { ...inner, wrappers: [{ ...operand, isWrapper: true }, ...inner.wrappers] };
    }
    // A function that makes the handler holds its code.
    const maker = targetAt(snapshot, call.callee);
    const isMaker = maker && (!isArgument || valueOf(operand).kind === 'function');
    return isMaker ? { symbol: maker, wrappers: [] } : undefined;
  }
  if (term.op === 'function' && term.name === '' && source === home) {
    const inline = { startLine: source.placeOf(term.start).line, endLine: source.placeOf(term.end - 1).line };
    return { inline, wrappers: [] };
  }
  const held = from && handlerOf(snapshot, from, home, isArgument);
  if (held) return held;
  const value = valueOf(operand);
  const declared = value.kind === 'function' ? value.closure : value.kind === 'class' ? value : undefined;
  const symbol =
    (declared && symbolOfTerm(snapshot, declared.scope.source, declared.term)) ?? (isArgument ? undefined : target);
  return symbol && { symbol, wrappers: [] };
}
