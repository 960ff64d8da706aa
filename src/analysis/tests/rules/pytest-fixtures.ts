/** Pytest hands a fixture to whatever names it: as a parameter, in `usefixtures`, or in `getfixturevalue`. */
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { baseNameOf, folderHolds, folderOf } from '../../../workspace/paths.js';
import { ancestorsOf, filesBelow, modulesOf, symbolAround } from './files.js';

const FIXTURE_DECORATOR = /^@(?:\w+\.)*(?:yield_)?fixture\b/;
const NAMED_REQUEST = /\b(?:usefixtures|getfixturevalue|lazy_fixture|lf)\(([^)]*)\)/g;

export function isFixture({ decorators }: CodeSymbol): boolean {
  return decorators.some((decorator) => FIXTURE_DECORATOR.test(decorator));
}

export function isConftest({ path }: FileInfo): boolean {
  return baseNameOf(path) === 'conftest.py';
}

/** From the source, since a symbol's decorators and signature are cut short. */
function decoratorsOf(snapshot: Snapshot, { file, startLine, line }: CodeSymbol): string {
  return snapshot
    .linesOf(file.path)
    .slice(startLine - 1, line - 1)
    .join('\n');
}

function parametersOf(snapshot: Snapshot, { file, line, endLine }: CodeSymbol): string[] {
  const lines = snapshot.linesOf(file.path).slice(line - 1, endLine);
  const end = lines.findIndex((text) => /\)\s*(?:->.*)?:/.test(text));
  const head = lines.slice(0, end + 1).map((text) => text.replace(/#.*|\)\s*(?:->.*)?:.*/, ''));
  return [...head.join(' ').matchAll(/[(,]\s*(\w+)/g)].map(([, name = '']) => name);
}

function nameOf(snapshot: Snapshot, fixture: CodeSymbol): string {
  return /\bname\s*=\s*['"](\w+)['"]/.exec(decoratorsOf(snapshot, fixture))?.[1] ?? fixture.name;
}

const requestsIn = remembered((snapshot, { path }: FileInfo): ReadonlyMap<string, readonly CodeSymbol[]> => {
  const requests = new Map<string, CodeSymbol[]>();
  const add = (name: string, symbol: CodeSymbol): void =>
    void requests.set(name, [...(requests.get(name) ?? []), symbol]);
  for (const symbol of snapshot.symbolsIn(path)) {
    const isTest = symbol.name.startsWith('test') && (symbol.kind === 'function' || symbol.kind === 'method');
    if (isTest || isFixture(symbol)) for (const name of parametersOf(snapshot, symbol)) add(name, symbol);
  }
  const text = snapshot.linesOf(path).join('\n');
  for (const { index, 1: names = '' } of text.matchAll(NAMED_REQUEST)) {
    const symbol = symbolAround(snapshot, path, text.slice(0, index).split('\n').length);
    if (symbol) for (const [, name = ''] of names.matchAll(/['"](\w+)['"]/g)) add(name, symbol);
  }
  return requests;
});

/** The test files that see a fixture. One that is neither beside tests nor imported comes from a plugin. */
function scopeOf(snapshot: Snapshot, fixture: CodeSymbol, holdsTests: (file: FileInfo) => boolean): FileInfo[] {
  const owner = ancestorsOf(snapshot, fixture).at(-1);
  const takers = snapshot.edgesTo(owner ?? fixture).filter(({ kind }) => kind === 'binds' || kind === 'extends');
  const homes = [fixture.file, ...takers.map(({ source }) => source.file)];
  const isPlugin = !owner && takers.length === 0 && !holdsTests(fixture.file) && !isConftest(fixture.file);
  const files = isPlugin
    ? filesBelow(snapshot, '')
    : homes.flatMap((home) => (isConftest(home) ? filesBelow(snapshot, folderOf(home.path)) : home));
  // A fixture further up gets the one that is nearest to the running test.
  const above = conftestsOf(snapshot, fixture.file.family).filter(({ path }) =>
    folderHolds(folderOf(path), fixture.file.path),
  );
  return [...new Set([...files, ...above])].filter(
    (file) => file.family === fixture.file.family && (file.isTest || file === fixture.file),
  );
}

const conftestsOf = remembered((snapshot, family: string) =>
  filesBelow(snapshot, '').filter((file) => file.family === family && isConftest(file)),
);

export function usersOfFixture(
  snapshot: Snapshot,
  fixture: CodeSymbol,
  holdsTests: (file: FileInfo) => boolean,
): CodeSymbol[] {
  const scope = scopeOf(snapshot, fixture, holdsTests);
  if (/\bautouse\s*=\s*True/.test(decoratorsOf(snapshot, fixture))) {
    const owner = ancestorsOf(snapshot, fixture)[0];
    return owner ? [owner] : modulesOf(snapshot, scope.filter(holdsTests));
  }
  const name = nameOf(snapshot, fixture);
  return scope.flatMap((file) => {
    const users = requestsIn(snapshot, file).get(name) ?? [];
    if (users.length === 0 || file === fixture.file || !holdsTests(file)) return users;
    const override = snapshot
      .symbolsIn(file.path)
      .find((each) => each.container === '' && isFixture(each) && nameOf(snapshot, each) === name);
    return override ? users.filter((user) => user === override) : users;
  });
}
