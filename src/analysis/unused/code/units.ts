/** The declarations of a repository, tied by what the graph knows. */
import { groupedBy } from '../../../facts/grouping.js';
import { Trait } from '../../../facts/symbol.js';
import { isMember, overriddenBy, ownerOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { mainOf } from '../../../graph/parts.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Pacer } from '../../../indexer/progress.js';
import { folderOf } from '../../../workspace/paths.js';
import { moduleOf, roleOf } from '../../structure/roles.js';
import type { Place } from '../model.js';
import type { Survey } from '../survey.js';
import { TESTS, type FileUses, type Reference } from './file-uses.js';
import { Life, type Unit } from './reach.js';

function scopeOf(symbol: CodeSymbol, { file }: FileUses): Unit['scope'] {
  const { family, path, language } = symbol.file;
  if (symbol.name.startsWith('#')) return 'file';
  if (symbol.visibility !== 'internal') return 'anywhere';
  if (family === 'go') return 'folder';
  if (family !== 'typescript' || (language !== 'typescript' && language !== 'javascript')) return 'anywhere';
  // The names of a script that is not a module are global.
  const isModule =
    file.symbols.moduleOutline.imports.length > 0 ||
    /\.[cm][jt]s$/.test(path) ||
    file.symbols.all.some(({ parent, visibility }) => parent === 0 && visibility === 'public');
  return isModule && symbol.parent === 0 ? 'file' : 'anywhere';
}

function unitOf(symbol: CodeSymbol, uses: FileUses, holder: number): Unit {
  const scope = holder > 0 ? scopeOf(symbol, uses) : 'anywhere';
  return { symbol, uses, holder, ties: [], members: [], owner: undefined, scope };
}

export class Units {
  readonly declarations: Unit[] = [];
  /** What runs when a file is loaded, and all the code of the files that are not judged. */
  readonly productionRoots: Unit[] = [];
  readonly testRoots: Unit[] = [];
  readonly imported = new Set<string>();
  readonly alsoAt = new Map<Unit, Place[]>();
  readonly #bySymbol = new Map<CodeSymbol, Unit>();
  readonly #testsIn = new Map<FileUses, Unit>();
  readonly #snapshot: Snapshot;

  private constructor({ snapshot }: Survey) {
    this.#snapshot = snapshot;
  }

  static async of(survey: Survey, pacer: Pacer): Promise<Units> {
    const units = new Units(survey);
    const each = async <Item>(items: readonly Item[], work: (item: Item) => void): Promise<void> => {
      for (const item of items) {
        work(item);
        if (pacer.isDue) await pacer.pause();
      }
    };
    await each(survey.sources, (uses) => units.#declare(uses));
    await each(survey.sources, (uses) => units.#tieReferences(uses));
    await each(units.declarations, (unit) => units.#tieToOwner(unit));
    units.#tieTwins();
    return units;
  }

  /** The unit that a symbol is deleted with. */
  around(symbol: CodeSymbol | undefined): Unit | undefined {
    return symbol && this.#bySymbol.get(symbol);
  }

  targetOf({ targetPath, targetKey }: Reference): CodeSymbol | undefined {
    return this.#snapshot.files.get(targetPath)?.symbols.withKey(targetKey);
  }

  #declare(uses: FileUses): void {
    const { symbols, info } = uses.file;
    for (const [at, symbol] of symbols.all.entries()) {
      const holder = uses.holders[at] ?? 0;
      const unit = holder === at ? unitOf(symbol, uses, at) : (this.around(symbols.all[holder]) as Unit);
      this.#bySymbol.set(symbol, unit);
      if (at > 0 && holder === at) this.declarations.push(unit);
      if (at > 0) continue;
      const tests = unitOf(symbol, uses, TESTS);
      this.#testsIn.set(uses, tests);
      this.testRoots.push(tests);
      (info.isTest || roleOf(info) === 'fixture' ? this.testRoots : this.productionRoots).push(unit);
    }
  }

  #tieReferences(uses: FileUses): void {
    const { symbols, info } = uses.file;
    const used = new Set<Unit>();
    const bound: (readonly [Unit, Reference, Unit])[] = [];
    for (const reference of uses.references) {
      const { holder, kind, line } = reference;
      const target = this.targetOf(reference);
      const to = this.around(target);
      const own = holder === TESTS ? this.#testsIn.get(uses) : this.around(symbols.all[holder]);
      if (!target || !to || !own) continue;
      if (target.file !== info) this.imported.add(moduleOf(target.file));
      if (to.holder === 0 || to === own) continue;
      if (kind === 'binds') {
        bound.push([own, reference, to]);
        continue;
      }
      used.add(to);
      if (kind === 'declares') {
        to.ties.push({ to: own, life: Life.Certain, why: '' });
        this.#addPlace(to, { path: info.path, line });
      }
      // An initialiser runs whether or not its variable is read.
      const from = (uses.running.has(holder) && own.symbol.kind !== 'class' && this.around(symbols.all[0])) || own;
      from.ties.push({ to, life: Life.Certain, why: '' });
    }
    const passedOn = new Set(
      symbols.moduleOutline.imports.flatMap(({ forwards }) => forwards.flatMap(({ from, as }) => [from, as])),
    );
    for (const [from, { line, name }, to] of bound) {
      const isPassedOn = info.family === 'typescript' && (passedOn.has(name) || passedOn.has(to.symbol.name));
      // An import that only dead code needs goes with that code. Any other was written for a reason of its own.
      if (!used.has(to) || isPassedOn || roleOf(info) !== 'source' || info.path.endsWith('__init__.py'))
        from.ties.push({ to, life: Life.Unlikely, why: `only imported or re-exported, at ${info.path}:${line}` });
      this.#addPlace(to, { path: info.path, line });
    }
  }

  #addPlace(unit: Unit, place: Place): void {
    const places = this.alsoAt.get(unit);
    if (places) places.push(place);
    else this.alsoAt.set(unit, [place]);
  }

  #tieToOwner(unit: Unit): void {
    const snapshot = this.#snapshot;
    const { symbol } = unit;
    const parent = snapshot.parentOf(symbol);
    const around = this.around(parent);
    if (around && around.holder > 0) unit.ties.push({ to: around, life: Life.Certain, why: '' });
    const owner = this.around(ownerOf(snapshot, symbol) ?? (parent && mainOf(snapshot, parent)));
    if (owner && owner !== unit && (owner.holder > 0 || isMember(symbol))) {
      unit.owner = owner;
      owner.members.push(unit);
      unit.ties.push({ to: owner, life: Life.Certain, why: '' });
    }
    if (symbol.kind !== 'method') return;
    for (const { symbol: base } of overriddenBy(snapshot, symbol)) {
      const above = this.around(base);
      if (!above) continue;
      above.ties.push({ to: unit, life: Life.Certain, why: '', needsOwner: true });
      // Without its base, an `override` does not compile. An interface that is only satisfied can go.
      if (above.symbol === base) unit.ties.push({ to: above, life: Life.Certain, why: '' });
    }
  }

  /** Accessors, overloads and the versions for other platforms share a name, and a site may mean any of them. */
  #tieTwins(): void {
    const keyOf = ({ symbol: { file, qualifiedName } }: Unit): string =>
      `${file.header.packageName === '' ? file.path : folderOf(file.path)}#${qualifiedName}`;
    for (const [first, ...rest] of groupedBy(this.declarations, keyOf).values()) {
      for (const twin of rest) {
        if (!first) continue;
        const life = twin.symbol.traits & Trait.Overloaded ? Life.Unlikely : Life.Certain;
        const why = 'another overload may be in use';
        first.ties.push({ to: twin, life, why });
        twin.ties.push({ to: first, life, why });
      }
    }
  }
}
