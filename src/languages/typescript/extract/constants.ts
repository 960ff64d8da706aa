import type { Expression } from '../../../facts/expression.js';
import { builtin, literal, NOTHING } from '../../common/build.js';

export const STRING = builtin('String');
export const NUMBER = builtin('Number');
export const BOOLEAN = builtin('Boolean');

// Larger numbers are data; smaller ones may index a tuple or tag a variant.
const MAX_TAG_NUMBER = 64;
const TRUE = literal('true', BOOLEAN);
const FALSE = literal('false', BOOLEAN);

export function constantOf(value: unknown): Expression {
  if (typeof value === 'string') return literal(value, STRING);
  if (typeof value === 'boolean') return value ? TRUE : FALSE;
  if (typeof value === 'number')
    return Number.isInteger(value) && value < MAX_TAG_NUMBER ? literal(String(value), NUMBER) : NUMBER;
  return typeof value === 'bigint' ? NUMBER : NOTHING;
}
