// Copies of a corpus that share no source text, so that the cache of facts spares no work, and that link apart.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../accuracy/corpora.mjs';
import { sourceFilesIn } from './probes.mjs';

const GO_IMPORTS = /^import\s*(?:\([^]*?^\)|.*)/gm;
const GO_MODULE = /^module (\S+)/m;

export function folderOfCopy(number) {
  return `copy${number}`;
}

/** Renames the module in `folder`, and gives the function that points a file's imports at the new name. */
function renameGoModule(folder, name) {
  const manifest = readFileSync(join(folder, 'go.mod'), 'utf8');
  const [, oldName] = GO_MODULE.exec(manifest);
  writeFileSync(join(folder, 'go.mod'), manifest.replace(GO_MODULE, `module ${name}`));
  // The standard library's import paths leave out the name of its module.
  const prefix = oldName === 'std' ? '' : `${oldName}/`;
  const renamed = (literal, path) => {
    const inside = path.slice(prefix.length);
    return path.startsWith(prefix) && existsSync(join(folder, inside)) ? `"${name}/${inside}"` : literal;
  };
  return (text) => text.replace(GO_IMPORTS, (imports) => imports.replace(/"([\w./-]+)"/g, renamed));
}

export function writeCopies(corpus, count, root) {
  const source = folderOf(corpus);
  const files = sourceFilesIn(source, corpus.language);
  const comment = corpus.language === 'python' ? '#' : '//';
  for (let number = 0; number < count; number++) {
    const name = folderOfCopy(number);
    const folder = join(root, name);
    cpSync(source, folder, { recursive: true, encoding: 'utf8' });
    const adapt = corpus.language === 'go' ? renameGoModule(folder, `example.com/${name}`) : (text) => text;
    for (const file of files)
      writeFileSync(
        join(folder, file),
        `${adapt(readFileSync(join(source, file), 'utf8'))}\n${comment} ${name}/${file}\n`,
      );
  }
}
