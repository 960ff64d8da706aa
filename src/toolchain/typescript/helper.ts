/** The process that asks TypeScript 7. It speaks the protocol of `askHelper`, and writes no file. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type * as Ast from 'typescript/ast';
import type * as Api from 'typescript/sync';
import { messageOfError } from '../../workspace/system-error.js';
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
let failure: string | undefined;

for (const { project, files } of projectsFor(modules.api, session, root, sources, questions)) {
  const declarations = new Declarations(modules, project, root);
  for (const { path, places } of files) {
    let resolutions: FileAnswers['resolutions'] | undefined;
    try {
      resolutions = declarations.resolve(join(root, path), places);
    } catch (error) {
      // A file on which the checker panics must not cost those after it.
      failure ??= `Error in ${path}: ${messageOfError(error)}`;
    }
    if (resolutions) await send({ path, resolutions });
  }
}
if (failure !== undefined) console.error(failure);
session.close();
process.exit(failure === undefined ? 0 : 1);
