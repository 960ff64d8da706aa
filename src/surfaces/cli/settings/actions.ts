/** What the subcommands of `sextant config` do to the user's settings. */
import * as z from 'zod';
import { allowFolder, disallowFolder } from '../../../toolchain/settings/allowed-folders.js';
import { changeSetting, schemaAt, valueAt } from '../../../toolchain/settings/changes.js';
import { readSettings, settingsFile } from '../../../toolchain/settings/settings.js';
import { print } from '../output.js';

export interface EmbeddingFlags {
  readonly url?: string;
  readonly dimensions?: string;
  readonly apiKeyEnv?: string;
}

export interface LlmFlags extends Omit<EmbeddingFlags, 'dimensions'> {
  readonly local?: boolean;
  readonly contextTokens?: string;
}

function shownSettings(): object {
  const settings = readSettings(undefined);
  const url = settings.database_url
    ?.replace(/^([^:]+:\/\/[^:/]*:).*@/, '$1***@')
    .replace(/(password=)[^&]*/gi, '$1***');
  return { ...settings, database_url: url };
}

export function show(isJson: boolean): Promise<void> {
  const settings = shownSettings();
  return print(isJson ? JSON.stringify(settings) : `${settingsFile()}\n${JSON.stringify(settings, null, 2)}`);
}

export async function get(key: string): Promise<void> {
  schemaAt(key);
  const value = valueAt(shownSettings(), key);
  if (value !== undefined) await print(typeof value === 'string' ? value : JSON.stringify(value));
}

/** JSON, unless the key holds text. What is not JSON is left for the key's own check to refuse. */
function valueFor(key: string, written: string): unknown {
  try {
    return schemaAt(key) instanceof z.ZodString ? written : JSON.parse(written);
  } catch {
    return written;
  }
}

export async function set(key: string, written: string | undefined): Promise<void> {
  await changeSetting(key, () => (written === undefined ? undefined : valueFor(key, written)));
  await print(`${key} is ${written === undefined ? 'unset' : 'set'}.`);
}

export async function allow(written: string): Promise<void> {
  await print(`Agents may read ${await allowFolder(written)}.`);
}

export async function disallow(written: string): Promise<void> {
  await print(`${await disallowFolder(written)} is no longer an allowed folder.`);
}

export async function chooseEmbedding(written: string, { url, dimensions, apiKeyEnv }: EmbeddingFlags): Promise<void> {
  if (written === 'off') return set('embedding', undefined);
  const [{ chooseEmbeddingModel, modelSettingOf }, { baseUrlOf }] = await Promise.all([
    import('../../../app/model-choice.js'),
    import('../../../search/models/endpoint.js'),
  ]);
  const size = dimensions === undefined ? undefined : Number(dimensions);
  const setting = modelSettingOf(written, { url, dimensions: size, api_key_env: apiKeyEnv });
  const found = await chooseEmbeddingModel(setting, (step) => console.error(step));
  const where =
    setting.provider === 'local'
      ? 'It runs on this machine.'
      : `The code that is embedded, and each query, is sent to ${new URL(baseUrlOf(setting)).origin}.`;
  await print(
    `Embedding with ${setting.model}, in ${found} dimensions. ${where}\nA repository is embedded at its first search by meaning, or now with \`sextant embed\`.`,
  );
}

export async function chooseLlm(written: string, { url, apiKeyEnv, local, contextTokens }: LlmFlags): Promise<void> {
  if (written === 'off') return set('llm', undefined);
  const { chooseLanguageModel } = await import('../../../app/model-choice.js');
  const size = contextTokens === undefined ? undefined : Number(contextTokens);
  const { name, endpoint, isLocal } = await chooseLanguageModel(written, {
    url,
    api_key_env: apiKeyEnv,
    local,
    context_tokens: size,
  });
  await print(
    isLocal
      ? `The language model is ${name} at ${endpoint}, which counts as local.`
      : `The language model is ${name} at ${endpoint}, which is not local: code that it works on is sent there, and chat turns never are.`,
  );
}
