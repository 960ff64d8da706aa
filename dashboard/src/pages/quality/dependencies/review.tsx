import { PackageCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTool } from '../../../api/queries';
import { Level } from '../../../components/badges';
import { CopyButton } from '../../../components/buttons';
import { useFirstRows } from '../../../components/first-rows';
import { TextFilter } from '../../../components/form';
import { FileLink } from '../../../components/links';
import { Card } from '../../../components/page';
import { Empty, Loaded, More, WithCommands } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { counted, sentence } from '../../../lib/format';
import { usePlace } from '../../../lib/location';
import type { UnusedReport } from '../health/unused';
import { AdvisoryLink, Usage, useAdvisories } from '../security/advisories';
import type { SecurityReport } from '../security/answers';
import { concernsOf, introducersOf, proposalsOf, type Concern } from './concerns';
import { useLicences, VerdictBadge } from './licences';
import { useBom, type Bom } from './sbom';

const PAGE = 10;

const muted = (text: string): ReactNode => <span className="muted">{text}</span>;

function promptFor(target: string): string {
  return [
    `Review ${target ? `the dependency ${JSON.stringify(target)}` : "this repository's dependencies"}, with all that is brought in. Change nothing unless I ask.`,
    "Start from Sextant's security_report, license_report and unused_code, and find where a package is used with search. For what Sextant does not read, use the ecosystem's own tools in a scratch copy. Data or a tool that is missing is a gap, never a clean result.",
    'Reply with a table, gravest first: dependency and version, introduced by, usage as file:line, licence, advisory, proposed action, verified outcome. Keep facts, proposals and open questions apart.',
  ].join('\n\n');
}

function Named({ concern: { name, version, file } }: { readonly concern: Concern }): ReactNode {
  return (
    <div className="stack tight">
      <span>
        <strong>{name}</strong> {version}
      </span>
      <span className="muted small">{file}</span>
    </div>
  );
}

/** What can be said of a package whose row has no advisory. */
function absenceOf({ name, version }: Concern, report: SecurityReport | undefined): string {
  if (version === undefined && report?.vulnerabilities?.some((each) => each.package === name))
    return 'See its other rows';
  if (report?.advisories !== 'current') return 'Not fully checked';
  return report.more?.length ? 'None among those loaded' : 'None open';
}

function factColumns(bom: Bom, report: SecurityReport | undefined): Column<Concern>[] {
  const stated = ({ name, version }: Concern): string | undefined => {
    const [only, another] = bom.components.filter(
      (each) => each.name === name && each.version === (version ?? each.version),
    );
    return another ? undefined : only?.licenses?.[0]?.expression;
  };
  const declared = new Set(bom.dependencies[0]?.dependsOn);
  const isDeclared = ({ name, unused }: Concern): boolean =>
    unused !== undefined || bom.components.some((each) => each.name === name && declared.has(each['bom-ref']));
  return [
    { title: 'Dependency', cell: (concern) => <Named concern={concern} /> },
    {
      title: 'Introduced by',
      cell: (concern) =>
        introducersOf(concern).join(', ') || (isDeclared(concern) ? 'This repository' : muted('Not known')),
    },
    {
      title: 'Usage',
      cell: ({ advisories: [first], unused }) =>
        unused ? (
          <div className="stack tight">
            Unused, with {unused.confidence} confidence
            <FileLink file={unused.file} line={unused.line} />
          </div>
        ) : first ? (
          <Usage of={first} />
        ) : (
          muted('Not traced')
        ),
    },
    {
      title: 'Licence',
      cell: (concern) => (
        <span className="row">
          {concern.licence?.license ?? stated(concern) ?? muted('Not known')}
          {concern.licence && concern.licence.verdict !== 'unknown' && (
            <VerdictBadge verdict={concern.licence.verdict} />
          )}
        </span>
      ),
    },
    {
      title: 'Advisories',
      cell: (concern) => (
        <div className="stack tight">
          {concern.advisories.map(({ id, severity }) => (
            <span key={id} className="nowrap">
              <Level level={severity} /> <AdvisoryLink id={id} />
            </span>
          ))}
          {concern.advisories.length === 0 && muted(absenceOf(concern, report))}
        </div>
      ),
    },
  ];
}

const PROPOSAL_COLUMNS: readonly Column<Concern>[] = [
  { title: 'Dependency', cell: (concern) => <Named concern={concern} /> },
  { title: 'Proposed action', cell: (concern) => proposalsOf(concern).join(' ') },
  { title: 'Verified outcome', kind: 'narrow', cell: () => muted('Not verified') },
];

function AgentPrompt(): ReactNode {
  const prompt = promptFor(usePlace().params.target?.trim() ?? '');
  const actions = (
    <>
      <TextFilter param="target" label="A package to add or replace" />
      <CopyButton text={prompt}>Copy the prompt</CopyButton>
    </>
  );
  return (
    <Card
      title="Have an agent go further"
      description="It can weigh alternatives, and verify a change."
      actions={actions}
      padded
    >
      <p className="muted prompt-text">{prompt}</p>
      <p className="small">
        A client that lists MCP prompts has a longer one, <code>dependency-review</code>, with the tools of each
        ecosystem.
      </p>
    </Card>
  );
}

export function DependencyReview(): ReactNode {
  const [security, licences, bom] = [useAdvisories(), useLicences(), useBom()];
  const unused = useTool<UnusedReport>('unused_code', { kind: 'dependency' });
  const concerns = concernsOf(
    security.data?.vulnerabilities ?? [],
    licences.data?.dependencies ?? [],
    unused.data?.items ?? [],
  );
  const [shown, footer] = useFirstRows(concerns, PAGE);
  const waiting = [security, licences, unused, bom].find(({ data, error }) => error ?? !data);
  if (waiting || !bom.data) return <Loaded<unknown> query={waiting ?? bom}>{() => null}</Loaded>;
  const [isChecked, unknown] = [security.data?.advisories === 'current', licences.data?.counts.unknown ?? 0];
  const questions = new Set([
    ...(unknown > 0 ? [`the licence of ${counted(unknown, 'package')} is not known`] : []),
    ...(isChecked ? [] : (security.data?.notes ?? [])),
    ...(bom.data.metadata.properties ?? []).map(({ value }) => value),
    ...(licences.data?.notes ?? []),
    ...(unused.data?.notes ?? []),
  ]);
  const empty = (
    <Empty icon={PackageCheck} title="Nothing was found in what could be checked">
      The open questions below say what could not.
    </Empty>
  );
  // Unknown licences come last in their list, and need no row.
  const { conflict = 0, review = 0 } = licences.data?.counts ?? {};
  return (
    <div className="stack loose top-aligned">
      <Card
        title="Facts"
        count={concerns.length}
        description="Packages with an advisory, a licence that needs a decision, or no use. The gravest first."
      >
        <Table label="Facts" columns={factColumns(bom.data, security.data)} rows={shown} empty={empty} />
        {footer}
        <More query={security} list="vulnerabilities" />
        {(licences.data?.dependencies?.length ?? 0) < conflict + review && (
          <More query={licences} list="dependencies" />
        )}
        <More query={unused} />
      </Card>
      {concerns.length > 0 && (
        <Card
          title="Proposals"
          description="These follow from the facts by fixed rules. Nothing has been changed or run."
        >
          <Table label="Proposals" columns={PROPOSAL_COLUMNS} rows={shown} empty={null} />
          {footer}
        </Card>
      )}
      <Card title="Open questions and limits">
        <ul className="rows dense">
          {[...questions].map((text) => (
            <li key={text}>
              <WithCommands text={sentence(text)} />
            </li>
          ))}
        </ul>
      </Card>
      <AgentPrompt />
    </div>
  );
}
