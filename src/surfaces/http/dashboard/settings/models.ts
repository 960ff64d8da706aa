/** The embedding model and the language model. Each is saved only once it has answered. */
import { chooseEmbeddingModel, chooseLanguageModel, modelSettingOf } from '../../../../app/model-choice.js';
import { openChatModel } from '../../../../search/models/chat/open-chat-model.js';
import { baseUrlOf } from '../../../../search/models/endpoint.js';
import { findExtra } from '../../../../toolchain/extras/extras.js';
import { changeSetting } from '../../../../toolchain/settings/changes.js';
import { readSettings, type ModelSetting } from '../../../../toolchain/settings/settings.js';
import { flag, integer, text } from '../../../../toolkit/arguments.js';
import type { ModelSettings, ShownModel } from './answers.js';
import { settingsRoute, type SettingsRoute } from './settings-route.js';

type Kind = 'embedding' | 'llm';

const MODEL = {
  model: text().describe('As `sextant config` takes it'),
  url: text().optional(),
  api_key_env: text().optional().describe('The variable that holds the key'),
};

/** Some hosts take their key in the query. */
function withoutQuery(url: string | undefined): string | undefined {
  return url?.replace(/[?#].*/s, '?…');
}

/** An address that comes back as it was shown means the saved one. */
function meantUrl(kind: Kind, given: string | undefined): string | undefined {
  const saved = readSettings(undefined)[kind]?.url;
  return given === withoutQuery(saved) ? saved : given;
}

function shownModel(setting: ModelSetting): ShownModel {
  const { provider, model, url, api_key_env } = setting;
  if (provider === 'local') return { model, url: undefined, api_key_env: undefined, endpoint: null };
  const endpoint = new URL(baseUrlOf(setting)).origin;
  return { model: `${provider}:${model}`, url: withoutQuery(url), api_key_env, endpoint };
}

function shown(): ModelSettings {
  const { embedding, llm } = readSettings(undefined);
  return {
    embedding: embedding ? { ...shownModel(embedding), dimensions: embedding.dimensions } : null,
    llm: llm
      ? {
          ...shownModel(llm),
          local: llm.local,
          is_local: openChatModel(llm).isLocal,
          context_tokens: llm.context_tokens,
        }
      : null,
    has_runtime: findExtra('onnx') !== undefined,
  };
}

function turnOffRoute(kind: Kind): SettingsRoute {
  return settingsRoute({
    method: 'DELETE',
    path: `/models/${kind}`,
    operationId: `turn_off_${kind}`,
    summary: `Use no ${kind === 'llm' ? 'language' : kind} model`,
    input: {},
    answer: () => changeSetting(kind, () => undefined).then(shown),
  });
}

export function modelRoutes(): SettingsRoute[] {
  return [
    settingsRoute({
      method: 'GET',
      path: '/models',
      operationId: 'get_models',
      summary: 'The chosen models',
      input: {},
      answer: shown,
    }),
    settingsRoute({
      method: 'PUT',
      path: '/models/embedding',
      operationId: 'choose_embedding',
      summary: 'Try an embedding model and save it. A local one is downloaded first, with its runtime',
      input: { ...MODEL, dimensions: integer(1).optional() },
      async answer({ model, url, ...options }) {
        await chooseEmbeddingModel(modelSettingOf(model, { ...options, url: meantUrl('embedding', url) }), () => {});
        return shown();
      },
    }),
    settingsRoute({
      method: 'PUT',
      path: '/models/llm',
      operationId: 'choose_llm',
      summary: 'Try a language model and save it',
      input: { ...MODEL, local: flag().optional(), context_tokens: integer(1).optional() },
      answer: ({ model, url, ...options }) =>
        chooseLanguageModel(model, { ...options, url: meantUrl('llm', url) }).then(shown),
    }),
    turnOffRoute('embedding'),
    turnOffRoute('llm'),
  ];
}
