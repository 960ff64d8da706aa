/** Which paths below `.Values` an action reads, through `with`, variables and `index`. */
import type { Mention } from '../format.js';
import { stringIn, type ActionToken } from './actions.js';

/** Keys below `.Values`. Undefined for anything else. */
export type ValuePath = readonly string[] | undefined;

export interface Scope {
  readonly dot: ValuePath;
  readonly variables: Map<string, ValuePath>;
}

/** These take a mapping and then keys in it. */
const LOOKUPS = new Set(['index', 'get', 'hasKey']);

function pathOfField(text: string, { dot, variables }: Scope): ValuePath {
  if (!/^[.$]/.test(text)) return undefined;
  const [head = '', ...fields] = text.split('.');
  const names = fields.filter((field) => field !== '');
  const base = head === '' ? dot : variables.get(head);
  // Helpers are handed the root under many names: `$root.Values`, `.context.Values`.
  if (names.includes('Values')) return names.slice(names.indexOf('Values') + 1);
  return base && [...base, ...names];
}

/** The value that starts at a token, and the position after it. */
function operandAt(tokens: readonly ActionToken[], start: number, scope: Scope): { path: ValuePath; next: number } {
  let path = pathOfField(tokens[start]?.text ?? '', scope);
  let next = start + 1;
  if (!path) return { path, next };
  let opening = start - 1;
  for (;;) {
    if (LOOKUPS.has(tokens[opening]?.text ?? '')) {
      for (let key = stringIn(tokens[next]); key !== undefined; key = stringIn(tokens[++next])) path = [...path, key];
      opening--;
    }
    const closing = tokens[next]?.text ?? '';
    if (tokens[opening]?.text !== '(' || !closing.startsWith(')')) return { path, next };
    path = [...path, ...closing.split('.').slice(1)];
    opening--;
    next++;
  }
}

/** What a pipeline stands for, when that is one value and nothing is made of it. */
export function valueOfPipeline(tokens: readonly ActionToken[], scope: Scope): ValuePath {
  const start = tokens.findIndex(({ text }) => text !== '(' && text !== 'index' && text !== 'get');
  const { path, next } = operandAt(tokens, start, scope);
  const rest = tokens.slice(next).map(({ text }) => text);
  return rest.length === 0 || /^\| default (?:dict|\( dict \))$/.test(rest.join(' ')) ? path : undefined;
}

export function valueMentions(tokens: readonly ActionToken[], scope: Scope): Mention[] {
  return tokens.flatMap(({ text, line }, at): Mention[] => {
    const isAssigned = /^:?=$/.test(tokens[at + 1]?.text ?? '');
    const { path, next } = operandAt(tokens, at, scope);
    // A bare dot or variable was noted where it got its value.
    const isRepeat = next === at + 1 && /^(?:\.|\$\w*)$/.test(text);
    return path && path.length > 0 && !isAssigned && !isRepeat ? [{ kind: 'value', name: path.join('.'), line }] : [];
  });
}
