/** The text that `index`, `import` and `config inspect` print. */
import type { ConfigReport } from '../../app/config-report.js';
import type { ImportReport, IndexSummary } from '../../app/types.js';
import { counted, grouped } from '../../app/wording.js';

const MAX_LISTED = 10;

function section(heading: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const omitted = items.length - MAX_LISTED;
  return [
    `${heading}: ${grouped(items.length)}`,
    ...items.slice(0, MAX_LISTED).map((item) => `  ${item}`),
    ...(omitted > 0 ? [`  and ${grouped(omitted)} more (--json lists all)`] : []),
  ];
}

function problems({ skipped, warnings }: Pick<IndexSummary, 'skipped' | 'warnings'>): string[] {
  const files = skipped.map(({ path, reason }) => `${path} (${reason})`);
  return [...section('skipped', files), ...section('warnings', warnings)];
}

export function indexReport(summary: IndexSummary, seconds: number): string {
  const { files, symbols, parsed, typed } = summary;
  const partial = summary.partial.map(({ path, line }) => `${path}:${line}`);
  return [
    `Indexed ${counted(files, 'file')} and ${counted(symbols, 'symbol')} in ${seconds.toFixed(1)} s (${grouped(parsed)} parsed).`,
    ...(files === 0 ? ['No source file was found; `sextant config inspect` shows the root and what is selected.'] : []),
    ...(typed
      ? [`Typed ${grouped(typed.files)} of ${counted(files, 'file')} (${grouped(typed.checked)} in this run).`]
      : []),
    ...section('partial (syntax errors)', partial),
    ...problems(summary),
  ].join('\n');
}

export function importReport({ indexer, imported, stale, unknown }: ImportReport): string {
  return [
    `Imported ${counted(imported, 'document')} from ${indexer}.`,
    ...section('skipped (changed since the index was made)', stale),
    ...(unknown > 0 ? [`skipped (not an indexed file): ${grouped(unknown)}`] : []),
  ].join('\n');
}

export function configReport(report: ConfigReport): string {
  const languages = Object.entries(report.selected).sort(([, a], [, b]) => b - a);
  const total = languages.reduce((sum, [, count]) => sum + count, 0);
  return [
    `root: ${report.root}`,
    `cache: ${report.cache_folder ?? 'off (in memory only)'}`,
    `config: ${report.config_file === null ? 'no .sextant.yaml, so the defaults apply' : `${report.config_file} is valid`}`,
    ...Object.entries(report.config).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`),
    ...(report.suppressions_digest === null ? [] : [`digest of the suppressions: ${report.suppressions_digest}`]),
    `selected: ${counted(total, 'source file')}, listed by ${report.listed_by === 'git' ? 'git' : 'a walk of the folders'}`,
    ...languages.map(([language, count]) => `  ${language}: ${grouped(count)}`),
    `labelled: ${grouped(report.generated)} generated, ${grouped(report.vendored)} vendored`,
    `left out by include or exclude: ${grouped(report.excluded)}`,
    ...problems(report),
  ].join('\n');
}
