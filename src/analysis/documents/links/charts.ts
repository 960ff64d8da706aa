/** Helm charts: which files belong to one, which charts it holds, and where a value is set. */
import { groupedBy } from '../../../facts/grouping.js';
import { baseNameOf, childOf, folderOf, foldersAbove } from '../../../workspace/paths.js';
import { entryWithKey, type DocumentEntry, type DocumentFile } from '../model.js';
import { joined } from './paths.js';

export interface Chart {
  readonly folder: string;
  readonly manifest: DocumentFile;
  /** `values.yaml` first, then files beside it that override it, such as `values-prod.yaml`. */
  readonly values: readonly DocumentFile[];
  readonly parents: Dependency[];
  readonly children: Dependency[];
}

export interface Dependency {
  readonly parent: Chart;
  readonly child: Chart;
  /** What the child's values stand under in the parent's. */
  readonly key: string;
}

/** A path of values, as one chart's files write it. */
export interface ValuePlace {
  readonly chart: Chart;
  readonly path: string;
}

// Charts that depend on each other would make ever longer paths.
const MAX_CHART_DEPTH = 6;

export function isAtOrBelow(path: string, prefix: string): boolean {
  return path === prefix || path.startsWith(`${prefix}.`);
}

function placesFrom(place: ValuePlace, step: (place: ValuePlace) => ValuePlace[]): ValuePlace[] {
  const found: ValuePlace[] = [];
  let level = [place];
  for (let depth = 0; depth < MAX_CHART_DEPTH; depth++) {
    const next = groupedBy(level.flatMap(step), ({ chart, path }) => `${chart.folder}#${path}`);
    level = [...next.values()].flatMap((same) => same.slice(0, 1)).filter(({ chart }) => chart !== place.chart);
    found.push(...level);
  }
  return found;
}

function inParents({ chart, path }: ValuePlace): ValuePlace[] {
  const isGlobal = isAtOrBelow(path, 'global');
  return chart.parents.map(({ parent, key }) => ({ chart: parent, path: isGlobal ? path : `${key}.${path}` }));
}

function inChildren({ chart, path }: ValuePlace): ValuePlace[] {
  return chart.children.flatMap(({ child, key }) =>
    path.startsWith(`${key}.`) ? { chart: child, path: path.slice(key.length + 1) } : [],
  );
}

/** Everywhere that can set what a chart's template reads: the chart, those above it, and a subchart's defaults. */
export function placesOfValue(chart: Chart, path: string): ValuePlace[] {
  const own = { chart, path };
  return [own, ...placesFrom(own, inParents), ...placesFrom(own, inChildren)];
}

/** The entry with that path, or else one above it that leaves its keys open, as `resources: {}` does. */
export function entryOfValue(file: DocumentFile, path: string): DocumentEntry | undefined {
  const exact = entryWithKey(file, path);
  if (exact) return exact;
  for (let end = path.lastIndexOf('.'); end > 0; end = path.lastIndexOf('.', end - 1)) {
    const above = entryWithKey(file, path.slice(0, end));
    if (above) return file.entries.some(({ parent }) => parent === above) ? undefined : above;
  }
  return undefined;
}

export class Charts {
  readonly #byFolder = new Map<string, Chart>();
  readonly #dependedOn = new Map<DocumentEntry, Chart>();

  constructor(files: readonly DocumentFile[]) {
    const isDefault = ({ path }: DocumentFile): number => Number(baseNameOf(path) === 'values.yaml');
    const valueFiles = files.filter(({ dialect }) => dialect === 'helm-values');
    const values = groupedBy(
      valueFiles.sort((a, b) => isDefault(b) - isDefault(a)),
      ({ path }) => folderOf(path),
    );
    for (const manifest of files.filter(({ path }) => baseNameOf(path) === 'Chart.yaml')) {
      const folder = folderOf(manifest.path);
      this.#byFolder.set(folder, { folder, manifest, values: values.get(folder) ?? [], parents: [], children: [] });
    }
    const byHome = groupedBy(this.#byFolder.values(), ({ folder }) => folderOf(folder));
    for (const chart of this.#byFolder.values()) this.#link(chart, byHome.get(childOf(chart.folder, 'charts')) ?? []);
  }

  chartOf(path: string): Chart | undefined {
    return foldersAbove(path).flatMap((folder) => this.#byFolder.get(folder) ?? [])[0];
  }

  /** The chart that an entry of `dependencies` names, if it is in the repository. */
  dependedOnBy(entry: DocumentEntry): Chart | undefined {
    return this.#dependedOn.get(entry);
  }

  /** The charts that are installed with this one, and so share its named templates. The nearest come first. */
  familyOf(chart: Chart): Chart[] {
    const family = new Set([chart]);
    const addBelow = (): void => {
      for (const each of family) for (const { child } of each.children) family.add(child);
    };
    addBelow();
    const ancestors = new Set([chart]);
    for (const each of ancestors) for (const { parent } of each.parents) ancestors.add(parent);
    for (const each of ancestors) family.add(each);
    addBelow();
    return [...family];
  }

  #link(parent: Chart, held: readonly Chart[]): void {
    const nameOf = ({ manifest, folder }: Chart): string => manifest.entries[0]?.name ?? baseNameOf(folder);
    const add = (child: Chart, key: string): void => {
      parent.children.push({ parent, child, key });
      child.parents.push({ parent, child, key });
    };
    for (const entry of parent.manifest.entries) {
      const name = entry.mentions.find(({ kind }) => kind === 'chart')?.name;
      if (name === undefined) continue;
      const child = name.startsWith('./')
        ? this.#byFolder.get(joined(parent.folder, name))
        : held.find((each) => nameOf(each) === name);
      if (!child || child === parent) continue;
      this.#dependedOn.set(entry, child);
      add(child, entry.name);
    }
    for (const child of held) if (!parent.children.some((each) => each.child === child)) add(child, nameOf(child));
  }
}
