/** What is broken in a snapshot: by its own evidence, and by comparison with git HEAD. */
import { siteKey, type CodeSymbol, type SitePlace, type UnresolvedSite } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { changesSinceHead, type Changes } from './head-files.js';
import { aliasedSites, inOrder, leftoversOf } from './leftovers.js';
import { isMiss, isProvedBroken } from './proof.js';
import { removalsOf, type Leftovers, type Removal } from './removals.js';

export interface BrokenSite {
  readonly site: SitePlace;
  /** What it named at HEAD, where that is known. */
  readonly removal: Removal | undefined;
}

function kept<Key, Value>(cache: Map<Key, Value>, key: Key, compute: () => Value): Value {
  const value = cache.get(key) ?? compute();
  cache.set(key, value);
  return value;
}

export class Breakage {
  readonly removals: readonly Removal[];
  /** How many changed files were not compared with HEAD. */
  readonly uncompared: number;
  readonly #leftovers = new Map<Removal, Leftovers>();
  readonly #byFile = new Map<string, readonly BrokenSite[]>();
  readonly #byName = new Map<string, readonly UnresolvedSite[]>();

  constructor(
    private readonly snapshot: Snapshot,
    readonly changes: Changes,
  ) {
    this.removals = removalsOf(snapshot, changes.files);
    this.uncompared = changes.uncompared;
  }

  leftoversOf(removal: Removal): Leftovers {
    return kept(this.#leftovers, removal, () => leftoversOf(this.snapshot, removal, this.removals));
  }

  /** Whether some site did use it, or resolves to something else since it went. */
  isMissed(removal: Removal): boolean {
    const { broken, rerouted } = this.leftoversOf(removal);
    return broken.length + rerouted.length > 0;
  }

  /** What a symbol and the declarations around it probably were, where sites may still use that. Nearest first. */
  predecessorsOf(symbol: CodeSymbol): Removal[] {
    const found: Removal[] = [];
    if (this.removals.length === 0) return found;
    for (let each: CodeSymbol | undefined = symbol; each; each = this.snapshot.parentOf(each)) {
      const { qualifiedName, file } = each;
      const removal = this.removals.find(
        ({ successor }) => successor?.qualifiedName === qualifiedName && successor.file === file,
      );
      if (!removal) break;
      const isRenamed = removal.former.name !== each.name;
      if (this.isMissed(removal) || (isRenamed && this.leftoversOf(removal).possible.length > 0)) found.push(removal);
      // A member that only followed its container is reached through that. A file is reached through its symbols.
      if (isRenamed || each.container === '') break;
    }
    return found;
  }

  /** The sites of a name that are broken whatever HEAD holds. */
  provedNamed(name: string): readonly UnresolvedSite[] {
    return kept(this.#byName, name, () => {
      const sites = this.snapshot.unresolvedNamed(name).filter((site) => isProvedBroken(this.snapshot, site));
      return [...sites, ...aliasedSites(this.snapshot, sites)];
    });
  }

  /** Those on the lines of some declarations. */
  brokenWithin(declarations: readonly CodeSymbol[]): BrokenSite[] {
    const found = declarations.flatMap(({ file, startLine, endLine }) =>
      this.brokenIn(file.path).filter(({ site }) => site.line >= startLine && site.line <= endLine),
    );
    return [...new Set(found)];
  }

  brokenIn(path: string): readonly BrokenSite[] {
    return kept(this.#byFile, path, () => {
      const unresolved = this.snapshot.unresolvedIn(path);
      const names = new Set(unresolved.filter(isMiss).map(({ name }) => name));
      const causes = new Map<string, Removal>();
      const sites: SitePlace[] = unresolved.filter((site) => isProvedBroken(this.snapshot, site));
      // A symbol says more than its file, so it comes later and has the last word.
      const suspects = [
        ...this.removals.filter(({ former }) => former.kind === 'module'),
        ...this.removals.filter(({ former }) => former.kind !== 'module' && names.has(former.name)),
      ];
      for (const removal of suspects) {
        for (const site of this.leftoversOf(removal).broken.filter(({ source }) => source.file.path === path)) {
          sites.push(site);
          causes.set(siteKey(site), removal);
        }
      }
      // A broken import stands for the names that it binds.
      const importLines = new Set(sites.flatMap(({ kind, line }) => (kind === 'imports' ? line : [])));
      return inOrder(sites.filter(({ kind, line }) => kind === 'imports' || !importLines.has(line))).map((site) => ({
        site,
        removal: causes.get(siteKey(site)),
      }));
    });
  }
}

const bySnapshot = new WeakMap<Snapshot, Breakage>();

export async function breakageOf(snapshot: Snapshot): Promise<Breakage> {
  const changes = await changesSinceHead(snapshot);
  const known = bySnapshot.get(snapshot);
  if (known?.changes === changes) return known;
  const breakage = new Breakage(snapshot, changes);
  bySnapshot.set(snapshot, breakage);
  return breakage;
}
