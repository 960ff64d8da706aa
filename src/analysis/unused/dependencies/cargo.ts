/** The dependencies of a `Cargo.toml`. None is sure, since a crate may be there for a feature or for a macro's output. */
import { parse } from 'smol-toml';
import { tableAt } from '../../../languages/common/manifest-values.js';
import { lineOf, namePattern, sourcesBelow, type Ecosystem, type UnusedDependency } from './manifest.js';

const TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];
// Doc comments count: their examples are compiled.
const CRATE_USE = /\b(?:use|crate)\s+(?:::)?(\w+)|\b(\w+)(?:::|!)/g;

export const cargo: Ecosystem = {
  manifest: /(?:^|\/)Cargo\.toml$/,
  unusedOf(manifest) {
    const document = parse(manifest.text);
    const declared = new Map(
      [document, ...Object.values(tableAt(document, 'target'))].flatMap((holder) =>
        TABLES.flatMap((table) => Object.entries(tableAt(holder, table))),
      ),
    );
    const features = JSON.stringify(tableAt(document, 'features'));
    const used = new Set<string>();
    for (const { file } of declared.size > 0 ? sourcesBelow(manifest) : []) {
      const text = file.info.family === 'rust' ? manifest.survey.snapshot.linesOf(file.info.path).join('\n') : '';
      for (const [, imported, qualifier] of text.matchAll(CRATE_USE)) used.add(imported ?? qualifier ?? '');
    }
    return [...declared].flatMap(([name, settings]): UnusedDependency | [] => {
      // A package's library may drop the dashes or an affix, as `md-5` and `rust-ini` do.
      const spellings = [name, name.replaceAll('-', ''), name.replace(/^(?:rust-|lib)|-rs$/, '')];
      if (spellings.some((each) => used.has(each.replaceAll('-', '_'))) || namePattern(name).test(features)) return [];
      const line = lineOf(manifest.text, namePattern(name, '(?:^\\s*"?|dependencies\\.)'), /^\s*\[.*dependencies/);
      return name.endsWith('-sys') || 'features' in tableAt(settings)
        ? { name, line, confidence: 'low', evidence: 'no code names it, but it may link a library or set a feature' }
        : { name, line, confidence: 'medium', evidence: 'no code or feature names it' };
    });
  },
};
