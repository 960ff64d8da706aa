/** The keys of the user's settings. `sextant config` and its checks derive from this. */
import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { HOOK_SWITCH_NAMES, type HookSwitch } from '../../workspace/hook-switches.js';

function urlOf(protocol: RegExp, error: string): z.ZodString {
  return z.string({ error }).refine((value) => URL.canParse(value) && protocol.test(value), { error });
}

const ENDPOINT = urlOf(/^https?:\/\/[^@/]+(?:\/|$)/i, 'an http or https address, with no password in it');

const MODEL = z.object(
  {
    provider: z.enum(['local', 'openai', 'ollama'], { error: 'local, openai or ollama' }),
    /** A name that the provider knows, or for `local` also an absolute folder. */
    model: z.string({ error: 'a name' }).min(1, { error: 'a name' }),
    url: ENDPOINT.optional(),
    dimensions: z.int({ error: 'a whole number' }).positive({ error: 'above 0' }).optional(),
    /** The variable that holds the key, which is never saved itself. */
    api_key_env: z
      .string({ error: 'the name of a variable' })
      .regex(/^[A-Z_][A-Z\d_]{0,63}$/, { error: 'the name of a variable in capitals, and not the key itself' })
      .optional(),
  },
  { error: 'an object with a provider and a model' },
);

const FOLDER = z.string({ error: 'an absolute folder' }).refine(isAbsolute, { error: 'an absolute folder' });

export const DATABASE_URL = z
  .string({ error: 'a postgres:// address' })
  .regex(/^postgres(?:ql)?:\/\//i, { error: 'a postgres:// address' });

const WORDS = z.array(z.string({ error: 'text' }), { error: 'a list of texts' });
const COMMAND = WORDS.min(1, { error: 'a program and its arguments' });
const PROGRAM = z.object({ command: COMMAND, extensions: WORDS.optional() }, { error: 'an object with a command' });
const SWITCH = z.boolean({ error: 'true or false' }).optional();

const LLM = z.object(
  {
    provider: z.enum(['openai', 'ollama'], { error: 'openai or ollama' }),
    ...MODEL.pick({ model: true, url: true, api_key_env: true }).shape,
    /** Whether what is sent stays on the user's machine or network. Unset, the address decides. */
    local: SWITCH,
    context_tokens: z.int({ error: 'a whole number' }).min(2048, { error: 'at least 2048' }).optional(),
  },
  { error: 'an object with a provider and a model' },
);

const FORGE = z.object(
  {
    /** As a git remote names it. */
    host: z.string({ error: 'a host name' }).regex(/^[\w.-]+$/, { error: 'a host name, with no scheme or port' }),
    kind: z.enum(['github', 'gitlab', 'forgejo', 'gitea'], { error: 'github, gitlab, forgejo or gitea' }),
    /** Its site, where the remote does not tell. */
    url: ENDPOINT.optional(),
  },
  { error: 'an object with a host and a kind' },
);

const CHECKS = z.object(
  {
    disabled: WORDS.optional(),
    timeout_seconds: z.number({ error: 'a number' }).positive({ error: 'above 0' }).optional(),
    servers: z
      .record(
        z.string(),
        PROGRAM.extend({
          language_id: z.string({ error: 'text' }).optional(),
          settings: z.record(z.string(), z.unknown()).optional(),
        }),
      )
      .optional(),
    sarif: z.record(z.string(), PROGRAM).optional(),
  },
  { error: 'an object' },
);

const HOOKS = z.object(
  Object.fromEntries(HOOK_SWITCH_NAMES.map((name) => [name, SWITCH])) as Record<HookSwitch, typeof SWITCH>,
  {
    error: 'an object',
  },
);

/** A key that this release does not know is passed over, since a later one may have written it. */
export const SETTINGS = z.object(
  {
    allowed_folders: z.array(FOLDER, { error: 'a list of folders' }).default([]),
    embedding: MODEL.optional(),
    llm: LLM.optional(),
    database_url: DATABASE_URL.optional(),
    osv_url: ENDPOINT.optional(),
    forges: z.array(FORGE, { error: 'a list' }).optional(),
    checks: CHECKS.optional(),
    hooks: HOOKS.optional(),
    call_log: SWITCH,
  },
  { error: 'an object' },
);

export type ModelSetting = z.output<typeof MODEL>;
export type LlmSetting = z.output<typeof LLM>;
export type ForgeSetting = z.output<typeof FORGE>;
export type CheckSettings = z.output<typeof CHECKS>;
export type Settings = z.output<typeof SETTINGS>;
