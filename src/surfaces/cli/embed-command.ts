/** `sextant embed`: makes the vectors that search by meaning uses. */
import type { Command } from 'commander';
import type { EmbeddingStatus } from '../../analysis/semantic/types.js';
import { resolveRoot } from '../../workspace/root.js';
import { examples, rootOf, type JsonFlag } from './conventions.js';
import { print } from './output.js';

interface EmbedFlags extends JsonFlag {
  readonly background?: boolean;
  readonly rebuild?: boolean;
}

async function show(status: EmbeddingStatus, { json }: JsonFlag): Promise<void> {
  const { statusData, statusText } = await import('../../toolkit/embedding-status.js');
  await print(json ? JSON.stringify(statusData(status)) : `embedding: ${statusText(status)}`);
}

async function embedDetached(root: string, { rebuild, json }: EmbedFlags): Promise<void> {
  const { spawn } = await import('node:child_process');
  const words = [process.argv[1] ?? '', 'embed', '--root', root, ...(rebuild ? ['--rebuild'] : [])];
  const child = spawn(process.execPath, words, { detached: true, stdio: 'ignore', windowsHide: true });
  child.unref();
  const text = `Embedding in process ${child.pid}. See \`sextant embed status\`, and \`sextant embed stop\`.`;
  await print(json ? JSON.stringify({ status: 'indexing', pid: child.pid }) : text);
}

async function embed(root: string, flags: EmbedFlags): Promise<void> {
  const { embedAll, requireModel, resumeEmbedding } = await import('../../app/embedding.js');
  requireModel(root);
  resumeEmbedding(root);
  if (flags.background) return embedDetached(root, flags);
  const { withRepository } = await import('./with-repository.js');
  const rebuild = flags.rebuild ?? false;
  await withRepository(
    root,
    (repository, options) =>
      repository.inspect((context) => embedAll(context, { rebuild }, options.onProgress), options),
    (status) => show(status, flags),
  );
}

export function addEmbedCommand(program: Command): void {
  const root = (): string => resolveRoot(rootOf(program), process.cwd());
  const command = program
    .command('embed')
    .summary('Embed the repository for search by meaning')
    .description('Embed the chunks that have no vector yet. It may be interrupted, and goes on where it was.')
    .option('--background', 'return at once, and go on in another process')
    .option('--rebuild', "delete this model's vectors first")
    .option('--json', 'print the status as JSON')
    .allowExcessArguments(false)
    .addHelpText('after', examples('sextant embed', 'sextant embed --background', 'sextant embed status'))
    .action((flags: EmbedFlags) => embed(root(), flags));
  command
    .command('status')
    .description('Show the status and the chunk count, as of the latest run or search.')
    .addHelpText('after', examples('sextant embed status --json'))
    .action(async () => show((await import('../../app/embedding.js')).embeddingStatusOf(root()), command.opts()));
  command
    .command('stop')
    .description('Stop embedding this repository, in every process, until `sextant embed` resumes it.')
    .addHelpText('after', examples('sextant embed stop'))
    .action(async () => show(await (await import('../../app/embedding.js')).stopEmbedding(root()), command.opts()));
}
