import type { ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useTool } from '../../api/queries';
import { Badge } from '../../components/badges';
import { CopyButton } from '../../components/buttons';
import { Card } from '../../components/page';
import { Loaded, More, Notes } from '../../components/states';
import { counted, labelOf } from '../../lib/format';

export type Refs = Readonly<Record<'base' | 'head', string | undefined>>;

interface Step {
  readonly kind: string;
  readonly command: string;
  readonly reach?: number;
  readonly is_guess?: boolean;
}

interface Plan extends Answer {
  readonly steps?: readonly Step[];
}

// An agent's budget, within which long lists of tests become files and folders that a person can read.
const PLAN_TOKENS = 4000;

function purposeOf({ kind, reach }: Step): string {
  if (reach === undefined) return labelOf(kind);
  return ['Tests that were edited', 'Tests that call changed code'][reach] ?? `Tests ${counted(reach, 'call')} away`;
}

export function VerifyPlan({ refs }: { readonly refs: Refs }): ReactNode {
  const query = useTool<Plan>('verify_plan', { ...refs, max_tokens: PLAN_TOKENS });
  const steps = query.data?.steps ?? [];
  const copyAll = steps.length > 1 && (
    <CopyButton small text={steps.map(({ command }) => command).join('\n')}>
      Copy all
    </CopyButton>
  );
  return (
    <Card
      title="What to run"
      count={query.data?.totals?.steps}
      description="From the repository's root, the closest tests first."
      actions={copyAll}
    >
      <Loaded query={query}>
        {(plan) => (
          <>
            <ol className="rows">
              {steps.map((step, at) => (
                <li key={at} className="step">
                  <div className="stack tight">
                    <span className="row muted small">
                      {purposeOf(step)}
                      {step.is_guess && <Badge tone="warning">a guess</Badge>}
                    </span>
                    <code className="bare command" title={step.command}>
                      {step.command}
                    </code>
                  </div>
                  <CopyButton small text={step.command} />
                </li>
              ))}
              {steps.length === 0 && <li className="muted">No test, build or linter is known for these files.</li>}
              {plan.notes?.length ? (
                <li>
                  <Notes of={plan} />
                </li>
              ) : null}
            </ol>
            <More query={query} list="steps" />
          </>
        )}
      </Loaded>
    </Card>
  );
}
