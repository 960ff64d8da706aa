/** From an include to its definition and from a value to its entry, and back. No code takes part in these. */
import { groupedBy } from '../../../facts/grouping.js';
import { baseNameOf, childOf, folderOf } from '../../../workspace/paths.js';
import { type DocumentEntry, type DocumentFile, type Resolved, type Site, type Use } from '../model.js';
import { Charts, entryOfValue, isAtOrBelow, placesOfValue, type Chart } from './charts.js';

// A layout's block is filled by every page, and listing them all says nothing.
const MAX_GUESSES = 3;

export function isDefinition({ kind }: DocumentEntry): boolean {
  return kind === 'define' || kind === 'block';
}

interface ValueSite extends Site {
  /** As the chart under which it is listed writes it. */
  readonly path: string;
}

export class TemplateLinks {
  readonly charts: Charts;
  readonly #definitions: Map<string, DocumentEntry[]>;
  readonly #includes: Map<string, Site[]>;
  readonly #templatesByName: Map<string, DocumentFile[]>;
  readonly #valueSites = new Map<Chart, ValueSite[]>();

  constructor(files: readonly DocumentFile[]) {
    const templates = files.filter(({ format }) => format.endsWith('-template'));
    const entries = templates.flatMap((file) => file.entries);
    const sites = entries.flatMap((entry) => entry.mentions.map((mention) => ({ entry, mention })));
    this.charts = new Charts(files);
    this.#definitions = groupedBy(entries.filter(isDefinition), ({ name }) => name);
    this.#templatesByName = groupedBy(templates, ({ path }) => baseNameOf(path));
    this.#includes = groupedBy(
      sites.filter(({ mention }) => mention.kind === 'include'),
      ({ mention }) => mention.name,
    );
    for (const site of sites) {
      const home = site.mention.kind === 'value' ? this.charts.chartOf(site.entry.file.path) : undefined;
      for (const { chart, path } of home ? placesOfValue(home, site.mention.name) : []) {
        if (!this.#valueSites.has(chart)) this.#valueSites.set(chart, []);
        this.#valueSites.get(chart)?.push({ ...site, path });
      }
    }
  }

  resolveInclude({ entry: { file }, mention: { name } }: Site): Resolved[] {
    const chart = this.charts.chartOf(file.path);
    const named = this.#definitions.get(name) ?? [];
    const files = (this.#templatesByName.get(baseNameOf(name)) ?? []).filter(({ path }) =>
      chart ? path === childOf(chart.folder, name) : `/${path}`.endsWith(`/${name}`),
    );
    const candidates = [
      ...named.map((entry) => ({ path: entry.file.path, target: { entry } })),
      ...files.map(({ path }) => ({ path, target: { path } })),
    ].map((each) => ({ ...each, chart: this.charts.chartOf(each.path) }));
    // Outside a chart, only the program knows which files it parses together.
    const circles = chart
      ? this.charts.familyOf(chart).map((member) => candidates.filter((each) => each.chart === member))
      : [
          candidates.filter(({ path }) => path === file.path),
          candidates.filter(({ path }) => folderOf(path) === folderOf(file.path)),
          candidates.filter((each) => !each.chart),
        ];
    const distance = circles.findIndex((circle) => circle.length > 0);
    const found = circles[distance] ?? [];
    const rivals = chart ? circles.flat().length : distance === 0 ? found.length : (circles[2]?.length ?? 0);
    const isGuess = rivals > 1 || (!chart && distance === 2);
    return found.length > MAX_GUESSES ? [] : found.map(({ target }) => ({ target, isGuess }));
  }

  resolveValue({ entry: { file }, mention: { name } }: Site): Resolved[] {
    const home = this.charts.chartOf(file.path);
    const entries = (home ? placesOfValue(home, name) : []).flatMap(({ chart, path }) =>
      chart.values.flatMap((values) => entryOfValue(values, path) ?? []),
    );
    return [...new Set(entries)].map((entry) => ({ target: { entry }, isGuess: false }));
  }

  usesOfDefinition(definition: DocumentEntry): Use[] {
    return (this.#includes.get(definition.name) ?? []).flatMap((site) => {
      const found = this.resolveInclude(site).find(({ target }) => 'entry' in target && target.entry === definition);
      if (found) return { ...site, isGuess: found.isGuess };
      // A page's `define` takes the place of a layout's `block` when the program parses the two together.
      const isOutsideCharts = [site.entry, definition].every(({ file }) => !this.charts.chartOf(file.path));
      const isShadowed = this.#definitions
        .get(definition.name)
        ?.some(({ file, kind }) => file === site.entry.file && kind === 'define');
      return isOutsideCharts && !isShadowed ? { ...site, isGuess: true } : [];
    });
  }

  /** The chart whose values the file sets. */
  chartSetBy(file: DocumentFile): Chart | undefined {
    const chart = this.charts.chartOf(file.path);
    return chart?.values.includes(file) ? chart : undefined;
  }

  usesOfValue({ file, key }: DocumentEntry): Use[] {
    const chart = this.chartSetBy(file);
    const seen = new Set<Site['mention']>();
    return ((chart && this.#valueSites.get(chart)) ?? []).flatMap(({ entry, mention, path }): Use[] => {
      if (!(isAtOrBelow(path, key) || isAtOrBelow(key, path)) || seen.has(mention)) return [];
      seen.add(mention);
      return [
        {
          entry,
          mention,
          isGuess: false,
          reach: path === key ? undefined : path.length < key.length ? 'whole' : 'part',
        },
      ];
    });
  }
}
