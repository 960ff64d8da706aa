/** What Java does between primitives, their boxes and the commonest standard types. */
import type { OverloadRules } from '../../facts/link-rules.js';

const BOXES: ReadonlyMap<string, string> = new Map([
  ['boolean', 'Boolean'],
  ['byte', 'Byte'],
  ['short', 'Short'],
  ['char', 'Character'],
  ['int', 'Integer'],
  ['long', 'Long'],
  ['float', 'Float'],
  ['double', 'Double'],
]);
const UNBOXED: ReadonlyMap<string, string> = new Map([...BOXES].map(([primitive, box]) => [box, primitive]));
const BY_WIDTH = ['byte', 'short', 'int', 'long', 'float', 'double'];
const SUPERTYPES = new Map<string, readonly string[]>([
  ['String', ['CharSequence', 'Comparable', 'Serializable']],
  ['StringBuilder', ['CharSequence', 'Appendable', 'Comparable', 'Serializable']],
  ['StringBuffer', ['CharSequence', 'Appendable', 'Comparable', 'Serializable']],
  ['Class', ['Type', 'AnnotatedElement', 'Serializable']],
  ['Boolean', ['Comparable', 'Serializable']],
  ['Character', ['Comparable', 'Serializable']],
  ...BY_WIDTH.map((name) => [BOXES.get(name) ?? '', ['Number', 'Comparable', 'Serializable']] as const),
]);

// Boxing is tried only when no overload fits without it.
const BOXING = 25;

function wideningCost(from: string, to: string): number {
  if (from === to) return 0;
  const steps = BY_WIDTH.indexOf(to) - BY_WIDTH.indexOf(from === 'char' ? 'short' : from);
  return from !== 'boolean' && BY_WIDTH.includes(to) && steps > 0 ? steps : Infinity;
}

function conversionCost(from: string, to: string, isTypeArgument: boolean): number | undefined {
  const box = BOXES.get(from);
  if (isTypeArgument && (box !== undefined || BOXES.has(to))) return Infinity;
  if (BOXES.has(to)) {
    const unboxed = UNBOXED.get(from);
    return box ? wideningCost(from, to) : unboxed ? BOXING + wideningCost(unboxed, to) : Infinity;
  }
  if (box) return BOXING + (box === to ? 0 : to === 'Object' ? 2 : SUPERTYPES.get(box)?.includes(to) ? 1 : Infinity);
  if (to === 'Object') return from === 'null' ? 2 : undefined;
  if (from === 'null') return undefined;
  // These are final classes, so nothing else can stand for one.
  if (SUPERTYPES.has(to) || from === 'Object') return Infinity;
  const supertypes = SUPERTYPES.get(from);
  return supertypes && (supertypes.includes(to) ? 1 : Infinity);
}

function arithmeticResult(operands: readonly string[]): string | undefined {
  if (operands.includes('String')) return 'String';
  const primitives = operands.map((name) => UNBOXED.get(name) ?? name);
  if (primitives.includes('boolean')) return 'boolean';
  if (!primitives.every((name) => BOXES.has(name))) return undefined;
  return BY_WIDTH.slice(3).findLast((name) => primitives.includes(name)) ?? 'int';
}

export const OVERLOADS: OverloadRules = { areInherited: true, conversionCost, arithmeticResult };
