import { entryPointsOf } from '../../../analysis/structure/entry-points/entry-points.js';
import { byFanIn } from '../../../analysis/structure/scope.js';
import { subsystemsOf, type Subsystem } from '../../../analysis/structure/subsystems.js';
import { leadingSymbols, tourOf, type TourStep } from '../../../analysis/structure/tour.js';
import { section, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import { labelOf, placeOf } from '../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../../toolkit/wording.js';
import { cycleParts, listing, scopeAt, scopeNotices, sizeFacts, subjectsFact } from './parts.js';

const MAX_DEPENDENCIES = 3;
const MAX_HUB_NAMES = 3;
const MAX_NAMED_MANIFESTS = 3;
// A manifest's names are the repository's text, and may be of any length.
const MAX_WHY_LENGTH = 120;
// One dependent makes no hub.
const LEAST_FAN_IN = 2;

function stepRow([position, { symbol, why }]: [number, TourStep]): Row {
  const { id, file, startLine, endLine, kind } = symbol;
  const reason = clipped(why, MAX_WHY_LENGTH);
  return {
    text: `  ${position + 1}. ${placeOf(symbol)}${kind === 'module' ? '' : ` ${labelOf(symbol)}`} - ${reason}`,
    data: { id, file: file.path, start_line: startLine, end_line: endLine, why: reason },
  };
}

function subsystemRow({ name, files, lines, dependsOn }: Subsystem): Row {
  const shown = dependsOn.slice(0, MAX_DEPENDENCIES);
  const uses = shown.map((other) => `${other.name} ${other.files}`);
  if (dependsOn.length > shown.length) uses.push(`+${dependsOn.length - shown.length}`);
  return {
    text: `  ${name} ${files}/${lines}${uses.length > 0 ? ` -> ${uses.join(', ')}` : ''}`,
    data: { name, files, lines, depends_on: shown, dependency_count: dependsOn.length },
  };
}

function manifestNotices(paths: readonly string[]): Notice[] {
  if (paths.length === 0) return [];
  return [
    { state: 'partial', note: `entry points may be missing, for errors in ${someOf(paths, MAX_NAMED_MANIFESTS)}` },
  ];
}

export async function overviewReport(
  path: string | undefined,
  { snapshot, project, wait }: ToolContext,
): Promise<Part[]> {
  const scope = scopeAt(snapshot, path);
  const { entries, unreadManifests } = await wait((report) => entryPointsOf(project, scope, report));
  const tour = [...tourOf(scope, entries).entries()];
  const hubs = byFanIn(scope).filter(({ fanIn }) => fanIn >= LEAST_FAN_IN);
  return [
    ...sizeFacts(scope, path),
    subjectsFact(scope),
    {
      name: 'tour',
      share: 4,
      sections: [section('tour', `reading tour: ${counted(tour.length, 'step')}`, tour, stepRow)],
    },
    {
      ...listing(
        'subsystems',
        'subsystems (files/lines -> what it uses, from how many files)',
        subsystemsOf(scope),
        12,
        subsystemRow,
      ),
      share: 2,
    },
    listing('entry_points', 'entry points', entries, 6, ({ path: file, kind, why, reach }) => ({
      text: `  ${file} - ${clipped(why, MAX_WHY_LENGTH)}; reaches ${counted(reach, 'file')}`,
      data: { file, kind, why: clipped(why, MAX_WHY_LENGTH), reach },
    })),
    listing('hubs', 'hubs (dependent files, most used names)', hubs, 8, ({ file: { info }, fanIn, fanOut }) => {
      const names = leadingSymbols(snapshot, info.path, MAX_HUB_NAMES).map(labelOf);
      return {
        text: `  ${info.path} ${fanIn}${names.length > 0 ? `: ${names.join(', ')}` : ''}`,
        data: { file: info.path, fan_in: fanIn, fan_out: fanOut, names },
      };
    }),
    ...cycleParts(scope, 3),
    ...manifestNotices(unreadManifests),
    ...scopeNotices(scope),
  ];
}
