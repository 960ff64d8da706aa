/**
 * The process that runs a local model. It ends with its parent.
 *
 * Each text is run alone. Eight-bit models scale by the whole batch, so a vector would otherwise depend on its
 * neighbours, and a query can go between any two documents.
 */
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Tokenizer } from '@huggingface/tokenizers';
import { normalised } from '../families.js';
import { jsonIn, TOKENIZER_FILE, type LocalModel } from './model-files.js';

export interface Launch {
  readonly runtime: string;
  readonly model: LocalModel;
}

export interface Request {
  readonly id: number;
  readonly texts: readonly string[];
  readonly isUrgent: boolean;
}

export type Reply = { readonly id: number } & ({ readonly vectors: Float32Array[] } | { readonly failure: string });

interface Tensor {
  readonly dims: readonly number[];
  readonly data: Float32Array;
}

interface Session {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  run(inputs: Record<string, unknown>): Promise<Record<string, Tensor | undefined>>;
}

interface Runtime {
  readonly InferenceSession: { create(file: string, options: object): Promise<Session> };
  readonly Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => unknown;
}

// The package's own declarations do not resolve under Node's rules for modules.
type TokenizerClass = new (tokenizer: object, config: object) => { encode(text: string): { ids: number[] } };

// More threads gain little on texts this short, and the user has other work to do.
const MAX_THREADS = 4;
// No token is shorter than this on average, so what follows would be cut anyway.
const CHARACTERS_A_TOKEN = 12;

function pooled({ dims, data }: Tensor, pooling: LocalModel['pooling']): Float32Array {
  const width = dims.at(-1) ?? 0;
  if (dims.length < 3 || pooling === 'first') return normalised(data.subarray(0, width));
  if (pooling === 'last') return normalised(data.subarray(-width));
  const sum = new Float32Array(width);
  for (let start = 0; start < data.length; start += width)
    for (let at = 0; at < width; at++) (sum[at] as number) += data[start + at] as number;
  return normalised(sum);
}

async function load({ runtime, model }: Launch): Promise<(text: string) => Promise<Float32Array>> {
  const { InferenceSession, Tensor } = createRequire(import.meta.url)(runtime) as Runtime;
  const tokenizer = new (Tokenizer as TokenizerClass)(
    jsonIn(model.folder, TOKENIZER_FILE),
    jsonIn(model.folder, 'tokenizer_config.json'),
  );
  const session = await InferenceSession.create(model.weights, {
    intraOpNumThreads: Math.min(availableParallelism(), MAX_THREADS),
    logSeverityLevel: 4,
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
  const output = ['sentence_embedding', 'last_hidden_state', 'token_embeddings'].find((name) =>
    session.outputNames.includes(name),
  );
  if (output === undefined) throw new Error(`it gives ${session.outputNames.join(', ')}, and no embedding`);
  return async (text) => {
    const all = tokenizer.encode(text.slice(0, model.maxTokens * CHARACTERS_A_TOKEN)).ids;
    // The last token closes the text.
    const ids = all.length > model.maxTokens ? [...all.slice(0, model.maxTokens - 1), ...all.slice(-1)] : all;
    const valueOf = (name: string, id: number, at: number): number =>
      name === 'input_ids' ? id : name === 'position_ids' ? at : Number(name === 'attention_mask');
    const inputs = session.inputNames.map((name) => {
      const values = BigInt64Array.from(ids, (id, at) => BigInt(valueOf(name, id, at)));
      return [name, new Tensor('int64', values, [1, ids.length])] as const;
    });
    return pooled((await session.run(Object.fromEntries(inputs)))[output] as Tensor, model.pooling);
  };
}

const loaded = load(JSON.parse(process.argv[2] ?? '') as Launch);
const queue: (Request & { readonly vectors: Float32Array[] })[] = [];

async function work(): Promise<void> {
  for (let job = queue[0]; job; job = queue.find(({ isUrgent }) => isUrgent) ?? queue[0]) {
    const { id, texts, vectors } = job;
    let reply: Reply = { id, vectors };
    try {
      const text = texts[vectors.length];
      if (text !== undefined && vectors.push(await (await loaded)(text)) < texts.length) continue;
    } catch (error) {
      reply = { id, failure: (error as Error).message.split('\n')[0] ?? '' };
    }
    queue.splice(queue.indexOf(job), 1);
    process.send?.(reply);
  }
}

// Each request is told of a failure to load.
loaded.catch(() => {});
process.on('message', (request: Request) => void (queue.push({ ...request, vectors: [] }) === 1 && work()));
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole group, and the parent has to see its own first.
process.on('SIGINT', () => {});
