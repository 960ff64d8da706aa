/** Choosing an embedding model or a language model. Invariant: it is saved only once it has answered. */
import type * as z from 'zod';
import type { ChatModel } from '../search/models/chat/chat-model.js';
import { openChatModel } from '../search/models/chat/open-chat-model.js';
import { ModelError } from '../search/models/embedder.js';
import { isZero } from '../search/models/families.js';
import { downloadModel } from '../search/models/local/download.js';
import { isHubName, localModelOf } from '../search/models/local/model-files.js';
import { openEmbedder } from '../search/models/open-embedder.js';
import { findExtra } from '../toolchain/extras/extras.js';
import { installExtra } from '../toolchain/extras/install.js';
import { changeSetting } from '../toolchain/settings/changes.js';
import { SETTINGS, type LlmSetting, type ModelSetting } from '../toolchain/settings/schema.js';
import { InputError } from '../workspace/input-error.js';
import { absolutePathOf, isFolder } from '../workspace/root.js';

export type ModelOptions = Pick<ModelSetting, 'url' | 'dimensions' | 'api_key_env'>;

const AT_PROVIDER = /^(ollama|openai):(.*)$/s;

function checked<Setting>(schema: z.ZodType<Setting>, written: object): Setting {
  const result = schema.safeParse(written);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new InputError('invalid_argument', `"${issue?.path.join('.')}" must be ${issue?.message}.`);
}

function unsaved(error: unknown): unknown {
  return error instanceof ModelError ? new InputError('model_failed', `${error.message} Nothing was saved.`) : error;
}

/** `written` is a name on Hugging Face, a folder, `ollama:NAME` or `openai:NAME`. */
export function modelSettingOf(written: string, options: ModelOptions): ModelSetting {
  const [, provider = 'local', name = written] = AT_PROVIDER.exec(written) ?? [];
  const folder = absolutePathOf(written, process.cwd());
  const isLocal = provider === 'local';
  if (isLocal && !isFolder(folder) && !isHubName(written)) {
    const forms = 'OWNER/NAME on Hugging Face, a folder, ollama:NAME or openai:NAME';
    throw new InputError('invalid_argument', `"${written}" is no folder and no model's name; give ${forms}.`);
  }
  if (isLocal && (options.url ?? options.api_key_env) !== undefined)
    throw new InputError('invalid_argument', 'An address and a key are for ollama:NAME and openai:NAME.');
  const model = isLocal && isFolder(folder) ? folder : name;
  return checked(SETTINGS.shape.embedding.unwrap(), { provider, model, ...options });
}

/** Gives the size of its vectors. `tell` hears of each slow step. */
export async function chooseEmbeddingModel(setting: ModelSetting, tell: (step: string) => void): Promise<number> {
  try {
    if (setting.provider === 'local') {
      let latest = '';
      const report = (file: string, _: number, total: number): void => {
        if (file !== latest && total > 1e6) tell(`Downloading ${(latest = file)} (${Math.round(total / 1e6)} MB).`);
      };
      if (isHubName(setting.model)) await downloadModel(setting.model, report);
      localModelOf(setting.model);
      if (findExtra('onnx') === undefined) tell('Installing the ONNX runtime with npm.');
      await installExtra('onnx');
    }
    const embedder = await openEmbedder(setting);
    const { dimensions } = embedder;
    if ((await embedder.embed(['read a file'], 'query')).some(isZero))
      throw new ModelError(`${setting.model} gives a vector of zeros; check that it is an embedding model.`, false);
    if (dimensions !== (setting.dimensions ?? dimensions))
      throw new ModelError(`${setting.model} gives ${dimensions} dimensions, not ${setting.dimensions}.`, false);
    await changeSetting('embedding', () => setting);
    return dimensions;
  } catch (error) {
    throw unsaved(error);
  }
}

/** `written` is `ollama:NAME` or `openai:NAME`. */
export async function chooseLanguageModel(
  written: string,
  options: Omit<LlmSetting, 'provider' | 'model'>,
): Promise<ChatModel> {
  const [, provider, name] = AT_PROVIDER.exec(written) ?? [];
  if (provider === undefined)
    throw new InputError(
      'invalid_argument',
      `"${written}" names no provider; give ollama:NAME, or openai:NAME for any compatible server.`,
    );
  const setting = checked(SETTINGS.shape.llm.unwrap(), { provider, model: name, ...options });
  const model = openChatModel(setting);
  try {
    await model.complete({ messages: [{ role: 'user', content: 'Say OK.' }], maxTokens: 16 });
  } catch (error) {
    throw unsaved(error);
  }
  await changeSetting('llm', () => setting);
  return model;
}
