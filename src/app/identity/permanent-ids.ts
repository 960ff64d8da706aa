/** Lets every tool take a permanent id: before a call runs, each is replaced by the symbol's id in the graph. */
import type { Answer, Prepared, Tool, ToolContext } from '../../toolkit/tool.js';

type Arguments = Readonly<Record<string, unknown>>;

const ID = /\bsym-[0-9a-f]{16}\b/;
const SINGLE = ['symbol', 'from', 'to', 'query'];
const PLURAL = ['symbols', 'changed_symbols', 'implements'];

function namesOneOf(value: unknown): boolean {
  return typeof value === 'string' ? ID.test(value) : Array.isArray(value) && value.some(namesOneOf);
}

export function hasPermanentId(args: Arguments): boolean {
  return [...SINGLE, ...PLURAL].some((name) => namesOneOf(args[name]));
}

async function withLocators(args: Arguments, context: ToolContext): Promise<{ args: Arguments; context: ToolContext }> {
  const { Ledger } = await import('../../toolsets/identity/ledger.js');
  const ledger = await Ledger.of(context);
  const redirected: Record<string, string> = {};
  const resolve = async (value: unknown): Promise<unknown> => {
    const id = typeof value === 'string' ? new RegExp(`^\\W*(${ID.source})\\W*$`).exec(value)?.[1] : undefined;
    if (id === undefined) return value;
    const found = await ledger.findCurrent(id);
    if (found.id !== id) redirected[id] = found.id;
    return found.locator;
  };
  const resolved = { ...args };
  for (const name of SINGLE) if (namesOneOf(args[name])) resolved[name] = await resolve(args[name]);
  for (const name of PLURAL.filter((each) => namesOneOf(args[each]))) {
    const value = args[name];
    const items: unknown[] = Array.isArray(value) ? value : (String(value).match(/[^\s,[\]"']+/g) ?? []);
    resolved[name] = await Promise.all(items.map(resolve));
  }
  const [from] = Object.keys(redirected);
  if (from === undefined) return { args: resolved, context };
  const lines = Object.entries(redirected).map(
    ([old, now]) => `${old} is retired, and was reviewed as the same symbol as ${now}`,
  );
  return {
    args: resolved,
    context: {
      ...context,
      preface: {
        text: [...(context.preface ? [context.preface.text] : []), ...lines].join('\n'),
        data: { ...context.preface?.data, resolved_from: from },
      },
    },
  };
}

/** `prepare` has accepted `given`. The identity tools read ids themselves, since theirs may be retired. */
export function takingPermanentIds(
  tool: Tool,
  given: unknown,
  prepare: (args: unknown) => Prepared<ToolContext>,
): Prepared<ToolContext> {
  const prepared = prepare(given);
  const args = (given ?? {}) as Arguments;
  if (tool.toolset === 'identity' || !hasPermanentId(args)) return prepared;
  // A write happens once for each preparation, so one that is asked again must be given the same one.
  const known = new Map<string, Prepared<ToolContext>>();
  const answer = async (asked: ToolContext): Promise<Answer> => {
    const { args: resolved, context } = await withLocators(args, asked);
    const key = tool.permission === 'read' ? JSON.stringify(resolved) : '';
    const work = known.get(key) ?? prepare(resolved);
    known.set(key, work);
    return work(context);
  };
  return Object.assign(answer, { repo: prepared.repo });
}
