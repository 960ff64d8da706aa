/** What C++ converts without being asked. */
import type { OverloadRules } from '../../facts/link-rules.js';
import { POINTER } from './names.js';

const INTEGER = /^(?:bool|w?char|short|int|long|unsigned|s?size_t|ptrdiff_t|u?int(?:\d+|ptr|max)_t)$/;
const FLOATING = /^(?:float|double)$/;
const PROMOTION = 2;
const CONVERSION = 10;
// Whether a class has a constructor or an operator for it is not looked up.
const BY_CONSTRUCTOR = 30;
const BY_OPERATOR = 39;

function isNumber(name: string): boolean {
  return INTEGER.test(name) || FLOATING.test(name);
}

function conversionCost(from: string, to: string, isTypeArgument: boolean): number | undefined {
  if (isTypeArgument) return to === 'void' ? CONVERSION : Infinity;
  if (from === 'null') return to === POINTER ? 1 : isNumber(to) ? Infinity : BY_CONSTRUCTOR;
  if (isNumber(from) && isNumber(to)) {
    if ((to === 'int' && /^(?:bool|char|short)$/.test(from)) || (from === 'float' && to === 'double')) return PROMOTION;
    return CONVERSION + (INTEGER.test(from) === INTEGER.test(to) && to !== 'bool' ? 0 : 1);
  }
  if (from === POINTER)
    return to === 'bool' ? CONVERSION : isNumber(to) ? Infinity : BY_CONSTRUCTOR + (to.startsWith('string') ? 0 : 1);
  if (to === POINTER) return Infinity;
  if (isNumber(from)) return to.startsWith('string') ? Infinity : BY_OPERATOR;
  if (isNumber(to)) return from === '' ? BY_OPERATOR : undefined;
  return to === '' ? (from === '' ? BY_OPERATOR : BY_CONSTRUCTOR) : to === 'string_view' ? BY_CONSTRUCTOR : undefined;
}

function arithmeticResult(operands: readonly string[]): string | undefined {
  if (operands.includes('string')) return 'string';
  if (!operands.every(isNumber)) return undefined;
  return (
    operands.find((name) => FLOATING.test(name)) ??
    operands.find((name) => !/^(?:bool|char|short|int)$/.test(name)) ??
    'int'
  );
}

export const OVERLOADS: OverloadRules = { areInherited: false, conversionCost, arithmeticResult };
