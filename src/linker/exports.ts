/** Looking names up in modules and packages. */
import { SpecialName, type Declaration } from '../facts/declaration.js';
import type { Expression } from '../facts/expression.js';
import type { LocalModule } from '../facts/modules.js';
import { MODULE_SHAPE } from '../facts/read-keys.js';
import { folderOf } from '../workspace/paths.js';
import { typeOfLookup } from './declared-types.js';
import type { Evaluator, MemberTable } from './evaluator.js';
import { bindingOfType, isMiss, type Lookup, type Miss, type Space } from './lookup.js';
import { lookupMember, ownMembers, tableOf } from './members.js';
import { followAliases, standardDeclarations } from './names.js';

/** The module that an `import` expression names. */
export function importedModule(ev: Evaluator, imported: Expression): LocalModule | Miss {
  const { name, number, origin } = imported;
  const module = ev.resolver.resolve(name, origin.path, number === 1 ? 'require' : 'import');
  if (module === 'standard') return { files: [ev.rules.preludePath], folders: [name] };
  if (module === 'missing') return 'missing-module';
  if (module === 'external') {
    ev.tracker.read(imported);
    return module;
  }
  // A stylesheet, a JSON file or excluded source exists, but has nothing that can be linked.
  const first = module.files[0];
  return first === undefined || ev.host.headerOf(first) ? module : 'external';
}

/** A file, and all that it opens through any number of steps. */
export function filesReachedFrom(ev: Evaluator, start: string): ReadonlySet<string> {
  const reached = new Set([start]);
  for (const path of reached) {
    ev.readName(path, MODULE_SHAPE);
    for (const opened of ev.sources.surfaceOf(path)?.openedModules ?? []) {
      const module = importedModule(ev, opened);
      if (typeof module !== 'string') for (const file of module.files) reached.add(file);
    }
  }
  return reached;
}

/** What the module's own files declare under a name. */
export function declaredInModule(ev: Evaluator, module: LocalModule, name: string): readonly Declaration[] | undefined {
  const first = module.files[0];
  if (first === undefined) return undefined;
  if (module.files.length > 1) {
    ev.readName(folderOf(first), name);
    return packageTable(ev, module).get(name);
  }
  const surface = ev.sources.surfaceOf(first);
  return surface && ownMembers(ev, surface.module, name);
}

/** Of two files that declare a name, as variants for different platforms do, the first has it. */
export function packageTable(ev: Evaluator, module: LocalModule): MemberTable {
  const known = ev.packageTables.get(module);
  if (known) return known;
  const table = new Map<string, readonly Declaration[]>();
  for (const path of module.files) {
    const surface = ev.sources.surfaceOf(path);
    if (surface) for (const [name, group] of tableOf(ev, surface.module)) if (!table.has(name)) table.set(name, group);
  }
  ev.packageTables.set(module, table);
  return table;
}

/** What `module.name` means. */
export function lookupExport(ev: Evaluator, module: LocalModule, name: string, space: Space): Lookup {
  if (module.files[0] === ev.rules.preludePath) {
    const described = standardDeclarations(ev, ev.rules.preludeNameOf?.(module.folders?.[0] ?? '', name) ?? name);
    return described ? followAliases(ev, described, space) : 'external';
  }
  const exported = findExport(ev, module, name, space, new Set());
  if (!isMiss(exported)) return exported;

  const submodule = ev.resolver.submodule?.(module, name);
  if (submodule) return [bindingOfType({ kind: 'module', module: submodule })];
  if (exported !== 'missing-export') return exported;

  const value = moduleValue(ev, module, name === ev.rules.defaultExportName ? space : 'value');
  if (name === ev.rules.defaultExportName) return value ?? [bindingOfType({ kind: 'module', module })];
  if (!value) return exported;
  const member = lookupMember(ev, typeOfLookup(ev, value), name, space);
  return member === 'no-such-member' ? exported : member;
}

/** What the module has put in place of its exports object, if anything. */
export function moduleValue(ev: Evaluator, module: LocalModule, space: Space): Lookup | undefined {
  const declarations = module.files.length === 1 ? declaredInModule(ev, module, SpecialName.moduleValue) : undefined;
  return declarations && followAliases(ev, declarations, space);
}

/** Looks a name up in modules that were imported or re-exported whole. A later one wins. */
export function lookupInWildcards(
  ev: Evaluator,
  imports: readonly Expression[],
  name: string,
  space: Space,
  visited: Set<string>,
): Lookup {
  let miss: Miss = 'missing-export';
  for (const imported of imports.toReversed()) {
    const module = imported.op === 'import' ? importedModule(ev, imported) : 'unknown-receiver';
    const found = typeof module === 'string' ? module : findWildcardExport(ev, module, name, space, visited);
    if (!isMiss(found)) return found;
    if (found === 'external') miss = found;
  }
  return miss;
}

function findWildcardExport(
  ev: Evaluator,
  module: LocalModule,
  name: string,
  space: Space,
  visited: Set<string>,
): Lookup {
  const path = module.files[0];
  if (path === undefined || visited.has(path)) return 'missing-export';
  ev.readName(path, MODULE_SHAPE);
  const publicNames = ev.sources.surfaceOf(path)?.publicNames;
  if (!(publicNames ? publicNames.includes(name) : ev.rules.isWildcardExport(name))) return 'missing-export';
  const found = findExport(ev, module, name, space, visited);
  if (!isMiss(found)) return found;
  if (path === ev.rules.preludePath) return 'external';
  const submodule = publicNames && ev.resolver.submodule?.(module, name);
  if (submodule) return [bindingOfType({ kind: 'module', module: submodule })];
  const value = moduleValue(ev, module, 'value');
  return value ? lookupMember(ev, typeOfLookup(ev, value), name, space) : found;
}

function findExport(ev: Evaluator, module: LocalModule, name: string, space: Space, visited: Set<string>): Lookup {
  const own = declaredInModule(ev, module, name);
  if (own) return followAliases(ev, own, space);
  const path = module.files[0];
  if (path === undefined || module.files.length > 1) return 'missing-export';
  visited.add(path);
  ev.readName(path, MODULE_SHAPE);
  return lookupInWildcards(ev, ev.sources.surfaceOf(path)?.module.bases ?? [], name, space, visited);
}
