/** What the overview and the metrics both say. */
import { basename } from 'node:path';
import { TIMINGS, type ImportCycle } from '../../../analysis/structure/cycles.js';
import type { ImportTiming } from '../../../analysis/structure/import-rules.js';
import { languagesOf, linesIn, rolesOf, type Size } from '../../../analysis/structure/metrics.js';
import { scopeOf, type Scope } from '../../../analysis/structure/scope.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { partialNotices } from '../../../toolkit/blind-spots.js';
import { findFiles, workspacePathOf } from '../../../toolkit/file-lookup.js';
import { detail, section, type Fact, type Listing, type Notice, type Row } from '../../../toolkit/report.js';
import { counted } from '../../../toolkit/wording.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';

const TIMING_WORDS: Readonly<Record<ImportTiming, string>> = { eager: 'at load', lazy: 'lazy', type_only: 'type-only' };
// A longer way round is not read from one line, and the data has all of it.
const MAX_LOOP_STEPS = 5;

export function scopeAt(snapshot: Snapshot, path: string | undefined): Scope {
  if (path === undefined || workspacePathOf(snapshot, path) === '') return scopeOf(snapshot);
  return scopeOf(snapshot, new Set(findFiles(snapshot, path).map((file) => file.path)));
}

export function listing<Item>(
  name: string,
  heading: string,
  items: readonly Item[],
  preview: number,
  rowOf: (item: Item) => Row,
): Listing {
  return { name, preview, sections: [section(name, `${heading}: ${items.length}`, items, rowOf)] };
}

export function sizeFacts(scope: Scope, path: string | undefined): Fact[] {
  const [files, lines] = [scope.files.length, linesIn(scope.files)];
  const sizes = (title: string, key: string, name: string, all: readonly Size[]): Fact => {
    const items = all.map((size) => (all.length === 1 ? size.name : `${size.name} ${size.files}/${size.lines}`));
    return detail(all.length === 0 ? '' : `${title}${all.length > 1 ? ' (files/lines)' : ''}: ${items.join(', ')}`, {
      [key]: all.map((size) => ({ [name]: size.name, files: size.files, lines: size.lines })),
    });
  };
  const subject = path ?? basename(scope.snapshot.status.root);
  return [
    {
      text: `${subject}: ${counted(files, 'file')} of code, ${counted(lines, 'line')}`,
      data: { path: path ?? '.', files, lines },
    },
    sizes('languages', 'languages', 'language', languagesOf(scope)),
    sizes('roles', 'roles', 'role', rolesOf(scope)),
  ];
}

export function subjectsFact({ subjects, files }: Scope): Fact {
  const text = `what follows is of the ${counted(subjects.size, 'source file')} alone`;
  return detail(subjects.size < files.length ? text : '', { measured_files: subjects.size });
}

function cycleRow({ kind, files, tangleSize, loop }: ImportCycle): Row {
  const steps = loop.slice(0, MAX_LOOP_STEPS).map(({ file, line, timing }, step) => {
    const isBeside = step > 0 && folderOf(file) === folderOf(loop[step - 1]?.file ?? '');
    return `${isBeside ? `./${baseNameOf(file)}` : file}:${line}${timing === 'eager' ? '' : ` (${TIMING_WORDS[timing]})`}`;
  });
  const end = loop.length > MAX_LOOP_STEPS ? `${loop.length - MAX_LOOP_STEPS} more -> back` : 'back';
  const tangle = tangleSize > files.length ? ` (${tangleSize} by imports of any kind)` : '';
  return {
    text: `  ${TIMING_WORDS[kind]}, ${files.length} files${tangle}: ${[...steps, end].join(' -> ')}`,
    data: { kind, size: files.length, tangle_size: tangleSize, loop },
  };
}

export function cycleParts(scope: Scope, preview: number): [Fact, Listing] {
  const cycles = scope.cycles();
  const counts = TIMINGS.map((kind) => [kind, cycles.filter((cycle) => cycle.kind === kind).length] as const);
  const split = counts.filter(([, count]) => count > 0).map(([kind, count]) => `${count} ${TIMING_WORDS[kind]}`);
  const heading = `import cycles: ${split.join(', ')}`;
  return [
    detail('', { cycle_counts: Object.fromEntries(counts) }),
    { name: 'cycles', preview, sections: [section('cycles', heading, cycles, cycleRow, 'import cycles: none')] },
  ];
}

export function scopeNotices({ snapshot, files, graph, subjects }: Scope): Notice[] {
  if (files.length === 0) return [{ note: 'no source file is indexed; ingestion_report says why' }];
  const measured = [...subjects].flatMap((node) => graph.files[node]?.info ?? []);
  const families = new Set(measured.map(({ family }) => family));
  const unread = snapshot.status.unreadKinds.filter(({ family }) => families.has(family));
  const formats = unread.map(({ extension, count }) => counted(count, `${extension} file`)).join(', ');
  return [
    ...partialNotices(measured, 'what they hide is not counted'),
    ...(unread.length > 0 ? [{ note: `not read, so not counted: ${formats} in the repository` }] : []),
  ];
}
