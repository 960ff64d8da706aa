/** Which middleware, wrappers and decorators may refuse a caller. Logging, parsing and CORS are not guards. */
import { withSecretsHidden } from '../../facts/secret-forms.js';
import { valueOf, type Operand } from './evaluation/values.js';
import type { Guard } from './routers.js';
import type { Term } from './syntax/tree.js';

const GUARD_WORDS =
  /\b(?:o?auth[nz]?\d?|authenticat\w+|authori[sz]\w+|login|logged|signed in|jwt|bearer|passport|permissions?|perms?|guards?|roles?|scopes?|admin|staff|superuser|sudo|acl|rbac|casbin|protect(?:ed)?|restrict(?:ed)?|api ?key|keyauth|basicauth|passes test|current (?:active )?user|(?:verify|check|validate|require[sd]?|ensure) (?:token|user|session|access|signature|key)|(?:token|user|session) required)\b/;
const LETS_ALL_PASS =
  /\b(?:optional|exempt|not required|allow any|anonymous|skip|no auth|initialize|passport session)\b/;
const TURNS_AWAY = /\b(?:reject|deny|block|forbid) (?:anonymous|guests?|unauth\w+)\b/;
const REFUSAL = /\b40[13]\b|_40[13]_|Unauthorized|Forbidden|PermissionDenied/;
const MAX_QUOTED = 80;

function calleeOf(term: Term): Term {
  return term.op === 'call' ? calleeOf(term.callee) : term;
}

function wordsOf({ source, term }: Operand): string {
  return wordsIn(source.textOf(calleeOf(term)));
}

function wordsIn(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .toLowerCase();
}

/** Goes by the words of a name alone. */
export function isGuard(name: string): boolean {
  const words = wordsIn(name);
  return TURNS_AWAY.test(words) || (GUARD_WORDS.test(words) && !LETS_ALL_PASS.test(words));
}

function mayRefuse(operand: Operand): boolean {
  const { term, call, from } = operand;
  if (term.op === 'name' || term.op === 'member' || term.op === 'call') {
    const words = wordsOf(operand);
    if (LETS_ALL_PASS.test(words)) return false;
    if (GUARD_WORDS.test(words)) return true;
  }
  const value = valueOf(call?.callee ?? operand);
  if (value.kind === 'function') return REFUSAL.test(value.closure.scope.source.textOf(value.closure.term));
  return from !== undefined && mayRefuse(from);
}

function quoted({ source, term }: Operand, isWrapper: boolean): string {
  if (term.op === 'function') return term.name || `middleware at ${source.path}:${source.placeOf(term.start).line}`;
  const whole = withSecretsHidden(
    source.textOf(isWrapper && term.op === 'call' ? term.callee : term).replace(/\s+/g, ' '),
  );
  return whole.length > MAX_QUOTED ? `${whole.slice(0, MAX_QUOTED - 1)}…` : whole;
}

/** A wrapper is a call that holds the handler, so only what it calls is quoted. */
export function asWrapper(call: Operand): Guard {
  return { ...call, isWrapper: true };
}

export function guardsAmong(middleware: readonly Guard[]): string[] {
  const guards = middleware.filter((each) => each.certain === true || mayRefuse(each));
  return [...new Set(guards.map((each) => quoted(each, each.isWrapper === true)))];
}
