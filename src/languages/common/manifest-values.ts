/** Readers for parsed manifests, in which a value of the wrong type counts as absent. */
import { isObject } from '../../workspace/strings/json.js';
import { messageOfError } from '../../workspace/system-error.js';

export type Table = Readonly<Record<string, unknown>>;

export function tableAt(value: unknown, ...keys: readonly string[]): Table {
  let table = isObject(value) ? value : {};
  for (const key of keys) table = tableAt(table[key]);
  return table;
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A lone string counts as a list of one. */
export function stringsOf(value: unknown): string[] {
  return typeof value === 'string' ? [value] : listOf(value).filter((item) => typeof item === 'string');
}

/** The first line of a parser's complaint. */
export function reasonOf(error: unknown): string {
  return messageOfError(error).replace(/[:.]?(\n[^]*)?$/, '');
}
