import { groupedBy } from '../../../../facts/grouping.js';
import { foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { distinct } from '../lists.js';
import type { Check, Toolchain } from '../runner.js';
import { lineIn, pathFrom } from '../shell.js';
import { dotnetTest } from './dotnet-test.js';
import { projectOf, solutionOf, workingFolderOf } from './projects.js';

const ENFORCED_FORMAT = /^\s*dotnet_diagnostic\.IDE0055\.severity\s*=\s*(?:warning|error)/m;

function checksFor(checkout: Checkout, paths: readonly string[], isBrief: boolean): Check[] {
  const byProject = groupedBy(paths, (path) => projectOf(checkout, path));
  const projects = [...byProject.keys()].filter((project) => project !== undefined);
  const check = (
    kind: Check['kind'],
    verb: string,
    target: string,
    args: (from: string) => string[] = () => [],
  ): Check => {
    const from = workingFolderOf(checkout, target);
    return { kind, line: lineIn(from, ['dotnet', verb, pathFrom(from, target), ...args(from)]) };
  };
  // The solution, since a change breaks the projects that refer to its own.
  const built = distinct(projects.map((project) => solutionOf(checkout, project) ?? project));
  const formatted = projects.filter((project) =>
    foldersAbove(project).some((folder) => ENFORCED_FORMAT.test(checkout.text(folder, '.editorconfig'))),
  );
  return [
    ...built.map((target) => check('build', 'build', target)),
    ...formatted.map((project) => {
      const files = isBrief ? [] : (byProject.get(project) ?? []).filter((path) => path.endsWith('.cs'));
      return check('lint', 'format', project, (from) => [
        '--verify-no-changes',
        ...(files.length > 0 ? ['--include', ...files.map((path) => pathFrom(from, path))] : []),
      ]);
    }),
  ];
}

export const dotnet: Toolchain = { runners: [dotnetTest], checksFor };
