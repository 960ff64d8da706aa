import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../../api/answers';
import { useTool } from '../../../api/queries';
import { Badge, type Tone } from '../../../components/badges';
import { CopyButton } from '../../../components/buttons';
import { SelectFilter } from '../../../components/form';
import { Link } from '../../../components/links';
import { Card } from '../../../components/page';
import { Empty, Loaded, More, Notes } from '../../../components/states';
import { number } from '../../../lib/format';
import { hrefOf, usePlace } from '../../../lib/location';
import { Place } from '../place';

const KINDS = {
  dead_code: 'Unused code',
  unused_dependency: 'Unused dependencies',
  upgrade_dependency: 'Vulnerable dependencies',
  licence_conflict: 'Licence conflicts',
  merge_duplicates: 'Duplicates',
  test_hotspot: 'Untested hotspots',
};

interface Step {
  readonly kind: keyof typeof KINDS;
  readonly title: string;
  readonly value: number;
  readonly effort: string;
  readonly safety: 'safe' | 'check' | 'risky';
  readonly targets: readonly string[];
  readonly target_count: number;
  /** In an agent's terms. */
  readonly verify: string;
}

const PAGE = 25;
const SAFETY: Readonly<Record<Step['safety'], readonly [Tone, string]>> = {
  safe: ['good', 'needs only the tests'],
  check: ['warning', 'read it first'],
  risky: ['bad', 'may change behaviour'],
};
const GROUP = / \(refactor_duplicates hash=(\w+)\)$/;

function promptFor({ title, targets, verify }: Step): string {
  return `Carry out this step of Sextant's cleanup_plan: ${JSON.stringify(title)}. It is at ${JSON.stringify(targets)}. Check first that it is right. To verify it, ${verify}.`;
}

function StepRow({ step }: { readonly step: Step }): ReactNode {
  const { title, value, effort, safety, targets, target_count } = step;
  const [hash, [tone, meaning]] = [GROUP.exec(title)?.[1], SAFETY[safety]];
  return (
    <li className="entry">
      <div className="stack tight">
        <strong>{title.replace(GROUP, '')}</strong>
        <div className="row muted small">
          <Badge tone={tone}>{meaning}</Badge>
          {`Value ${value} of 100 · ${effort} effort`}
        </div>
        {targets.map((text, at) => (
          <Place key={at} text={text} />
        ))}
        {target_count > targets.length && (
          <span className="muted small">and {number(target_count - targets.length)} more</span>
        )}
      </div>
      <div className="row">
        {hash && (
          <Link className="button small" href={hrefOf('merge-plan', { id: hash })}>
            Merge plan
          </Link>
        )}
        <CopyButton small text={promptFor(step)}>
          Copy as a prompt
        </CopyButton>
      </div>
    </li>
  );
}

export function CleanupPlan(): ReactNode {
  const { kind } = usePlace().params;
  const query = useTool<Answer & { readonly steps?: readonly Step[] }>(
    'cleanup_plan',
    { kind, limit: PAGE },
    { keepsPrevious: true },
  );
  return (
    <>
      {query.data && <Notes of={query.data} />}
      <Card
        title="Steps"
        count={query.data?.totals?.steps}
        description="The most value for the effort first. After a step, the Change page says what to run."
        actions={<SelectFilter param="kind" label="Kind of step" options={{ '': 'Any kind', ...KINDS }} />}
      >
        <Loaded query={query}>
          {({ steps = [] }) =>
            steps.length === 0 ? (
              <Empty icon={Sparkles} title="No step was found">
                {kind ? 'Choose another kind to see more.' : 'The other tabs list what is less certain.'}
              </Empty>
            ) : (
              <ol className="rows roomy">
                {steps.map((step, at) => (
                  <StepRow key={at} step={step} />
                ))}
              </ol>
            )
          }
        </Loaded>
        <More query={query} />
      </Card>
    </>
  );
}
