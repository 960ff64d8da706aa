/** Reads a file's module outline off its sites and exports, once their references are bound. */
import type { Declaration } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import type { Site, Surface } from '../../facts/file-facts.js';
import type { Forward, ImportFacts, ImportForm, ModuleOutline } from '../../facts/module-outline.js';

/** An import that has no site, since it gives the linker nothing to look a name up in. */
export type UnlinkedImport = Pick<ImportFacts, 'specifier' | 'form' | 'line'>;

interface ImportDraft extends UnlinkedImport {
  readonly binds: Set<string>;
  readonly uses: Set<string>;
  readonly forwards: Forward[];
  isOpen: boolean;
}

type Visit = (module: Expression, path: string) => void;

// Aliases can name each other in a circle. No real chain of members and aliases is this long.
const MAX_STEPS = 24;

function draftOf(specifier: string, form: ImportForm, line: number): ImportDraft {
  return { specifier, form, line, binds: new Set(), uses: new Set(), forwards: [], isOpen: false };
}

function plain(expression: Expression | undefined): Expression | undefined {
  let inner = expression;
  while (inner?.op === 'assigned' || inner?.op === 'narrowed') inner = inner.of;
  return inner;
}

/** Most sites start from something else, and are dismissed here without building a path. */
function mayNameImport(expression: Expression): boolean {
  let root = plain(expression);
  while (root?.op === 'member') root = plain(root.of);
  for (let each = root?.op === 'declared' ? root.declaration : undefined; each; each = each.next)
    if (each.kind === 'alias') return true;
  return root?.op === 'import';
}

/** Visits each module that an expression names a part of, with the name path of that part. */
function followToImports(expression: Expression | undefined, path: string, visit: Visit, steps = 0): void {
  const node = steps < MAX_STEPS ? plain(expression) : undefined;
  if (node?.op === 'import') visit(node, path);
  else if (node?.op === 'either' && node.args[0]?.of?.op === 'import')
    followToImports(node.args[0], path, visit, steps + 1);
  else if (node?.op === 'member')
    followToImports(node.of, path === '' ? node.name : `${node.name}.${path}`, visit, steps + 1);
  else if (node?.op === 'declared') {
    for (let each = node.declaration; each; each = each.next)
      if (each.kind === 'alias') followToImports(each.values[0], path, visit, steps + 1);
  }
}

/** The `a` of `a.b` is a site too, and does not use all of `a`. */
function qualifies({ expression }: Site, next: Site | undefined): boolean {
  const following = plain(next?.expression);
  return following?.op === 'member' && plain(following.of) === plain(expression);
}

function renamedExportsOf(members: readonly Declaration[]): Forward[] {
  const renamed = members.flatMap(({ kind, name, values }) => {
    const own = kind === 'alias' || kind === 'variable' ? plain(values[0]) : undefined;
    const from = own?.op === 'declared' ? (own.declaration?.name ?? '') : '';
    return from === '' || from === name ? [] : { from, as: name };
  });
  const sources = new Set(renamed.map(({ from }) => from));
  return [...renamed, ...members.flatMap(({ name }) => (sources.has(name) ? { from: name, as: name } : []))];
}

class ImportDrafts {
  readonly all: ImportDraft[] = [];
  readonly #byModule = new Map<Expression, ImportDraft>();

  add(module: Expression, line: number): ImportDraft {
    const draft = draftOf(module.name, module.number === 1 ? 'require' : 'import', line);
    this.all.push(draft);
    this.#byModule.set(module, draft);
    return draft;
  }

  get(module: Expression): ImportDraft | undefined {
    return this.#byModule.get(module);
  }

  /** `import a.b` binds `a`, a module without a site. What is reached through `a.b` belongs to that import. */
  find(module: Expression, path: string): readonly [ImportDraft, string] | undefined {
    const own = this.#byModule.get(module);
    if (own) return [own, path];
    const dotted = path === '' ? module.name : `${module.name}.${path}`;
    const [longest] = this.all
      .filter(({ specifier }) => `${dotted}.`.startsWith(`${specifier}.`))
      .sort((a, b) => b.specifier.length - a.specifier.length);
    return longest && [longest, dotted.slice(longest.specifier.length + 1)];
  }
}

export function buildModuleOutline(
  sites: readonly Site[],
  { module: exports, openedModules, unnamedImports }: Surface,
  unlinked: readonly UnlinkedImport[],
  hasReadableExports: boolean,
): ModuleOutline {
  const drafts = new ImportDrafts();
  for (const { kind, expression, line } of sites) if (kind === 'import') drafts.add(expression, line);

  for (let at = 0; at < sites.length; at++) {
    const site = sites[at] as Site;
    const { kind, expression, line } = site;
    if (kind === 'import' || !mayNameImport(expression) || qualifies(site, sites[at + 1])) continue;
    followToImports(expression, '', (module, path) => {
      const [draft, rest] = drafts.find(module, path) ?? [drafts.add(module, line), path];
      if (kind !== 'bind') draft.uses.add(rest);
      else if (rest !== '') draft.binds.add(rest);
    });
  }
  for (const { kind, name, values } of exports.members) {
    if (kind !== 'alias') continue;
    followToImports(values[0], '', (module, path) => {
      const [draft, from = ''] = drafts.find(module, path) ?? [];
      draft?.forwards.push({ from, as: name });
    });
  }
  for (const base of exports.bases) drafts.get(base)?.forwards.push({ from: '', as: '' });
  for (const module of [...openedModules, ...unnamedImports]) {
    const draft = drafts.get(module);
    if (draft) draft.isOpen = true;
  }

  const linked = new Set(drafts.all.map(({ specifier, line }) => `${line} ${specifier}`));
  const others = unlinked
    .filter(({ specifier, line }) => !linked.has(`${line} ${specifier}`))
    .map(({ specifier, form, line }) => draftOf(specifier, form, line));
  return {
    imports: [...drafts.all, ...others]
      .sort((a, b) => a.line - b.line)
      .map((draft) => ({ ...draft, binds: [...draft.binds], uses: [...draft.uses] })),
    renamedExports: renamedExportsOf(exports.members),
    hasReadableExports,
  };
}
