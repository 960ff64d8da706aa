/** Takes values out of a client's payload. */
import { isObject, jsonIn } from '../../../workspace/strings/json.js';
import type { Payload } from '../hook-client.js';

/** Empty for anything but an object, or the JSON text of one, as Cursor sends some. */
export function tableOf(value: unknown): Payload {
  const parsed = typeof value === 'string' ? jsonIn(value) : value;
  return isObject(parsed) ? parsed : {};
}

export function tablesOf(value: unknown): Payload[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The first of the keys that holds text. */
export function textIn(table: Payload, ...keys: string[]): string | undefined {
  return keys.map((key) => table[key]).find((value): value is string => typeof value === 'string' && value !== '');
}

export function requiredText(table: Payload, key: string, ...others: string[]): string {
  const text = textIn(table, key, ...others);
  if (text === undefined) throw new Error(`the payload has no "${key}"`);
  return text;
}

/** A whole number from zero up. Models sometimes put one in quotes. */
export function countIn(table: Payload, key: string): number | undefined {
  const value = table[key];
  const count = typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
  return typeof count === 'number' && Number.isInteger(count) && count >= 0 ? count : undefined;
}
