import { parseJsonc } from '../../../../workspace/jsonc.js';
import { listOf, tableAt } from '../../../../languages/common/manifest-values.js';
import { foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import type { Check } from '../runner.js';
import { lineIn, pathFrom } from '../shell.js';
import { execWords, packagesAbove, scriptWords } from './packages.js';

const TYPE_SCRIPTS = ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'lint:types', 'tsc'];
const LINT_SCRIPTS = ['lint:check', 'lint'];

function scriptLine(checkout: Checkout, path: string, names: readonly string[]): string | undefined {
  for (const { folder, scripts } of packagesAbove(checkout, path)) {
    const name = names.find((each) => scripts.has(each));
    if (name !== undefined) return lineIn(folder, scriptWords(checkout, folder, name));
  }
  return undefined;
}

function compilerLine(checkout: Checkout, path: string): string | undefined {
  const project = foldersAbove(path).find((folder) => checkout.has(folder, 'tsconfig.json'));
  if (project === undefined) return undefined;
  const folder = packagesAbove(checkout, `${project}/`)[0]?.folder ?? project;
  const hasReferences = listOf(tableAt(parseJsonc(checkout.text(project, 'tsconfig.json'))).references).length > 0;
  const place = folder === project ? [] : [...(hasReferences ? [] : ['-p']), pathFrom(folder, project)];
  return lineIn(folder, [...execWords(checkout, folder, 'tsc'), hasReferences ? '-b' : '--noEmit', ...place]);
}

export function nodeChecks(checkout: Checkout, paths: readonly string[]): Check[] {
  const checks = (kind: Check['kind'], lineOf: (path: string) => string | undefined): Check[] =>
    paths.flatMap((path) => lineOf(path) ?? []).map((line) => ({ kind, line }));
  return [
    ...checks('build', (path) => scriptLine(checkout, path, TYPE_SCRIPTS) ?? compilerLine(checkout, path)),
    ...checks('build', (path) => scriptLine(checkout, path, ['build'])),
    ...checks('lint', (path) => scriptLine(checkout, path, LINT_SCRIPTS)),
  ];
}
