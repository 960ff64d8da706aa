// Python: pyright, with declarations from Python's own parser.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { folderOf, installed, run } from '../../corpora.mjs';
import { PYRIGHT } from '../versions.mjs';
import { keyOf, startServer } from './language-server.mjs';

function reachedFrom(start, links) {
  const reached = new Set(links.get(start));
  for (const each of reached) for (const next of links.get(each) ?? []) reached.add(next);
  return reached;
}

/** The other two servers merge a member with those it overrides or is overridden by. Pyright is asked about each. */
async function relativesFinder(server, classes, declarations) {
  const bases = new Map();
  const heirs = new Map();
  for (const { file, line, bases: written } of classes) {
    for (const base of written) {
      for (const definition of await server.definitionsOf(base)) {
        const [heirKey, baseKey] = [`${file}:${line}`, `${definition.file}:${definition.line}`];
        bases.set(heirKey, [...(bases.get(heirKey) ?? []), baseKey]);
        heirs.set(baseKey, [...(heirs.get(baseKey) ?? []), heirKey]);
      }
    }
  }
  return ({ file, owner, name }) => {
    const family = new Set([bases, heirs].flatMap((links) => [...reachedFrom(`${file}:${owner}`, links)]));
    return declarations.filter((other) => other.name === name && family.has(`${other.file}:${other.owner}`));
  };
}

export async function openPython(corpus) {
  const root = folderOf(corpus);
  const lister = fileURLToPath(new URL('declarations.py', import.meta.url));
  const { files, declarations, classes, aliases } = JSON.parse(run('python3', [lister, root]).toString());
  const script = join(installed('pyright', [PYRIGHT]), 'node_modules', 'pyright', 'langserver.index.js');
  const server = await startServer(root, {
    command: process.execPath,
    args: ['--max-old-space-size=6000', script, '--stdio'],
    readyMessage: /^Found \d+ source file/,
  });
  const renamed = new Map(aliases.map(([original, alias]) => [keyOf(original), alias]));
  return {
    server,
    files,
    declarations,
    aliasAt: (place) => renamed.get(keyOf(place)),
    relativesOf: await relativesFinder(server, classes, declarations),
  };
}
