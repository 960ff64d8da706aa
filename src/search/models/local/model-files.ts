/** Where a local model lies, and what its files say about how to run it. */
import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { cacheFolder } from '../../../storage/folders.js';
import { ModelError } from '../embedder.js';
import { habitsOf, type Habits } from '../families.js';

export interface LocalModel {
  readonly folder: string;
  readonly weights: string;
  /** Of the weights and the tokenizer. */
  readonly digest: string;
  readonly maxTokens: number;
  readonly pooling: 'mean' | 'first' | 'last';
  readonly prefixes: Habits['prefixes'];
  readonly isProse: boolean;
}

/** The first that is there is used. Eight-bit weights are a quarter of the size, and faster. */
export const WEIGHT_FILES = ['onnx/model_quantized.onnx', 'model_quantized.onnx', 'onnx/model.onnx', 'model.onnx'];
export const TOKENIZER_FILE = 'tokenizer.json';
export const DESCRIBING_FILES = [
  'tokenizer_config.json',
  'sentence_bert_config.json',
  'config_sentence_transformers.json',
  '1_Pooling/config.json',
];

// A chunk seldom has more, and the time of a text grows faster than its length.
const MAX_TOKENS = 512;
// Reading all the weights at every start would take longer than loading them.
const SAMPLES = 16;
const SAMPLE_BYTES = 4096;

export function isHubName(model: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(model);
}

export function folderOfModel(model: string): string {
  return isAbsolute(model) ? model : join(cacheFolder(), 'models', model.replace(/[^\w.-]/g, '--'));
}

/** Empty for a file that is not there. */
export function jsonIn(folder: string, name: string): Record<string, unknown> {
  const file = join(folder, name);
  try {
    return existsSync(file) ? { ...(JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) as object) } : {};
  } catch {
    throw new ModelError(`${file} cannot be read as JSON; get the model again.`, false);
  }
}

function digestOf(files: readonly string[]): string {
  const [hash, sample] = [createHash('sha256'), Buffer.alloc(SAMPLE_BYTES)];
  for (const file of files) {
    const [{ size }, handle] = [statSync(file), openSync(file, 'r')];
    try {
      hash.update(`${size} `);
      for (let at = 0; at < SAMPLES; at++)
        hash.update(sample.subarray(0, readSync(handle, sample, 0, SAMPLE_BYTES, Math.floor((size * at) / SAMPLES))));
    } finally {
      closeSync(handle);
    }
  }
  return hash.digest('hex').slice(0, 16);
}

export function localModelOf(model: string): LocalModel {
  const folder = folderOfModel(model);
  const isFile = (file: string): boolean => existsSync(file) && statSync(file).isFile();
  const weights = WEIGHT_FILES.map((name) => join(folder, name)).find(isFile);
  if (weights === undefined || !isFile(join(folder, TOKENIZER_FILE))) {
    const problem = isAbsolute(model)
      ? `${folder} holds no ONNX model, which is ${TOKENIZER_FILE} and onnx/model.onnx or model.onnx.`
      : `${model} has not been downloaded; run \`sextant config embedding ${model}\`.`;
    throw new ModelError(problem, false);
  }
  const [tokenizer, sentences, transformers, pooling] = DESCRIBING_FILES.map((name) => jsonIn(folder, name));
  const habits = habitsOf(model);
  const prompts = (transformers?.prompts ?? {}) as Record<string, unknown>;
  const textOf = (value: unknown): string | undefined =>
    typeof value === 'string' && value !== '' ? value : undefined;
  const limits = [sentences?.max_seq_length, tokenizer?.model_max_length].filter((limit) => typeof limit === 'number');
  return {
    folder,
    weights,
    digest: digestOf([weights, join(folder, TOKENIZER_FILE)]),
    maxTokens: Math.min(MAX_TOKENS, ...limits),
    pooling: pooling?.pooling_mode_lasttoken
      ? 'last'
      : (pooling?.pooling_mode_cls_token ?? habits.poolsFirst)
        ? 'first'
        : 'mean',
    prefixes: {
      query: textOf(prompts.query) ?? habits.prefixes.query,
      document: textOf(prompts.document) ?? textOf(prompts.passage) ?? habits.prefixes.document,
    },
    isProse: habits.isProse || (tokenizer?.do_lower_case === true && !/code/i.test(model.split(/[\\/]/).at(-1) ?? '')),
  };
}
