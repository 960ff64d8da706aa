/** The answer of `cleanup_plan`. */
import { cleanupPlanOf } from '../../analysis/health/plan.js';
import type { Step, StepKind } from '../../analysis/health/step.js';
import { section, type Part, type Row } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../toolkit/wording.js';

const DEFAULT_STEPS = 10;
const MAX_TARGETS = 5;
const MAX_TITLE_LENGTH = 240;

function rowOf({ title: whole, targets, ...step }: Step): Row {
  const { kind, value, effort, safety, verify } = step;
  const title = clipped(whole, MAX_TITLE_LENGTH);
  const places = targets.map(({ path, line, name }) => `${path}:${line}${name && ` ${clipped(name, 60)}`}`);
  return {
    text: `${title}  [${kind}; value ${value}, ${effort}, ${safety}]\n  ${someOf(places, MAX_TARGETS)}\n  verify: ${verify}`,
    data: { ...step, title, targets: places.slice(0, MAX_TARGETS), target_count: targets.length },
  };
}

export async function planReport(
  kind: StepKind | undefined,
  { project, snapshot, wait }: ToolContext,
): Promise<Part[]> {
  const { steps, gaps } = await wait((report) => cleanupPlanOf(project, snapshot, kind, report));
  const rows = section(
    'steps',
    `${counted(steps.length, 'step')}, the most value for the effort first`,
    steps,
    rowOf,
    'no step was found',
  );
  return [{ name: 'steps', sections: [rows], defaultLimit: DEFAULT_STEPS }, ...gaps];
}
