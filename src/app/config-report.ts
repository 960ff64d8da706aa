/** What the configuration says and which files it selects, found without parsing any of them. */
import { ruleMeantBy } from '../analysis/security/catalogue.js';
import { digestOf, suppressionsWrittenIn } from '../analysis/security/suppressions.js';
import { dialectOf, displayNameOf } from '../languages/index.js';
import { CONFIG_FILE, DEFAULT_CONFIG } from '../workspace/config.js';
import { loadConfig } from '../workspace/configuration/load.js';
import { createFileRules } from '../workspace/file-rules.js';
import { compileGlobs } from '../workspace/globs.js';
import { listFiles } from '../workspace/listing.js';
import { comparePaths } from '../workspace/paths.js';
import { resolveRoot } from '../workspace/root.js';
import { interpreterOf, readSource } from '../workspace/source-text.js';
import { chosenCacheFolder } from './cache-setting.js';
import type { IndexSummary } from './types.js';

export interface ConfigReport {
  readonly root: string;
  /** Null when the defaults apply. */
  readonly config_file: string | null;
  /** Null when the index is kept in memory only. */
  readonly cache_folder: string | null;
  /** Spelled as in the file. */
  readonly config: Readonly<Record<string, unknown>>;
  /** What a team server's approval of the suppressions names. Null when there are none. */
  readonly suppressions_digest: string | null;
  readonly listed_by: string;
  /** Source files, by language. */
  readonly selected: Readonly<Record<string, number>>;
  readonly generated: number;
  readonly vendored: number;
  /** Source files that `include` or `exclude` leaves out. */
  readonly excluded: number;
  readonly skipped: IndexSummary['skipped'];
  readonly warnings: readonly string[];
}

const PATTERN_KEYS = ['include', 'exclude', 'generated', 'vendored'] as const;

export async function inspectConfig(explicitRoot: string | undefined): Promise<ConfigReport> {
  const root = resolveRoot(explicitRoot, process.cwd());
  const config = await loadConfig(root);
  const listing = await listFiles(root);
  const rules = createFileRules(config);
  const selected: Record<string, number> = {};
  const counts = { generated: 0, vendored: 0, excluded: 0 };
  const skipped = [...listing.skipped];
  for (const path of listing.files.keys()) {
    const found = dialectOf(path, () => interpreterOf(root, path));
    if (!found) continue;
    if (!rules.isIndexed(path)) {
      counts.excluded++;
      continue;
    }
    const source = readSource(root, path, config.maxFileBytes);
    if (!('text' in source)) {
      skipped.push({ path, reason: source.skipped });
      continue;
    }
    const language = displayNameOf(found);
    selected[language] = (selected[language] ?? 0) + 1;
    const labels = rules.labelsOf(path);
    if (labels.generated || source.generated) counts.generated++;
    if (labels.vendored) counts.vendored++;
  }

  const paths = [...listing.files.keys()];
  const idlePatterns = PATTERN_KEYS.flatMap((key) =>
    config[key]
      .filter((pattern) => matchesNone(pattern, paths))
      .map((pattern) => `The ${key} pattern "${pattern}" matches no file.`),
  );
  const suppressions = await suppressionsWrittenIn(root);
  const misspeltRules = suppressions.flatMap(({ rule }) => {
    const meant = ruleMeantBy(rule);
    return meant === undefined ? [] : `A suppression names the unknown rule "${rule}"; did you mean "${meant}"?`;
  });
  const { maxFileBytes, importRoots, ...sameSpelling } = config;
  return {
    root,
    config_file: config === DEFAULT_CONFIG ? null : CONFIG_FILE,
    cache_folder: chosenCacheFolder() || null,
    config: { ...sameSpelling, max_file_bytes: maxFileBytes, import_roots: importRoots },
    suppressions_digest: digestOf(suppressions),
    listed_by: listing.source,
    selected,
    ...counts,
    skipped: skipped.sort((a, b) => comparePaths(a.path, b.path)),
    warnings: [...listing.warnings, ...idlePatterns, ...misspeltRules],
  };
}

function matchesNone(pattern: string, paths: readonly string[]): boolean {
  const verdictOn = compileGlobs([pattern]);
  return paths.every((path) => verdictOn(path) === undefined);
}
