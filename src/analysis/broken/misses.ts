/** The broken sites that looked for a name just where a symbol is declared, and so may have meant it. */
import { isMember, ownerOf } from '../../graph/hierarchy.js';
import { importersOf, packageFilesOf } from '../../graph/imports.js';
import { compareSites, type CodeSymbol, type Edge, type UnresolvedSite } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { isOnModule } from './lost-imports.js';
import { bindingOf, importAround, isProvedBroken } from './proof.js';

// A symbol with more users than this is searched only in part.
const MAX_FILES = 200;

function missesThrough(snapshot: Snapshot, imported: Edge): UnresolvedSite[] {
  return snapshot.unresolvedIn(imported.source.file.path).filter((site) => {
    if (site.reason !== 'missing-export') return false;
    const binding = site.kind === 'binds' ? site : bindingOf(snapshot, site);
    return binding
      ? importAround(snapshot, binding)?.line === imported.line
      : isOnModule(snapshot, site, { site: imported, seemsExternal: false });
  });
}

function candidatesFor(snapshot: Snapshot, symbol: CodeSymbol): UnresolvedSite[] {
  const { file } = symbol;
  const home = packageFilesOf(snapshot, file).map(({ path }) => path);
  const missesIn = (paths: readonly string[], wanted: UnresolvedSite['reason']): UnresolvedSite[] =>
    [...new Set(paths)]
      .slice(0, MAX_FILES)
      .flatMap((path) => snapshot.unresolvedIn(path).filter(({ reason }) => reason === wanted));
  if (isMember(symbol)) {
    const owner = ownerOf(snapshot, symbol);
    const users = [...(owner ? snapshot.edgesTo(owner) : []), ...importersOf(snapshot, file)];
    return missesIn([...home, ...users.map(({ source }) => source.file.path)], 'no-such-member');
  }
  if (symbol.parent !== 0) return [];
  const importers = importersOf(snapshot, file).slice(0, MAX_FILES);
  return [...missesIn(home, 'unbound-name'), ...importers.flatMap((edge) => missesThrough(snapshot, edge))];
}

export function brokenSitesBeside(snapshot: Snapshot, symbol: CodeSymbol): UnresolvedSite[] {
  return [...new Set(candidatesFor(snapshot, symbol))]
    .filter((site) => site.name !== symbol.name && isProvedBroken(snapshot, site))
    .sort(compareSites);
}
