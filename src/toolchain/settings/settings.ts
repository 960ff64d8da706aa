/**
 * What the user has chosen for all repositories: readable folders, models and endpoints.
 *
 * Invariant: only the user's settings folder and environment decide, never a repository's files.
 */
import { join } from 'node:path';
import * as z from 'zod';
import { settingsFolder } from '../../storage/folders.js';
import { InputError } from '../../workspace/input-error.js';
import { readText } from '../../workspace/source-text.js';

const FILE_NAME = 'settings.json';

const MODEL = z.object({
  provider: z.enum(['local', 'openai', 'ollama']),
  /** A name that the provider knows, or for `local` also an absolute folder. */
  model: z.string().min(1),
  url: z.string().optional(),
  dimensions: z.int().positive().optional(),
  /** The variable that holds the key, which is never saved itself. */
  api_key_env: z.string().optional(),
});

const SETTINGS = z.object({
  allowed_folders: z.array(z.string()).default([]),
  embedding: MODEL.optional(),
  database_url: z.string().optional(),
});

export type ModelSetting = z.output<typeof MODEL>;
export type Settings = z.output<typeof SETTINGS>;

/** Read at every call, so that a running server follows a change. `root` is the workspace that they are wanted for. */
export function readSettings(_root: string | undefined): Settings {
  const text = readText(settingsFolder(), FILE_NAME);
  try {
    const settings = SETTINGS.parse(JSON.parse(text ?? '{}'));
    return { ...settings, database_url: process.env.SEXTANT_DATABASE_URL || settings.database_url };
  } catch (error) {
    throw new InputError('bad_setting', `${join(settingsFolder(), FILE_NAME)}: ${String(error)}`);
  }
}
