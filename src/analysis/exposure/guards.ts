/** Which middleware, wrappers and decorators may refuse a caller. Logging, parsing and CORS are not guards. */
import { withSecretsHidden } from '../../facts/secret-forms.js';
import { UNKNOWN, valueOf, type Operand } from './evaluation/values.js';
import type { Call } from './framework.js';
import type { Guard, Placed } from './routers.js';
import { lastNameOf, type Term } from './syntax/tree.js';

const GUARD_WORDS =
  /\b(?:o?auth[nz]?\d?|authenticat\w+|authori[sz]\w+|login|logged|signed in|jwt|bearer|passport|permissions?|perms?|guards?|roles?|scopes?|admin|staff|superuser|sudo|acl|rbac|casbin|protect(?:ed)?|restrict(?:ed)?|api ?key|keyauth|basicauth|passes test|current (?:active )?user|(?:verify|check|validate|require[sd]?|ensure) (?:token|user|session|access|signature|key)|(?:token|user|session) required)\b/;
const LETS_ALL_PASS =
  /\b(?:optional|exempt|not required|allow any|anonymous|skip|no auth|initialize|passport session)\b/;
const TURNS_AWAY = /\b(?:reject|deny|block|forbid) (?:anonymous|guests?|unauth\w+)\b/;
const REFUSAL = /\b40[13]\b|_40[13]_|Unauthorized|Forbidden|PermissionDenied/;
// A guard is a label, and a closure can run to pages.
const MAX_QUOTED = 120;

function calleeOf(term: Term): Term {
  return term.op === 'call' ? calleeOf(term.callee) : term;
}

function wordsIn(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .toLowerCase();
}

export function mayRefuse(guard: Guard): boolean {
  const { source, term, call, from, certain, clue } = guard;
  const isNamed = term.op === 'name' || term.op === 'member' || term.op === 'call';
  const words = wordsIn(clue ?? (isNamed ? source.textOf(calleeOf(term)) : ''));
  if (certain || TURNS_AWAY.test(words)) return true;
  if (LETS_ALL_PASS.test(words)) return false;
  if (GUARD_WORDS.test(words)) return true;
  const value = valueOf(call?.callee ?? guard);
  if (value.kind === 'function') return REFUSAL.test(value.closure.scope.source.textOf(value.closure.term));
  return from !== undefined && mayRefuse(from);
}

/** On one line and without secrets. `start` and `end` choose a part of it. */
export function written({ source, term }: Call['at'], { start = term.start, end = term.end } = {}): string {
  const whole = withSecretsHidden(source.textOf({ start, end }).replace(/\s+/g, ' ').trim());
  return whole.length > MAX_QUOTED ? `${whole.slice(0, MAX_QUOTED - 1)}…` : whole;
}

export function shown({ source, term, label, isWrapper }: Guard): string {
  if (label !== undefined) return withSecretsHidden(label);
  if (term.op === 'function') return term.name || `middleware at ${source.path}:${source.placeOf(term.start).line}`;
  return written({ source, term: isWrapper && term.op === 'call' ? term.callee : term });
}

/** An annotation or a call that is middleware itself. It is judged by its own name, and shown from there. */
export function asGuard(at: Call['at'], given: Partial<Guard> = {}): Guard {
  const { term } = at;
  const name = lastNameOf(term);
  const isChained = term.op === 'call' && term.callee.op === 'member' && term.callee.start === term.start;
  const label = written(at, isChained ? { start: term.callee.end - name.length } : {});
  return { ...at, value: UNKNOWN, clue: name, label, ...given };
}

/** Middleware that a string names, or whose arguments say what it is, as in `from_fn(require_auth)`. */
export function asSpelled(operand: Operand): Guard {
  const label = operand.term.op === 'text' ? operand.term.text : written(operand);
  return { ...operand, clue: label, label };
}

export function guardsAmong({ guards, waivers }: Placed): string[] {
  return [...new Set(guards.filter(mayRefuse).map(shown))].filter((guard) => !waivers.some((waives) => waives(guard)));
}
