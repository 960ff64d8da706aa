/** The answer of `impacted_files`. */
import { impactOf } from '../../../analysis/modules/impact.js';
import { moduleGraphOf } from '../../../analysis/modules/module-graph.js';
import { partialFiles, partialNotices } from '../../../toolkit/blind-spots.js';
import { existsOnDisk, notIndexed, workspacePathOf } from '../../../toolkit/file-lookup.js';
import type { Notice, Part } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted, quoted, someOf } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { isWithin } from '../../../workspace/paths.js';
import { depthSections, unresolvedParts } from './rows.js';

interface Question {
  readonly changed_files?: readonly string[] | undefined;
  readonly changed_symbols?: readonly string[] | undefined;
  readonly include_assets?: boolean | undefined;
}

const UNRESOLVED_SHOWN = 10;
const MAX_NAMED = 3;

/** A folder stands for its files. A path with nothing there is a deleted file, and never a namesake elsewhere. */
function pathsAt({ snapshot, project }: ToolContext, input: string): string[] {
  const path = workspacePathOf(snapshot, input);
  const { entries } = project.view();
  const below =
    entries.has(path) || !existsOnDisk(snapshot, path)
      ? []
      : [...entries.keys()].filter((each) => isWithin(each, path));
  return below.length > 0 ? below : [path];
}

function symbolsByFile({ snapshot }: ToolContext, written: readonly string[]): Map<string, string[]> {
  const symbols = new Map<string, string[]>();
  for (const each of written) {
    // A private member's name starts with `#`, and a path may hold one.
    const [, file, name] = /^(.+)(?<!\.)#([^/]+?)(?:~\d+)?$/.exec(each.trim()) ?? [];
    if (file === undefined || name === undefined)
      throw new InputError(
        'invalid_argument',
        `impacted_files: each of "changed_symbols" must be file#name, such as src/a.ts#save, not ${quoted(each)}.`,
      );
    const path = workspacePathOf(snapshot, file);
    symbols.set(path, [...(symbols.get(path) ?? []), name]);
  }
  return symbols;
}

export function impactReport(question: Question, context: ToolContext): Part[] {
  const { snapshot, project } = context;
  const symbols = symbolsByFile(context, question.changed_symbols ?? []);
  const changed = [
    ...new Set([...(question.changed_files ?? []).flatMap((each) => pathsAt(context, each)), ...symbols.keys()]),
  ];
  const deleted = changed.filter((path) => !project.view().entries.has(path) && !existsOnDisk(snapshot, path));
  const graph = moduleGraphOf(project, snapshot, deleted);
  const { files, unresolved, unknownSymbols } = impactOf(graph, {
    files: changed,
    symbols,
    includeAssets: question.include_assets,
  });

  const isTest = (path: string): boolean => snapshot.files.get(path)?.info.isTest ?? false;
  const tests = files.filter(({ path }) => isTest(path)).length;
  const sections = depthSections(
    'impacted',
    files,
    (depth) => (depth === 0 ? 'changed' : depth === 1 ? 'direct importers' : `at depth ${depth}`),
    ({ path, via }) => ({
      ...(via !== undefined && { via }),
      ...(isTest(path) && { is_test: true }),
      ...(deleted.includes(path) && { is_deleted: true }),
    }),
  );

  const notices: Notice[] = [];
  const doubt = (items: readonly string[], what: string): void => {
    if (items.length > 0) notices.push({ state: 'unconfirmed', note: `${what}: ${someOf(items, MAX_NAMED)}` });
  };
  const named = deleted.filter((path) => graph.edgeGroupsTo(path).length > 0);
  const [unnamed, ...others] = deleted.filter((path) => !named.includes(path));
  if (named.length > 0) notices.push({ note: `taken as deleted: ${someOf(named, MAX_NAMED)}` });
  if (unnamed !== undefined) {
    const rest = others.length > 0 ? ` So too ${someOf(others, MAX_NAMED)}.` : '';
    notices.push({
      state: 'unconfirmed',
      note: `${notIndexed(snapshot, unnamed).message} It was taken as deleted, and nothing imports it.${rest}`,
    });
  }
  doubt(unknownSymbols, 'not in their file, so taken as removed');
  const families = new Set(files.map(({ path }) => snapshot.files.get(path)?.info.family));
  const unreadKinds = snapshot.status.unreadKinds.filter(
    ({ family }) => families.has(family) || families.has(undefined),
  );
  doubt(
    unreadKinds.map(({ count, extension }) => counted(count, `${extension} file`)),
    'not read, so never listed as importers',
  );
  doubt(
    snapshot.status.skipped
      .filter(({ reason }) => reason === 'oversized' || reason === 'unreadable')
      .map(({ path }) => path),
    'skipped, so never listed as importers',
  );
  return [
    {
      text: `impacted: ${counted(files.length, 'file')}${tests > 0 ? `, ${tests} of them tests` : ''}`,
      data: { impacted_count: files.length, test_count: tests },
    },
    { name: 'impacted', sections, share: 3 },
    ...unresolvedParts(unresolved, ' in the workspace', UNRESOLVED_SHOWN),
    ...notices,
    ...partialNotices(
      partialFiles(snapshot).filter(({ family }) => families.has(family)),
      'imports there may be missing',
    ),
  ];
}
