/** Writes the user's settings. Invariant: comments and unknown keys stay, and a change that is refused writes nothing. */
import { applyEdits, modify, parse } from 'jsonc-parser';
import * as z from 'zod';
import { InputError } from '../../workspace/input-error.js';
import { nearestName } from '../../workspace/nearest-name.js';
import { updateFile } from '../../workspace/repositories/locked-update.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import { SETTINGS } from './schema.js';
import { parseSettings, settingsFile, settingsText } from './settings.js';

function innerOf(schema: z.core.$ZodType): z.core.$ZodType {
  const isWrapped =
    schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return isWrapped ? innerOf(schema.unwrap()) : schema;
}

/** `key` is written with dots. Throws `InputError` for one that is not known. */
export function schemaAt(key: string): z.core.$ZodType {
  return key.split('.').reduce<z.core.$ZodType>((holder, name) => {
    if (holder instanceof z.ZodRecord) return innerOf(holder.valueType);
    const shape: Readonly<Record<string, z.core.$ZodType>> = holder instanceof z.ZodObject ? holder.shape : {};
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (schema) return innerOf(schema);
    const [names, nearest] = [Object.keys(shape), nearestName(name.slice(0, 80), Object.keys(shape))];
    const remedy = nearest ? `did you mean "${nearest}"?` : `there are: ${names.join(', ') || 'none below that'}.`;
    throw new InputError('invalid_argument', `There is no setting "${key.slice(0, 80)}"; ${remedy}`);
  }, SETTINGS);
}

export function valueAt(data: unknown, key: string): unknown {
  return key.split('.').reduce((holder, name) => (holder as Record<string, unknown> | undefined)?.[name], data);
}

/** `change` is given the saved value while no one else can write. Giving undefined removes the key. */
export async function changeSetting(key: string, change: (saved: unknown) => unknown): Promise<void> {
  schemaAt(key);
  const newText = (): string => {
    const text = settingsText();
    const before = parseSettings(text);
    if ('problem' in before && before.isSyntax)
      throw new InputError('bad_setting', `${settingsFile()}:${before.line}: ${before.problem}; correct it there.`);
    const saved = valueAt(parse(text), key);
    const value = change(saved);
    if (value === undefined && saved === undefined) return text;
    const formattingOptions = { insertSpaces: true, tabSize: 2, insertFinalNewline: true };
    const edited = applyEdits(text, modify(text, key.split('.'), value, { formattingOptions }));
    const after = parseSettings(edited);
    // A mistake in another key must not keep this one from being put right.
    const isOld =
      'problem' in before &&
      'problem' in after &&
      before.problem === after.problem &&
      !after.problem.startsWith(`"${key}`);
    if ('problem' in after && !isOld) throw new InputError('invalid_argument', `Nothing was saved: ${after.problem}.`);
    return edited;
  };
  try {
    await updateFile(settingsFile(), newText);
  } catch (error) {
    if (error instanceof InputError || errorCodeOf(error) === undefined) throw error;
    const remedy = 'set SEXTANT_CONFIG_DIR to another folder.';
    throw new InputError('bad_setting', `${settingsFile()} cannot be written (${errorCodeOf(error)}); ${remedy}`);
  }
}
