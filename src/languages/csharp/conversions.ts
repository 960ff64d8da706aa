/** What C# converts on its own between standard types. A nullable number goes by its name with a question mark. */
import type { OverloadRules } from '../../facts/link-rules.js';
import { ARRAY } from './names.js';

const REALS = ['Single', 'Double', 'Decimal'];
/** Each number type, with those that it widens to, the best first. */
const WIDER = new Map<string, readonly string[]>([
  ['SByte', ['Int16', 'Int32', 'Int64', ...REALS]],
  ['Byte', ['Int16', 'UInt16', 'Int32', 'UInt32', 'Int64', 'UInt64', ...REALS]],
  ['Int16', ['Int32', 'Int64', ...REALS]],
  ['UInt16', ['Int32', 'UInt32', 'Int64', 'UInt64', ...REALS]],
  ['Char', ['UInt16', 'Int32', 'UInt32', 'Int64', 'UInt64', ...REALS]],
  ['Int32', ['IntPtr', 'Int64', ...REALS]],
  ['UInt32', ['UIntPtr', 'Int64', 'UInt64', ...REALS]],
  ['Int64', REALS],
  ['UInt64', REALS],
  ['Single', ['Double']],
  ['Double', []],
  ['Decimal', []],
]);
const BY_WIDTH = ['Int32', 'UInt32', 'Int64', 'UInt64', ...REALS];
const STRUCTS = new Set([...WIDER.keys(), 'Boolean', 'TimeSpan', 'DateTime', 'Guid', 'CancellationToken']);
const INTERFACES_OF_VALUES = /^(?:I(?:Comparable|Convertible|Equatable|Formattable|Enumerable)|ValueType)\b/;
const VIEWS = /^(?:ReadOnly)?(?:Span|Memory)`1$/;

const TO_NULLABLE = 10;
const TO_VIEW = 12;
const TO_INTERFACE = 25;
// A constant fits a narrower type, and nothing tells it from a variable here.
const IF_CONSTANT = 38;
// The repository's own type may declare a conversion.
const IF_DECLARED = 300;

function conversionCost(from: string, to: string, isTypeArgument: boolean): number | undefined {
  if (to === 'Object') return from === 'null' ? 2 : undefined;
  if (from === 'null') return STRUCTS.has(to) ? Infinity : undefined;
  if (to.endsWith('?')) {
    const [plainFrom, plainTo] = [from.replace('?', ''), to.slice(0, -1)];
    if (isTypeArgument) return Infinity;
    return TO_NULLABLE + (plainFrom === plainTo ? 0 : (conversionCost(plainFrom, plainTo, false) ?? Infinity));
  }
  if (VIEWS.test(to) && (from === ARRAY || from === 'String' || VIEWS.test(from))) return TO_VIEW;
  if (from === 'Object') return Infinity;
  if (from === 'DateTime' && to === 'DateTimeOffset') return 1;
  const isSealed = (name: string): boolean => STRUCTS.has(name) || name === 'String' || name.endsWith('?');
  if (!isSealed(from) && !isSealed(to)) return undefined;
  if (INTERFACES_OF_VALUES.test(to)) return to.startsWith('IEnumerable') ? Infinity : TO_INTERFACE;
  if (isTypeArgument) return Infinity;
  if (from === '' || to === '') return IF_DECLARED;
  const steps = WIDER.get(from)?.indexOf(to) ?? -1;
  if (steps >= 0) return steps + 1;
  return from === 'Int32' && WIDER.has(to) && to !== 'Char' ? IF_CONSTANT : Infinity;
}

function arithmeticResult(operands: readonly string[]): string | undefined {
  if (operands.includes('String')) return 'String';
  if (operands.includes('Boolean')) return 'Boolean';
  if (operands.filter((name) => name.startsWith('DateTime')).length > 1) return 'TimeSpan';
  if (!operands.every((name) => WIDER.has(name))) return undefined;
  return BY_WIDTH.findLast((name) => operands.includes(name)) ?? 'Int32';
}

export const OVERLOADS: OverloadRules = {
  areInherited: true,
  ranksExtensions: true,
  matchesFunctionsClosely: true,
  conversionCost,
  arithmeticResult,
};
