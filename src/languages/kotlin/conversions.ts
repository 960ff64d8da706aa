/** How Kotlin's basic types relate, beyond what the prelude says. */
import type { OverloadRules } from '../../facts/link-rules.js';
import { ARRAY } from '../java/names.js';
import { PRIMITIVES } from './names.js';

const FINAL = new Set(['String', 'Regex', 'Class', 'KClass', ARRAY, ...PRIMITIVES.map((name) => name.toLowerCase())]);
const INTEGERS = new Set(['long', 'short', 'byte']);

function conversionCost(from: string, to: string, isTypeArgument: boolean): number | undefined {
  if (from === 'null' || to === 'Object') return undefined;
  // An integer literal takes the width that is asked of it.
  if (from === 'int' && INTEGERS.has(to) && !isTypeArgument) return to === 'long' ? 5 : 6;
  if (FINAL.has(from)) return to === 'Serializable' || (from === 'Class' && /Type|Element/.test(to)) ? 2 : Infinity;
  return FINAL.has(to) || from === 'Object' ? Infinity : undefined;
}

// Operators are calls, so the prelude gives their results.
export const OVERLOADS: OverloadRules = { areInherited: true, conversionCost, arithmeticResult: () => undefined };
