/** Tests in the style of `describe` and `it`, which vitest, jest, mocha and node:test share. */
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { ancestorsOf, filesBelow } from './files.js';
import type { TestRules } from './test-rules.js';

const TEST_NAME = /[._-](?:test|spec)\.[cm]?[jt]sx?$/;
const NOT_COLLECTED =
  /(?:^|\/)(?:_*fixtures?_*|__mocks__|testdata)\/|\.d\.[cm]?ts$|[.-](?:bench|test-d|spec-d|cy)\.\w+$/;
const SET_UP_NAME =
  /^(?:vitest|jest)[.-]setup\b|^(?:setup[-_.]?(?:tests?|jest|vitest)|(?:global|tests?)[-_.]?setup)\./i;
const TEST_FOLDERS = /(?:^|\/)(?:__tests__|__mocks__|tests?|spec)(?:\/.*)?$/;

function isHook({ kind, signature }: CodeSymbol): boolean {
  return kind === 'test' && signature.endsWith('()');
}

/** A test that a function declares has the titles of whichever groups call that function. */
function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  return [symbol, ...ancestorsOf(snapshot, symbol)].every(
    (each) => each.kind === 'test' && !isHook(each) && !each.signature.startsWith('bench'),
  );
}

const holdsTests = remembered((snapshot, { path, isTest }: FileInfo): boolean => {
  if (!isTest || NOT_COLLECTED.test(path)) return false;
  if (TEST_NAME.test(path) || snapshot.symbolsIn(path).some((symbol) => isRunnable(snapshot, symbol))) return true;
  // A table of cases that a library turns into tests, as a linter's rule tester does.
  return [...snapshot.edgesIn(path), ...snapshot.externalIn(path), ...snapshot.unresolvedIn(path)].some(
    ({ source, kind, name }) => source.kind === 'module' && kind === 'calls' && /^(?:run|test|describe)$/.test(name),
  );
});

export const typescript: TestRules = {
  holdsTests,
  isRunnable,
  runFor(snapshot, symbol) {
    const parent = snapshot.parentOf(symbol);
    if (!parent || symbol.kind !== 'test') return [];
    return holdsTests(snapshot, symbol.file) && isRunnable(snapshot, symbol) ? [] : [parent];
  },
  loadedWith(snapshot, file) {
    const name = baseNameOf(file.path);
    const isSetUp = SET_UP_NAME.test(name) || (file.isTest && /^setup\.\w+$/.test(name));
    if (!isSetUp && !/(?:^|\/)__mocks__\//.test(file.path)) return [];
    return filesBelow(snapshot, folderOf(file.path).replace(TEST_FOLDERS, '')).filter(
      (other) => other.family === file.family && holdsTests(snapshot, other),
    );
  },
  computedMember: /\bthis(?: as \w+\))?\[/,
  configuration:
    /^(?:package(?:-lock)?\.json|pnpm-(?:lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|[jt]sconfig(?:\..+)?\.json|(?:vite|vitest|jest|babel)\.(?:config|workspace)\..+|\.(?:mocharc|babelrc|swcrc)(?:\..+)?)$/,
  importLine: /^import\s+[^'"\s(]|^\}\s*from\s|^(?:const|let|var)\s[^=]+=\s*require\([^)]*\);?$/,
  exportStatement:
    /^(?:export default|export =|(?:module\.)?exports(?:\.[\w$]+)*\s*=)\s*(?:\{|[\w$]+;?\s*$)|^(?:const|let|var)\s[^=]*=\s*require\([^)]*\)[\w$.]*;?\s*$/,
  typesMakeValues: false,
  hasOnlyStaticImports: false,
};
