/** Whether a test that must have passed makes a value harmless: an allow-list, a pattern or a prefix check. */
import { lastNameOf, receiverOf, type Call, type Member, type Name, type Value } from './form.js';
import type { FlowRule } from './tables/table.js';
import { MAX_ALIASES, type Unit } from './unit.js';

const MEMBERSHIP = /^(?:includes|has|hasOwn|hasOwnProperty|contains|containsKey|Contains)$/;
const PATTERN =
  /^(?:test|match|fullmatch|matches|MatchString|is(?:digit|alnum|alpha|numeric|decimal|identifier|Integer|Finite|UUID|IP\w*))$/;
const VALIDATOR = /valid|safe|allowed|permitted|trusted|(?:white|allow)_?list|within|inside/i;
const PREFIX = /^(?:starts[wW]ith|HasPrefix|is_relative_to|IsLocal)$/;
const SAME_TEXT =
  /^(?:lower|strip|trim|to(?:LowerCase|String|Path)|normalize|resolve|getCanonicalPath|Hostname|getHost|matcher)$/;
const PART_OF_URL = /^(?:host|hostname|netloc|origin|Host|parents|0)$/;

function isSame(a: Value, b: Value): boolean {
  if (a.op === 'name' && b.op === 'name') return a.name === b.name && a.variable === b.variable;
  if (a.op === 'member' && b.op === 'member') return a.name === b.name && isSame(a.object, b.object);
  return a.op === 'this' && b.op === 'this';
}

export function isGuarded(unit: Unit, value: Name | Member, rule: FlowRule): boolean {
  const isAbout = (subject: Value | undefined, depth = 0): boolean => {
    if (!subject || depth > MAX_ALIASES) return false;
    if (isSame(subject, value)) return true;
    if (subject.op === 'member') return PART_OF_URL.test(subject.name) && isAbout(subject.object, depth + 1);
    if (subject.op === 'name') return unit.resolved(subject) !== subject && isAbout(unit.resolved(subject), depth + 1);
    if (subject.op === 'list') return subject.items.some((item) => isAbout(item, depth + 1));
    if (subject.op !== 'call') return false;
    const name = lastNameOf(subject);
    if (SAME_TEXT.test(name) && isAbout(receiverOf(subject), depth + 1)) return true;
    return (
      /^(?:URL|URI|str|String|url(?:parse|split)|Parse|ToLower|\w+path|Abs|Clean|resolve|normalize|[jJ]oin)$/.test(
        name,
      ) && subject.args.some((arg) => isAbout(arg, depth + 1))
    );
  };

  const passes = (call: Call, holds: boolean): boolean => {
    const name = lastNameOf(call);
    const isOperand = isAbout(receiverOf(call)) || call.args.some((arg) => isAbout(arg));
    const texts = call.args.map((arg) => unit.textOf(arg));
    if (!isOperand) return false;
    if (!holds) return name === 'isNaN' || (rule === 'path-traversal' && MEMBERSHIP.test(name) && texts.includes('..'));
    if (MEMBERSHIP.test(name)) return isAbout(call.args.at(-1));
    if (PREFIX.test(name))
      return rule === 'path-traversal' || (rule === 'ssrf' && !texts.some((text) => /^https?:?\/*$/.test(text ?? '')));
    if (name === 'equals') return [receiverOf(call), ...call.args].some((each) => unit.textOf(each));
    // `form.is_valid()` says that its fields are well formed, not that they are harmless.
    return PATTERN.test(name) || (VALIDATOR.test(name) && call.args.some((arg) => isAbout(arg)));
  };

  const clears = (written: Value | undefined, holds: boolean, depth = 0): boolean => {
    if (!written || depth > MAX_ALIASES) return false;
    const test = unit.resolved(written);
    if (test.op === 'call') return passes(test, holds);
    if (test.op === 'element') return holds && isAbout(test.key);
    if (test.op === 'member') return test.name === '0' && clears(test.object, holds, depth + 1);
    if (test.op !== 'test') return false;
    const [left, right] = test.items;
    switch (test.operator) {
      case 'not':
        return clears(left, !holds, depth + 1);
      case 'and':
      case 'or':
        return (test.operator === 'and') === holds
          ? test.items.some((item) => clears(item, holds, depth + 1))
          : test.items.every((item) => clears(item, holds, depth + 1));
      case 'in':
        if (!holds) return rule === 'path-traversal' && unit.textOf(left) === '..' && isAbout(right);
        return isAbout(left) || (right?.op === 'member' && right.name === 'parents' && isAbout(right));
      case 'equals':
        if (/^(?:none|null|nil)$/.test(unit.textOf(right) ?? ''))
          return left?.op === 'call' && PATTERN.test(lastNameOf(left)) && passes(left, !holds);
        return (
          holds && isAbout(left) && (unit.textOf(right) !== undefined || left?.op === 'call' || left?.op === 'member')
        );
    }
  };

  return unit.form.guards.some(
    ({ start, end, test, holds }) => start <= value.at && value.at <= end && clears(test, holds),
  );
}
