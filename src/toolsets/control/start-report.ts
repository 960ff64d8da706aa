import { startIntent, type Overlap, type StartPlan } from '../../analysis/control/start.js';
import type { WriteContext } from '../../toolkit/define-tool.js';
import { detail, type Fact, type Part } from '../../toolkit/report.js';
import { clipped, counted, someOf } from '../../toolkit/wording.js';
import { worktreeOf } from '../../analysis/tenant.js';
import { quotedText } from './stored-text.js';

const MAX_NAMED = 5;

function named(paths: readonly string[]): string {
  return someOf(
    paths.map((path) => clipped(path, 120)),
    MAX_NAMED,
  );
}

function overlapsFact(overlaps: readonly Overlap[], root: string): Fact {
  const shown = overlaps.slice(0, MAX_NAMED);
  const count = {
    text: `overlaps ${counted(overlaps.length, 'active intent')}`,
    data: { overlap_count: overlaps.length },
  };
  const lines = shown.map(({ intent, files }) => {
    const place = intent.worktree === root ? '' : ` in ${intent.worktree}`;
    return `\n  ${intent.id}${place} ${quotedText(intent.description)}: ${named(files)}`;
  });
  const data = shown.map(({ intent, files }) => ({
    intent_id: intent.id,
    worktree: intent.worktree,
    description: clipped(intent.description, 200),
    file_count: files.length,
    files: files.slice(0, MAX_NAMED),
  }));
  if (overlaps.length === 0) return { text: '', data: { ...count.data, overlaps: [] } };
  return { text: `${count.text}:${lines.join('')}`, data: { ...count.data, overlaps: data }, brief: count };
}

export async function startReport(plan: StartPlan, { project, signal }: WriteContext): Promise<Part[]> {
  const { intent, isNew, allowedCount, idle, overlaps } = await startIntent(project, plan, signal);
  const { manifest, git, boundaries, builtIn } = plan;
  const commit = git?.commit?.slice(0, 8);
  const origin = git ? `, ${git.changed.length} uncommitted${commit ? `, on ${commit}` : ''}` : '';
  const forbidden = [...boundaries.do_not_touch, ...builtIn.map((rule) => `${rule} (built in)`)];
  const unborn = [...idle.allowed, ...idle.related];
  return [
    {
      text: `${isNew ? 'started' : 'already active'}: ${intent.id}\npinned: ${intent.runId} (${counted(manifest.size, 'file')}${origin})`,
      data: {
        status: 'active',
        intent_id: intent.id,
        run_id: intent.runId,
        is_new: isNew,
        pinned_files: manifest.size,
        commit: intent.commit ?? null,
      },
    },
    detail(
      [
        `allowed: ${named(boundaries.allowed)} (${counted(allowedCount, 'file')} now)`,
        ...(boundaries.related.length > 0 ? [`related: ${named(boundaries.related)}`] : []),
        ...(forbidden.length > 0 ? [`do not touch: ${named(forbidden)}`] : []),
      ].join('\n'),
      {
        allowed_files: boundaries.allowed,
        allowed_related: boundaries.related,
        do_not_touch: boundaries.do_not_touch,
        built_in_do_not_touch: builtIn,
      },
    ),
    overlapsFact(overlaps, worktreeOf(project)),
    ...(unborn.length > 0 ? [{ note: `no file yet, so taken as to be created: ${named(unborn)}` }] : []),
    ...(idle.do_not_touch.length > 0
      ? [{ note: `do_not_touch matches no file (paths start at the root): ${named(idle.do_not_touch)}` }]
      : []),
  ];
}
