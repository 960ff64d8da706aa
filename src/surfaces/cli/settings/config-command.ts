/** `sextant config`: the user's own settings, and the check of a repository's. */
import type { Command } from 'commander';
import { examples, rootOf, type JsonFlag } from '../conventions.js';
import { print } from '../output.js';
import { configReport } from '../reports.js';
import type { EmbeddingFlags, LlmFlags } from './actions.js';

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

export function addConfigCommand(program: Command): void {
  const config = program
    .command('config')
    .summary('Set allowed folders, models and endpoints')
    .description("Show or change your own settings, or check a repository's .sextant.yaml.")
    .addHelpText('after', examples('sextant config', 'sextant config embedding Xenova/all-MiniLM-L6-v2'));
  const add = (usage: string, description: string, ...lines: string[]): Command =>
    config
      .command(usage, { isDefault: usage === 'show' })
      .description(description)
      .addHelpText('after', examples(...lines.map((line) => `sextant config ${line}`)));

  add('show', 'Print your settings, without passwords.', 'show --json')
    .option('--json', 'print them as one line of JSON')
    .action(async ({ json = false }: JsonFlag) => (await actions()).show(json));
  add('get <key>', 'Print one setting.', 'get embedding.model').action(async (key: string) =>
    (await actions()).get(key),
  );
  add(
    'set <key> <value>',
    'Set one. A value that is not text is written as JSON.',
    'set database_url postgres://localhost/sextant',
  ).action(async (key: string, value: string) => (await actions()).set(key, value));
  add('unset <key>', 'Remove one.', 'unset database_url').action(async (key: string) =>
    (await actions()).set(key, undefined),
  );
  add('allow <folder>', 'Let agents search and read a folder outside the repositories.', 'allow ~/notes').action(
    async (folder: string) => (await actions()).allow(folder),
  );
  add('disallow <folder>', 'Take that back.', 'disallow ~/notes').action(async (folder: string) =>
    (await actions()).disallow(folder),
  );
  add(
    'embedding <model>',
    'Choose the embedding model: OWNER/NAME on Hugging Face, a folder, ollama:NAME, openai:NAME, or off. It gets what a local model needs.',
    'embedding Xenova/all-MiniLM-L6-v2',
    'embedding ollama:nomic-embed-text',
    'embedding openai:text-embedding-3-small --dimensions 512',
  )
    .option('--url <address>', 'of the server (default: OpenAI, or Ollama on this machine)')
    .option('--dimensions <count>', 'shorter vectors, for a model that was trained to give them')
    .option('--api-key-env <variable>', 'the variable that holds the key (default for OpenAI: OPENAI_API_KEY)')
    .action(async (model: string, flags: EmbeddingFlags) => (await actions()).chooseEmbedding(model, flags));
  add(
    'llm <model>',
    'Choose the language model: ollama:NAME, openai:NAME for any compatible server, or off.',
    'llm ollama:qwen2.5-coder',
    'llm openai:local --url http://127.0.0.1:8080/v1',
  )
    .option('--url <address>', 'of the server (default: OpenAI, or Ollama on this machine)')
    .option('--api-key-env <variable>', 'the variable that holds the key (default for OpenAI: OPENAI_API_KEY)')
    .option('--local', 'the server is on your own network (default: only this machine is local)')
    .option('--no-local', 'the server is on this machine, but forwards to another')
    .option('--context-tokens <count>', 'what a request and its answer may take (default: 8192)')
    .action(async (model: string, flags: LlmFlags) => (await actions()).chooseLlm(model, flags));
  add('inspect [dir]', 'Validate .sextant.yaml, and print the effective settings and the files they select.', 'inspect')
    .option('--json', 'print the report as JSON')
    .action(async (folder: string | undefined, { json }: JsonFlag) => {
      const { inspectConfig } = await import('../../../app/config-report.js');
      const report = await inspectConfig(folder ?? rootOf(program));
      await print(json ? JSON.stringify(report) : configReport(report));
    });
}
