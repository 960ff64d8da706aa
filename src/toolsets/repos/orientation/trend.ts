/** The answer of `repo_trend`. */
import { remedyFor } from '../../../analysis/advisories/index.js';
import { inventoryOf } from '../../../analysis/dependencies/inventory.js';
import { measuresOf, type Measures } from '../../../analysis/health/measures.js';
import { trendOf, type Point } from '../../../analysis/health/trend.js';
import { gradeOf } from '../../../analysis/security/assessment.js';
import { detail, section, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted } from '../../../toolkit/wording.js';
import { readGitState } from '../../../workspace/git-state.js';

const DEFAULT_POINTS = 20;
// One more commit may be begun just before this, and the call may take 45 seconds.
const LIMIT_MS = 20_000;
const MAX_SUBJECT_LENGTH = 50;

/** In the order of the columns, each with whether more is better. */
const COLUMNS: readonly (readonly [keyof Measures, isGood: boolean])[] = [
  ['debt', false],
  ['security_score', true],
  ['serious_findings', false],
  ['used_vulnerabilities', false],
  ['licence_conflicts', false],
  ['duplicate_lines', false],
  ['unused_lines', false],
  ['test_reach', true],
  ['documented', true],
];

function rowOf({ id, date, subject, measures }: Point): Row {
  const [grade, short] = [gradeOf(measures.security_score), clipped(subject, MAX_SUBJECT_LENGTH)];
  const cells = COLUMNS.map(([key]) => `${measures[key] ?? '-'}${key === 'security_score' ? `(${grade})` : ''}`);
  return {
    text: `${id === '' ? 'working tree' : `${id.slice(0, 9)} ${date}`}  ${cells.join(', ')}${short && `  ${short}`}`,
    data: { commit: id || null, date: date || null, subject: short, grade, ...measures },
  };
}

function movesBetween(before: Measures, after: Measures, isBetter: boolean): string[] {
  // A score with the dependencies cannot be held against one without them.
  const isLikeForLike = (before.used_vulnerabilities === null) === (after.used_vulnerabilities === null);
  return COLUMNS.flatMap(([key, isGood]) => {
    if (!isLikeForLike && (key === 'debt' || key === 'security_score')) return [];
    const [from, to] = [before[key], after[key]];
    return typeof from === 'number' && typeof to === 'number' && from !== to && (to > from === isGood) === isBetter
      ? `${key} ${from} to ${to}`
      : [];
  });
}

export async function trendReport(backfill: number, { project, snapshot, wait }: ToolContext): Promise<Part[]> {
  const { points, unmeasured } = await wait(async (report) => {
    const trend = await trendOf(project, snapshot, { backfill, limitMs: LIMIT_MS }, report);
    if (trend.points.length > 0 && (await readGitState(project.root))?.changed.length === 0) return trend;
    const measures = await measuresOf(project, snapshot, await inventoryOf(project), report);
    return { ...trend, points: [{ id: '', date: '', subject: '', measures }, ...trend.points] };
  });
  const [latest, previous] = points;
  const [worse = [], better = []] =
    latest && previous
      ? [false, true].map((isBetter) => movesBetween(previous.measures, latest.measures, isBetter))
      : [];
  const moves = [
    ...(worse.length > 0 ? [`worse: ${worse.join(', ')}`] : []),
    ...(better.length > 0 ? [`better: ${better.join(', ')}`] : []),
  ];
  const notices: (Notice | false)[] = [
    unmeasured > 0 && {
      state: 'partial',
      note: `${counted(unmeasured, 'commit is', 'commits are')} not measured yet; ask again with backfill=${Math.max(backfill, points.length + unmeasured)}`,
    },
    points.length === 1 &&
      latest?.id !== '' &&
      backfill === 0 && { note: 'this is the first point; backfill=N measures earlier commits' },
    latest?.measures.used_vulnerabilities === null && {
      state: 'unavailable',
      note: `The score leaves out dependencies. ${remedyFor(project)}`,
    },
  ];
  return [
    { text: `technical debt ${latest?.measures.debt} of 100`, data: { debt: latest?.measures.debt } },
    detail(previous ? `since ${previous.id.slice(0, 9)}: ${moves.join('; ') || 'no change'}` : '', { worse, better }),
    {
      name: 'points',
      sections: [section('points', `commit  ${COLUMNS.map(([key]) => key).join(', ')}`, points, rowOf)],
      defaultLimit: DEFAULT_POINTS,
    },
    ...notices.filter((notice) => notice !== false),
  ];
}
