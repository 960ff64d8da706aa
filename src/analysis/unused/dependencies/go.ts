/** The direct requirements of a `go.mod`. None is sure, since another module may need it to stay as an indirect one. */
import { directivesOf } from '../../../languages/go/modules/module-files.js';
import {
  isConfigured,
  isInSource,
  lineOf,
  namePattern,
  sourcesBelow,
  specifiersOf,
  type Ecosystem,
} from './manifest.js';

const MANIFEST = /(?:^|\/)go\.mod$/;

export const go: Ecosystem = {
  manifest: MANIFEST,
  unusedOf(manifest) {
    const directives = directivesOf(manifest.text.replace(/^.*\/\/\s*indirect\b.*$/gm, ''));
    const argumentsOf = (verb: string): string[] =>
      directives.flatMap(([found, argument]) => (found === verb && argument) || []);
    const packages = [...specifiersOf(sourcesBelow(manifest), 'go'), ...argumentsOf('tool')];
    return argumentsOf('require')
      .filter(
        (name) =>
          !packages.some((each) => `${each}/`.startsWith(`${name}/`)) &&
          !isInSource(manifest, name, namePattern(name)) &&
          !isConfigured(manifest, name, MANIFEST),
      )
      .map((name) => ({
        name,
        line: lineOf(manifest.text, namePattern(name, '(?:^|[\\s"])', '"?\\s+v'), /^\s*require\b/),
        confidence: 'medium',
        evidence: 'no package of it is imported; go mod tidy drops it or marks it indirect',
      }));
  },
};
