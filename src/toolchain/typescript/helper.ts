/** The process that asks TypeScript 7. It speaks the protocol of `askHelper`, and writes no file. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type * as Ast from 'typescript/ast';
import type * as Api from 'typescript/sync';
import type { FileAnswers, FileQuestions } from '../compiler.js';
import { Declarations } from './declarations.js';
import type { HelperRequest } from './driver.js';
import { projectsFor } from './projects.js';

async function readInput(): Promise<unknown[]> {
  const messages: unknown[] = [];
  for await (const line of createInterface({ input: process.stdin })) {
    if (line === '') break;
    messages.push(JSON.parse(line));
  }
  return messages;
}

/** Rejects once Sextant has gone, which ends this process and the compiler's. */
function send(answers: FileAnswers): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(`${JSON.stringify(answers)}\n`, (error) => (error ? reject(error) : resolve()));
  });
}

const [{ packageFolder, root, sources }, ...questions] = (await readInput()) as [HelperRequest, ...FileQuestions[]];
const load = createRequire(join(packageFolder, 'package.json'));
const modules = { api: load('typescript/sync') as typeof Api, ast: load('typescript/ast') as typeof Ast };
const session = new modules.api.API({ cwd: root });

for (const { project, files } of projectsFor(modules.api, session, root, sources, questions)) {
  const declarations = new Declarations(modules, project, root);
  for (const { path, places } of files) {
    const resolutions = declarations.resolve(join(root, path), places);
    if (resolutions) await send({ path, resolutions });
  }
}
session.close();
process.exit(0);
