/**
 * The kinds of argument that tools take, and how a call's arguments are read.
 *
 * Invariant: every schema here becomes one plain JSON Schema type, which all clients accept. Leniency is applied
 * before validation, so it never shows in a schema.
 */
import * as z from 'zod';
import { SYMBOL_KINDS, type SymbolKind } from '../facts/symbol.js';
import { InputError } from '../workspace/input-error.js';
import { nearestName } from '../workspace/nearest-name.js';
import { jsonIn } from '../workspace/strings/json.js';
import { clipped, quoted } from './wording.js';

// Longer than any path and qualified name, and short enough to keep matching cheap.
const MAX_TEXT_LENGTH = 2000;

export function text(): z.ZodString {
  return z.string({ error: 'a string' }).refine((value) => value.length <= MAX_TEXT_LENGTH && !value.includes('\0'), {
    error: `text of at most ${MAX_TEXT_LENGTH} characters, with no NUL`,
  });
}

// A bug report with its logs fits many times over.
const MAX_LONG_TEXT_LENGTH = 1_000_000;
// Unlike a set, a registry also knows the copies that `describe` makes.
const keepsBlank = z.registry<{ readonly keepsBlank: true }>();

/** Pasted text. NULs become spaces, and a blank value reaches the tool as '' so that it can answer in its own words. */
export function longText(): z.ZodString {
  return z
    .string({ error: 'a string' })
    .refine((value) => value.length <= MAX_LONG_TEXT_LENGTH, {
      error: `text of at most ${MAX_LONG_TEXT_LENGTH} characters`,
    })
    .overwrite((value) => (/^[\s\0]*$/.test(value) ? '' : value.replaceAll('\0', ' ')))
    .register(keepsBlank, { keepsBlank: true });
}

/** Text in which white space counts, even when it is all that there is. */
export function exactText(): z.ZodString {
  return text()
    .refine((value) => value !== '', { error: 'at least one character' })
    .register(keepsBlank, { keepsBlank: true });
}

export function flag(): z.ZodBoolean {
  return z.boolean({ error: 'true or false' });
}

/** `z.int()` would put its sixteen-digit bounds in every schema. */
export function integer(least = -Infinity, most = Infinity): z.ZodNumber {
  const range = most < Infinity ? ` from ${least} to ${most}` : least > -Infinity ? `, ${least} or more` : '';
  const error = `a whole number${range}`;
  return z
    .number({ error })
    .refine((value) => Number.isInteger(value) && value >= least && value <= most, { error })
    .meta({ type: 'integer' });
}

export function choice<const Values extends readonly string[]>(
  values: Values,
): z.ZodEnum<{ [Value in Values[number]]: Value }> {
  return z.enum(values, { error: `one of ${values.join(', ')}` });
}

export function listOf<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item, { error: 'a list' });
}

const keepsItemsWhole = z.registry<{ readonly keepsItemsWhole: true }>();

/** A path may hold spaces and commas, so a string given for this list is split only as JSON or at line breaks. */
export function pathList(): z.ZodArray<z.ZodString> {
  return listOf(text()).register(keepsItemsWhole, { keepsItemsWhole: true });
}

/** Text that is kept as a record. Past its limit it is refused, never cut. */
export function storedText(most: number): z.ZodString {
  return z
    .string({ error: 'a string' })
    .refine((value) => value.length <= most && !value.includes('\0'), {
      error: `text of at most ${most} characters, with no NUL`,
    })
    .overwrite((value) => value.replace(/\r\n?/g, '\n').toWellFormed());
}

/** A list of flat objects, as a write of several records takes. */
export function entriesOf<Shape extends z.ZodRawShape>(
  shape: Shape,
  { least = 1, most }: { readonly least?: number; readonly most: number },
): z.ZodArray<z.ZodObject<Shape, z.core.$strict>> {
  const entry = z.strictObject(shape, { error: `an object with the keys ${Object.keys(shape).join(', ')} alone` });
  return listOf(entry).refine(({ length }) => length >= least && length <= most, {
    error: `a list of ${least} to ${most} entries`,
  });
}

/** The kinds are too many to spell out in each schema, so the error lists them. */
export function symbolKind(): z.ZodString {
  const error = `one of ${SYMBOL_KINDS.join(', ')}`;
  return z.string({ error }).refine((value) => SYMBOL_KINDS.includes(value.toLowerCase() as SymbolKind), { error });
}

export const SUBJECT = {
  symbol: text().describe('Name, Class.method, file:line or id'),
  file: text().optional().describe('Narrows symbol'),
};
export const BUDGET = { max_tokens: integer().optional().describe('Default 4000') };
export const PAGING = { offset: integer(0).optional(), limit: integer(1).optional(), ...BUDGET };
/** For an answer of several lists. A cut list gives the value that continues it. */
export const SECTIONS = { section: text().optional().describe('As a cut list gives it'), ...PAGING };

function itemsIn(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.split(/[\s,[\]"']+/).filter((item) => item !== '');
}

function wholeItemsIn(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const parsed = jsonIn(value);
  if (Array.isArray(parsed)) return parsed;
  return value.split(/[\r\n]+/).filter((item) => item.trim() !== '');
}

/** Undoes the ways in which models and shells misspell a value of the right meaning. */
function coerced(value: unknown, schema: z.core.$ZodType): unknown {
  if (schema instanceof z.ZodOptional) return coerced(value, schema.unwrap());
  if (schema instanceof z.ZodArray) {
    const isWhole = keepsItemsWhole.get(schema) || schema.element instanceof z.ZodObject;
    const items = isWhole ? wholeItemsIn(value) : itemsIn(value);
    return Array.isArray(items) ? items.map((item) => coerced(item, schema.element)) : items;
  }
  if (schema instanceof z.ZodObject && typeof value === 'object' && value !== null && !Array.isArray(value)) {
    const entries = Object.entries(value).flatMap(([name, given]: [string, unknown]) => {
      const field = Object.hasOwn(schema.shape, name) ? (schema.shape[name] as z.core.$ZodType) : undefined;
      if (!field) return [[name, given]];
      return isAbsent(given, field) ? [] : [[name, coerced(given, field)]];
    });
    return Object.fromEntries(entries);
  }
  if (schema instanceof z.ZodString && typeof value === 'number') return String(value);
  if (typeof value !== 'string') return value;
  const word = value.trim().toLowerCase();
  if (schema instanceof z.ZodNumber) return /^-?\d*\.?\d+$/.test(word) ? Number(word) : value;
  if (schema instanceof z.ZodBoolean) return word === 'true' || word === 'false' ? word === 'true' : value;
  return schema instanceof z.ZodEnum ? word : value;
}

function isAbsent(value: unknown, schema: z.core.$ZodType): boolean {
  if (schema instanceof z.ZodOptional) return isAbsent(value, schema.unwrap());
  if (typeof value === 'string') return value.trim() === '' && !keepsBlank.get(schema);
  return value === undefined || value === null;
}

function unknownArgument(tool: string, name: string, names: readonly string[]): InputError {
  const nearest = nearestName(clipped(name, 80), names);
  const remedy = nearest ? `did you mean "${nearest}"?` : `it takes ${names.join(', ')}.`;
  return new InputError('unknown_argument', `${tool} has no argument ${quoted(name)}; ${remedy}`);
}

type Aliases = Readonly<Record<string, string>>;

function ownNameOf(written: string, aliases: Aliases | undefined): string {
  if (!aliases) return written;
  const name = written.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return (Object.hasOwn(aliases, name) && aliases[name]) || name;
}

export function parseArguments<Input extends z.ZodObject>(
  tool: string,
  input: Input,
  args: unknown,
  aliases?: Aliases,
): z.output<Input> {
  const shape: Readonly<Record<string, z.core.$ZodType>> = input.shape;
  const names = Object.keys(shape);
  if (typeof (args ?? {}) !== 'object' || Array.isArray(args)) {
    throw new InputError('invalid_argument', `${tool} takes an object of arguments, such as {"${names[0]}": ...}.`);
  }
  const values: Record<string, unknown> = {};
  for (const [written, value] of Object.entries(args ?? {})) {
    const name = ownNameOf(written, aliases);
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!schema) throw unknownArgument(tool, written, names);
    if (isAbsent(value, schema)) continue;
    if (Object.hasOwn(values, name))
      throw new InputError('invalid_argument', `${tool} was given "${name}" under two names; give it once.`);
    values[name] = coerced(value, schema);
  }
  const result = input.safeParse(values);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const name = String(issue?.path[0]);
  if (!(name in values)) {
    const schema = shape[name];
    const hint = (schema && z.globalRegistry.get(schema)?.description) ?? issue?.message;
    throw new InputError('missing_argument', `${tool} needs the argument "${name}": ${hint}.`);
  }
  const [, position, field] = issue?.path ?? [];
  if (field !== undefined) {
    const entry = (values[name] as Record<string, unknown>[])[Number(position)];
    const wrong = entry?.[String(field)];
    const instead = wrong === undefined ? 'and is missing' : `not ${clipped(JSON.stringify(wrong), 80)}`;
    const place = `"${String(field)}" of entry ${Number(position) + 1} of "${name}"`;
    throw new InputError('invalid_argument', `${tool}: ${place} must be ${issue?.message}, ${instead}.`);
  }
  const subject = issue?.path.length === 1 ? `"${name}"` : `each of "${name}"`;
  const given = clipped(JSON.stringify(values[name]), 80);
  throw new InputError('invalid_argument', `${tool}: ${subject} must be ${issue?.message}, not ${given}.`);
}
