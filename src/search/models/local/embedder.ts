/** A local ONNX model. Invariant: its native code runs in another process, which keeps this one alive only while it is asked. */
import { fork, type ChildProcess } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { assetPath } from '../../../languages/common/asset-path.js';
import { findExtra } from '../../../toolchain/extras/extras.js';
import type { ModelSetting } from '../../../toolchain/settings/settings.js';
import { NO_WINDOW } from '../../../workspace/programs/windows.js';
import { ModelError, type Embedder } from '../embedder.js';
import { normalised } from '../families.js';
import type { Launch, Reply, Request } from './helper.js';
import { localModelOf } from './model-files.js';

const BATCH_SIZE = 64;
const IDLE_MS = 10 * 60_000;
// Enough for a large model to load and do a batch on a slow machine.
const SILENCE_MS = 5 * 60_000;

class ModelProcess {
  #child: ChildProcess | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lastId = 0;
  readonly #waiting = new Map<number, (outcome: Float32Array[] | Error) => void>();

  constructor(private readonly launch: Launch) {}

  ask(request: Omit<Request, 'id'>, signal: AbortSignal | undefined): Promise<Float32Array[]> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const abort = (): void => settle(signal?.reason as Error);
      const settle = (outcome: Float32Array[] | Error): void => {
        signal?.removeEventListener('abort', abort);
        this.#waiting.delete(id);
        this.#restartClock();
        if (Array.isArray(outcome)) resolve(outcome);
        else reject(outcome);
      };
      signal?.addEventListener('abort', abort);
      this.#waiting.set(id, settle);
      this.#restartClock();
      (this.#child ??= this.#start()).send({ id, ...request } satisfies Request);
    });
  }

  #start(): ChildProcess {
    const child = fork(assetPath('model-helper.js'), [JSON.stringify(this.launch)], {
      ...NO_WINDOW,
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.on('message', (reply: Reply) => {
      const outcome =
        'vectors' in reply ? reply.vectors : this.#failure(`cannot be run: ${reply.failure.replace(/\.$/, '')}`, false);
      this.#waiting.get(reply.id)?.(outcome);
    });
    child.on('error', ({ message }) => this.#end(child, `could not be started (${message})`));
    child.on('exit', (code, signal) => this.#end(child, `crashed (${signal ?? `exit code ${code}`})`));
    child.unref();
    child.channel?.unref();
    try {
      if (child.pid !== undefined) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // It has ended, or this process already runs lower than that.
    }
    return child;
  }

  #restartClock(): void {
    clearTimeout(this.#timer);
    const isAsked = this.#waiting.size > 0;
    this.#timer = setTimeout(() => this.#end(this.#child, 'gave no answer'), isAsked ? SILENCE_MS : IDLE_MS);
    if (!isAsked) this.#timer.unref();
  }

  #end(child: ChildProcess | undefined, problem: string): void {
    if (child !== this.#child) return;
    this.#child = undefined;
    child?.kill('SIGKILL');
    for (const settle of this.#waiting.values()) settle(this.#failure(problem, true));
  }

  #failure(problem: string, isPassing: boolean): ModelError {
    return new ModelError(`The model in ${this.launch.model.folder} ${problem}.`, isPassing);
  }
}

export async function openLocalEmbedder(setting: ModelSetting): Promise<Embedder> {
  const runtime = findExtra('onnx');
  if (runtime === undefined)
    throw new ModelError('The runtime of local models is not installed; run `sextant add onnx`.', false);
  const model = localModelOf(setting.model);
  const helper = new ModelProcess({ runtime, model });
  const [{ length: whole } = []] = await helper.ask({ texts: ['size'], isUrgent: true }, undefined);
  const dimensions = Math.min(setting.dimensions ?? whole, whole);
  return {
    identity: `local ${model.digest} ${JSON.stringify([model.pooling, model.prefixes, model.maxTokens, model.isProse])}`,
    dimensions,
    reads: model.isProse ? 'words' : 'code',
    batchSize: BATCH_SIZE,
    async embed(texts, purpose, signal) {
      const request = { texts: texts.map((text) => model.prefixes[purpose] + text), isUrgent: purpose === 'query' };
      const vectors = await helper.ask(request, signal);
      return dimensions === whole ? vectors : vectors.map((vector) => normalised(vector.subarray(0, dimensions)));
    },
  };
}
