/** Gets a model from the Hugging Face hub. Invariant: its folder is whole or absent. */
import { createWriteStream, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { onceReleased } from '../../../workspace/programs/held-files.js';
import { errorCodeOf } from '../../../workspace/system-error.js';
import { ModelError } from '../embedder.js';
import { DESCRIBING_FILES, folderOfModel, TOKENIZER_FILE, WEIGHT_FILES } from './model-files.js';

export type DownloadListener = (file: string, bytes: number, total: number) => void;

const SILENCE_MS = 120_000;

/** `fetch` drops the token at a redirect to another host, and fails a body that ends early. */
async function get(path: string, use: (response: Response, touch: () => void) => Promise<void>): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const token = process.env.HF_TOKEN?.trim();
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error('it fell silent')), SILENCE_MS);
  try {
    const response = await fetch(`${hub}/${path}`, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
      signal: silence.signal,
    });
    if (response.ok) return await use(response, () => timer.refresh());
    const remedy = response.status < 500 ? 'check the name, and set HF_TOKEN for a private model' : 'try again later';
    throw new ModelError(`${hub} answered ${response.status} for ${path}; ${remedy}.`, false);
  } catch (error) {
    if (error instanceof ModelError) throw error;
    const cause = errorCodeOf((error as Error).cause ?? error) ?? (error as Error).name;
    throw new ModelError(`${path} could not be downloaded from ${hub} (${cause}).`, true);
  } finally {
    clearTimeout(timer);
  }
}

async function filesOf(model: string): Promise<{ revision: string; files: string[] }> {
  let about: { sha?: string; siblings?: { rfilename: string }[] } = {};
  await get(`api/models/${model}`, async (response) => void (about = (await response.json()) as typeof about));
  const all = new Set(about.siblings?.map(({ rfilename }) => rfilename));
  const weights = WEIGHT_FILES.find((name) => all.has(name));
  if (weights === undefined || !all.has(TOKENIZER_FILE))
    throw new ModelError(`${model} has no ONNX weights with a ${TOKENIZER_FILE}; choose an ONNX export of it.`, false);
  // A large model keeps its weights in a second file.
  const files = [TOKENIZER_FILE, ...DESCRIBING_FILES, weights, `${weights}_data`].filter((name) => all.has(name));
  return { revision: encodeURIComponent(about.sha ?? 'main'), files };
}

/** It does nothing for a model that is there. */
export async function downloadModel(model: string, report: DownloadListener): Promise<void> {
  const folder = folderOfModel(model);
  if (existsSync(join(folder, TOKENIZER_FILE))) return;
  const { revision, files } = await filesOf(model);
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${folder}.draft-`);
  try {
    for (const file of files) {
      mkdirSync(dirname(join(draft, file)), { recursive: true });
      await get(`${model}/resolve/${revision}/${file}`, ({ body, headers }, touch) => {
        async function* counted(): AsyncGenerator<Uint8Array> {
          let bytes = 0;
          for await (const piece of (body ?? []) as AsyncIterable<Uint8Array>) {
            touch();
            report(file, (bytes += piece.length), Number(headers.get('content-length')));
            yield piece;
          }
        }
        return pipeline(counted, createWriteStream(join(draft, file)));
      });
    }
    // Another process may have got there first.
    if (existsSync(join(folder, TOKENIZER_FILE))) return;
    rmSync(folder, { recursive: true, force: true });
    onceReleased(() => renameSync(draft, folder));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
