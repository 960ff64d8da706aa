/** The dependencies that manifests declare and nothing needs. */
import { StaleSourceError } from '../../../graph/source-lines.js';
import { reasonOf } from '../../../languages/common/manifest-values.js';
import type { Unused, UnusedItem } from '../model.js';
import type { Survey } from '../survey.js';
import { cargo } from './cargo.js';
import { go } from './go.js';
import { npm } from './npm.js';
import { python } from './python.js';

const ECOSYSTEMS = [npm, python, go, cargo];
const NOT_OWN =
  /(?:^|\/)(?:node_modules|vendor|third_party|testdata|(?:__)?fixtures?(?:__)?|tests?|_?examples?|templates?(?:-[^/]+)?)\//;
const UNREAD_MANIFEST = /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?|composer\.json|Gemfile|Pipfile|[^/]+\.csproj)$/;

export function findUnusedDependencies(survey: Survey): Unused {
  const items: UnusedItem[] = [];
  const gaps: string[] = [];
  const paths = survey.paths.filter((path) => !NOT_OWN.test(path));
  for (const path of paths) {
    const ecosystem = ECOSYSTEMS.find(({ manifest }) => manifest.test(path));
    if (!ecosystem) continue;
    const text = survey.host.readText(path);
    try {
      if (text === undefined) throw new Error('it could not be read');
      for (const found of ecosystem.unusedOf({ path, text, survey }))
        items.push({
          ...found,
          kind: 'dependency',
          path,
          startLine: found.line,
          endLine: found.line,
          lines: 1,
          alsoAt: [],
        });
    } catch (error) {
      if (error instanceof StaleSourceError) throw error;
      gaps.push(`the dependencies of ${path} were not checked: ${reasonOf(error)}`);
    }
  }
  const unread = paths.filter((path) => UNREAD_MANIFEST.test(path));
  const more = unread.length > 1 ? ` and ${unread.length - 1} more such manifests` : '';
  if (unread.length > 0) gaps.push(`the dependencies of ${unread[0]}${more} are not checked`);
  return { items, gaps };
}
