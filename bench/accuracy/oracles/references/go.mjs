// Go: gopls, for linux/amd64 without cgo and with tests. It lists the declarations too.
import { join, relative } from 'node:path';
import { cacheFolder, folderOf, run } from '../../corpora.mjs';
import { GOPLS } from '../versions.mjs';
import { startServer } from './language-server.mjs';

const PLATFORM = { GOOS: 'linux', GOARCH: 'amd64', CGO_ENABLED: '0', GOTOOLCHAIN: 'local' };
// By LSP's SymbolKind. Any other kind is a type.
const CATEGORIES = { 6: 'method', 8: 'field', 12: 'function', 13: 'constant', 14: 'constant' };
const LIST_FILES = ['GoFiles', 'TestGoFiles', 'XTestGoFiles']
  .map((list) => `{{range .${list}}}{{$.Dir}}/{{.}}\n{{end}}`)
  .join('');

function declarationsOf(file, symbol, container) {
  const { line, character } = symbol.selectionRange.start;
  const [, receiver, name] = /^(?:\(\*?(\w+).*\)\.)?(.*)$/.exec(symbol.name);
  // gopls gives a type that names a function the kind of a function.
  const isType = !container && symbol.kind === 12 && symbol.range.start.character > 0;
  const category = isType ? 'type' : (CATEGORIES[symbol.kind] ?? 'type');
  // An embedded field's name is a use of its type.
  if (
    container &&
    category === 'field' &&
    symbol.range.end.character <= symbol.selectionRange.end.character &&
    symbol.range.end.line === line
  )
    return [];
  const own = { file, line: line + 1, column: character, name, category, container: container ?? receiver };
  const members = (symbol.children ?? []).flatMap((child) => declarationsOf(file, child, name));
  return [{ ...own, sampled: name !== '_' && name !== 'init' }, ...members];
}

export async function openGo(corpus) {
  const root = folderOf(corpus);
  const bin = join(cacheFolder, '.tools', 'gobin');
  run('go', ['install', GOPLS], { env: { GOBIN: bin } });
  // With `-deps -test` it also downloads the modules that gopls will need.
  run('go', ['list', '-deps', '-test', './...'], { cwd: root, env: PLATFORM });
  const listed = run('go', ['list', '-f', LIST_FILES, './...'], { cwd: root, env: PLATFORM }).toString();
  const files = listed
    .split('\n')
    .filter(Boolean)
    .map((path) => relative(root, path))
    .sort();
  const server = await startServer(root, { command: join(bin, 'gopls'), args: [], env: PLATFORM });
  const declarations = [];
  for (const file of files)
    declarations.push(...(await server.symbolsIn(file)).flatMap((symbol) => declarationsOf(file, symbol)));
  return { server, files, declarations };
}
