/** The known vulnerabilities of dependencies. Invariant: without advisory data, nothing is called free of them. */
import { ShieldCheck, ShieldQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTool, type ToolQuery } from '../../../api/queries';
import { Badge, Level } from '../../../components/badges';
import { OutsideLink } from '../../../components/links';
import { Card } from '../../../components/page';
import { Empty, Loaded, More } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { Place } from '../place';
import { REACHES, type SecurityReport, type Vulnerability } from './answers';

export function useAdvisories(): ToolQuery<SecurityReport> {
  return useTool('security_report', { min_severity: 'low', section: 'vulnerabilities' });
}

export function AdvisoryLink({ id }: { readonly id: string }): ReactNode {
  return <OutsideLink href={`https://osv.dev/vulnerability/${encodeURIComponent(id)}`}>{id}</OutsideLink>;
}

export function Usage({ of: { reach, evidence } }: { readonly of: Vulnerability }): ReactNode {
  return (
    <div className="stack tight">
      {REACHES[reach]}
      {evidence && <Place text={evidence} />}
    </div>
  );
}

const COLUMNS: readonly Column<Vulnerability>[] = [
  { title: 'Severity', kind: 'narrow', cell: ({ severity }) => <Level level={severity} /> },
  {
    title: 'Package',
    cell: ({ package: name, version, roots, dev }) => (
      <div className="stack tight">
        <span className="row">
          <strong>{name}</strong> {version} {dev && <Badge>development</Badge>}
        </span>
        {roots.length > 0 && !roots.includes(name) && <span className="muted small">Through {roots.join(', ')}</span>}
      </div>
    ),
  },
  {
    title: 'Advisory',
    cell: ({ id, aliases, summary }) => (
      <div className="stack tight">
        {summary}
        <span className="row small">
          <AdvisoryLink id={id} />
          <span className="muted">{aliases.join(', ')}</span>
        </span>
      </div>
    ),
  },
  { title: 'Usage', cell: (each) => <Usage of={each} /> },
  {
    title: 'Fixed in',
    kind: 'narrow',
    cell: ({ fixed_in }) => fixed_in ?? <span className="muted">No fix known</span>,
  },
];

function NoneListed({ state }: { readonly state: SecurityReport['advisories'] }): ReactNode {
  if (state === 'current')
    return (
      <Empty icon={ShieldCheck} title="No known vulnerability">
        Every locked package from a registry was checked.
      </Empty>
    );
  return (
    <Empty
      icon={ShieldQuestionMark}
      title={
        state === 'unavailable' ? 'The packages have not been checked' : 'None is known, but the data is incomplete'
      }
    >
      Run <code>sextant advisories update</code> where the server runs. It sends the names and versions of packages to
      OSV. Offline, use <code>sextant advisories import</code>.
    </Empty>
  );
}

export function Advisories(): ReactNode {
  const query = useAdvisories();
  const count = query.data?.advisories === 'unavailable' ? undefined : query.data?.totals?.vulnerabilities;
  return (
    <Card title="Advisories" count={count}>
      <Loaded query={query}>
        {({ vulnerabilities = [], advisories }) => (
          <Table
            label="Advisories"
            columns={COLUMNS}
            rows={vulnerabilities}
            empty={<NoneListed state={advisories} />}
          />
        )}
      </Loaded>
      <More query={query} list="vulnerabilities" />
    </Card>
  );
}
