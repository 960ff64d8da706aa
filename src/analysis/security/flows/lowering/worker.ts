/** Text to the form, on a worker thread, for the reasons that extraction runs on one. */
import { parentPort } from 'node:worker_threads';
import type { SyntaxNode, SyntaxTree } from '../../../../languages/common/syntax-node.js';
import { parseGo } from '../../../../languages/go/parse/parse.js';
import { parseJava } from '../../../../languages/java/parse/parse.js';
import { parseDirectly } from '../../../../languages/python/parse/parse.js';
import { messageOfError } from '../../../../workspace/system-error.js';
import type { FileForm } from '../form.js';
import { FormBuilder } from './builder.js';
import { lowerGo } from './go.js';
import { lowerJava } from './java.js';
import { lowerPython } from './python.js';

export interface LoweringJob {
  readonly family: string;
  readonly dialect: string;
  readonly text: string;
}

type Reader = readonly [(text: string) => SyntaxTree | undefined, (b: FormBuilder, root: SyntaxNode) => unknown];

const READERS: Readonly<Record<string, Reader>> = {
  python: [parseDirectly, lowerPython],
  go: [parseGo, lowerGo],
  java: [parseJava, lowerJava],
};

async function lowerFile({ family, dialect, text }: LoweringJob): Promise<FileForm> {
  const reader = READERS[family];
  if (!reader) return (await import('./typescript.js')).lowerTypeScript(text, dialect);
  const [parse, lower] = reader;
  let tree = parse(text);
  if (!tree) {
    const { loadParser } = await import('../../../../languages/common/tree-sitter.js');
    tree = (await loadParser(family, []))(text);
  }
  const builder = new FormBuilder(text);
  lower(builder, tree.root);
  return builder.finish(tree.errors.length > 0);
}

let queue = Promise.resolve();

// Replies go out in the order of the jobs, which is how the pool matches them.
parentPort?.on('message', (job: LoweringJob) => {
  queue = queue.then(async () => {
    try {
      // As text, since a very deep form could not be taken apart on the main thread's smaller stack.
      const form = await lowerFile(job);
      parentPort?.postMessage(JSON.stringify(form));
    } catch (error) {
      parentPort?.postMessage({ failure: messageOfError(error) });
    }
  });
});
