import { partialFiles } from '../../analysis/partial-files.js';
import {
  CONFIDENCES,
  unusedIn,
  type Confidence,
  type UnusedItem,
  type UnusedKind,
} from '../../analysis/unused/index.js';
import { sensitiveAmong } from '../../analysis/unused/sensitive.js';
import { partialNotices } from '../../toolkit/blind-spots.js';
import { existsOnDisk, workspacePathOf } from '../../toolkit/file-lookup.js';
import { section, type Notice, type Part, type Row } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { counted, quoted, someOf } from '../../toolkit/wording.js';
import { compileGlobs } from '../../workspace/globs.js';
import { InputError } from '../../workspace/input-error.js';
import { isWithin } from '../../workspace/paths.js';

interface Question {
  readonly min_confidence?: Confidence | undefined;
  readonly kind?: UnusedKind | undefined;
  readonly path?: string | undefined;
  readonly security_only?: boolean | undefined;
}

const MAX_NAMED = 3;
const LABELS: Readonly<Record<UnusedKind, string>> = {
  unreachable: 'unreachable',
  test_only: 'test-only',
  dependency: 'dependency',
  helm_value: 'Helm value',
};
const ADVICE: Readonly<Record<Confidence, string>> = {
  high: 'safe to delete together',
  medium: 'check each first',
  low: 'may well be in use',
};

/** Unlike other tools' `path`, it can name a manifest or a chart, which hold no source. */
function selectorOf(input: string | undefined, { snapshot, project }: ToolContext): (path: string) => boolean {
  if (input === undefined) return () => true;
  const asked = workspacePathOf(snapshot, input);
  if (existsOnDisk(snapshot, asked)) return (path) => isWithin(path, asked);
  const matches = compileGlobs([input]);
  const selects = (path: string): boolean => matches(path) === true;
  if ([...project.view().entries.keys()].some(selects)) return selects;
  throw new InputError('unknown_file', `No file matches ${quoted(input)}; give a path from the root, or leave it out.`);
}

function rowOf(item: UnusedItem, operations: readonly string[] | undefined): Row {
  const { kind, confidence, name, path, line, startLine, endLine, lines, symbol, evidence, alsoAt } = item;
  const also = alsoAt.map((place) => `${place.path}:${place.line}`);
  const details = [
    evidence,
    ...(also.length > 0 ? [`also remove at ${someOf(also, MAX_NAMED)}`] : []),
    ...(operations?.length ? [`holds ${someOf(operations, MAX_NAMED)}`] : []),
  ];
  const label = symbol ? `${LABELS[kind]} ${symbol.kind}` : LABELS[kind];
  return {
    group: path,
    text: `${lines > 1 ? `${startLine}-${endLine}` : line} ${label} ${name}: ${details.join('; ')}`,
    data: {
      kind,
      confidence,
      name,
      ...(symbol && { id: symbol.id, symbol_kind: symbol.kind }),
      file: path,
      line,
      start_line: startLine,
      end_line: endLine,
      lines,
      evidence,
      ...(also.length > 0 && { also_at: alsoAt.map((place) => ({ file: place.path, line: place.line })) }),
      ...(operations?.length && { sensitive_operations: operations }),
    },
  };
}

function coverageNotices({ snapshot }: ToolContext, selects: (path: string) => boolean): Notice[] {
  const { skipped, unreadKinds } = snapshot.status;
  const broken = partialFiles(snapshot).filter(({ path }) => selects(path));
  const unread = [
    ...unreadKinds.map(({ extension, count }) => counted(count, `${extension} file`)),
    ...skipped.filter(({ path }) => selects(path)).map(({ path, reason }) => `${path} (${reason})`),
  ];
  const notices = partialNotices(broken, 'their code was not judged, and all that they name counts as used');
  if (unread.length === 0) return notices;
  return [...notices, { state: 'unconfirmed', note: `not indexed, so not judged: ${someOf(unread, MAX_NAMED)}` }];
}

export async function unusedReport(question: Question, context: ToolContext): Promise<Part[]> {
  const { snapshot, project, wait } = context;
  const { min_confidence: least = 'medium', kind, path, security_only: isSecurityOnly } = question;
  const selects = selectorOf(path, context);
  const { items, gaps } = await wait((report) => unusedIn(project, snapshot, report));
  const asked = items.filter((item) => selects(item.path) && (kind === undefined || item.kind === kind));
  const sensitive = isSecurityOnly ? await wait(() => sensitiveAmong(snapshot, asked)) : undefined;
  const matching = asked.filter((item) => sensitive?.has(item) ?? true);
  const shown = CONFIDENCES.slice(0, CONFIDENCES.indexOf(least) + 1);
  const at = (confidence: Confidence): UnusedItem[] => matching.filter((item) => item.confidence === confidence);
  const counts = CONFIDENCES.map((confidence) => [confidence, at(confidence).length] as const);
  const hidden = counts.findLast(([confidence, count]) => count > 0 && !shown.includes(confidence));
  const summary = counts.map(([confidence, count]) => `${count} ${confidence}`).join(', ');
  const sections = shown.map((confidence) => {
    const found = at(confidence);
    const lines = counted(
      found.reduce((sum, item) => sum + item.lines, 0),
      'line',
    );
    const heading = `${confidence} confidence, ${ADVICE[confidence]}: ${counted(found.length, 'item')}, ${lines}`;
    return section('items', heading, found, (item) => rowOf(item, sensitive?.get(item)));
  });
  return [
    {
      text: `unused: ${summary}${hidden ? `; min_confidence=${hidden[0]} lists them all` : ''}`,
      data: { counts: Object.fromEntries(counts) },
    },
    { name: 'items', sections },
    ...coverageNotices(context, selects),
    ...(gaps.length > 0 ? [{ state: 'partial', note: someOf(gaps, MAX_NAMED) } as const] : []),
  ];
}
