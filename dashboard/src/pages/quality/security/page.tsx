import { BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTool } from '../../../api/queries';
import { Level, type Tone } from '../../../components/badges';
import { Page, Stat, Stats, Tabs } from '../../../components/page';
import { Empty, Loaded, More, Notes } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { number } from '../../../lib/format';
import { useWorkspace } from '../../../shell/workspace';
import { Place } from '../place';
import { Advisories } from './advisories';
import type { Counts, SecurityReport, Suppressed } from './answers';
import { Approvals } from './approvals';
import { Findings } from './findings';
import { useRuleTitles } from './rule-guide';
import { SensitiveSymbols } from './sensitive';
import '../quality.css';

const GRADE_TONES: Readonly<Record<string, Tone>> = { A: 'good', B: 'good', C: 'warning' };

function Counted({ label, counts }: { readonly label: string; readonly counts: Counts | null | undefined }): ReactNode {
  if (!counts) return <Stat label={label} value="Not known" detail="Not checked" />;
  const all = Object.entries(counts);
  return (
    <Stat
      label={label}
      value={all.reduce((sum, [, count]) => sum + count, 0)}
      detail={all.map(([severity, count]) => `${number(count)} ${severity}`).join(', ')}
    />
  );
}

function SuppressedFindings(): ReactNode {
  const query = useTool<SecurityReport>('security_report', { section: 'suppressed' });
  const titleOf = useRuleTitles();
  const { server, repository } = useWorkspace();
  const columns: readonly Column<Suppressed>[] = [
    { title: 'Severity', kind: 'narrow', cell: ({ severity }) => <Level level={severity} /> },
    { title: 'Rule or advisory', cell: ({ rule }) => titleOf(rule) },
    { title: 'Where', cell: ({ place }) => <Place text={place} /> },
    { title: 'Reason', cell: ({ reason }) => reason },
    { title: 'Until', kind: 'narrow', cell: ({ expires }) => expires },
  ];
  const empty = (
    <Empty icon={BellOff} title="Nothing is suppressed">
      To accept a finding for a time, list it under <code>suppressions</code> in <code>.sextant.yaml</code>, with a
      reason and a last day.{server.mode === 'team' && ' It counts once an administrator has approved it here.'}
    </Empty>
  );
  return (
    <>
      <div className="card">
        <Loaded query={query}>
          {({ suppressed = [] }) => (
            <Table label="Suppressed findings" columns={columns} rows={suppressed} empty={empty} />
          )}
        </Loaded>
        <More query={query} list="suppressed" />
      </div>
      {server.mode === 'team' && repository?.mayAdminister && <Approvals />}
    </>
  );
}

const TABS = [
  { name: 'findings', title: 'Findings', content: <Findings /> },
  { name: 'dependencies', title: 'Vulnerable dependencies', content: <Advisories /> },
  { name: 'sensitive', title: 'Sensitive functions', content: <SensitiveSymbols /> },
  { name: 'suppressed', title: 'Suppressed', content: <SuppressedFindings /> },
];

export default function SecurityPage(): ReactNode {
  const query = useTool<SecurityReport>('security_report');
  return (
    <Page
      title="Security"
      description="Injection, secrets, weak cryptography and vulnerable dependencies, the most exposed first."
    >
      <Loaded query={query}>
        {(report) => (
          <>
            <Stats>
              <Stat
                label="Grade"
                value={report.grade}
                tone={
                  report.advisories === 'unavailable' && GRADE_TONES[report.grade] === 'good'
                    ? undefined
                    : (GRADE_TONES[report.grade] ?? 'bad')
                }
                detail={`${report.score} of 100${report.advisories === 'unavailable' ? ', without dependencies' : ''}`}
              />
              <Counted label="Findings in code" counts={report.counts?.findings} />
              <Counted label="Advisories" counts={report.counts?.vulnerabilities} />
              <Counted label="Suppressed" counts={report.counts?.suppressed} />
            </Stats>
            <Notes of={report} />
            <Tabs tabs={TABS} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
