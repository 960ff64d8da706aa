import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../../components/badges';
import { useFirstRows } from '../../../components/first-rows';
import { TextFilter, ToggleFilter } from '../../../components/form';
import { Card } from '../../../components/page';
import { Empty, Loaded, Notes } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { usePlace } from '../../../lib/location';
import { Advisories, useAdvisories } from '../security/advisories';
import { NoPackages, Uncovered, useBom, type Bom, type Component } from './sbom';

interface Row extends Component {
  readonly isDeclared: boolean;
}

const PAGE = 100;
const COLUMNS: readonly Column<Row>[] = [
  {
    title: 'Package',
    cell: ({ name, isDeclared, scope }) => (
      <span className="row">
        {name}
        {isDeclared && <Badge tone="accent">declared</Badge>}
        {scope === 'excluded' && <Badge>development</Badge>}
      </span>
    ),
  },
  { title: 'Version', cell: ({ version }) => version ?? <span className="muted">Not pinned</span> },
  {
    title: 'Licence',
    cell: ({ licenses: [first] = [] }) =>
      first?.expression ?? first?.license?.name ?? <span className="muted">Not known</span>,
  },
  {
    title: 'Locked in',
    cell: ({ properties }) => <span className="muted">{properties.map(({ value }) => value).join(', ')}</span>,
  },
];

function PackageList({ bom: { components, dependencies } }: { readonly bom: Bom }): ReactNode {
  const { q = '', declared } = usePlace().params;
  const direct = new Set(dependencies[0]?.dependsOn);
  const rows = components
    .map((each) => ({ ...each, isDeclared: direct.has(each['bom-ref']) }))
    .filter(
      ({ name, isDeclared }) =>
        name.toLowerCase().includes(q.trim().toLowerCase()) && (isDeclared || declared !== 'true'),
    )
    .sort((a, b) => Number(b.isDeclared) - Number(a.isDeclared) || a.name.localeCompare(b.name));
  const [shown, footer] = useFirstRows(rows, PAGE);
  const filters = components.length > 0 && (
    <>
      <ToggleFilter param="declared" label="Only declared" />
      <TextFilter param="q" label="A package's name" />
    </>
  );
  const empty =
    components.length === 0 ? (
      <NoPackages />
    ) : (
      <Empty icon={SearchX} title="No package matches">
        Clear a filter to see more.
      </Empty>
    );
  return (
    <Card title="Packages" count={rows.length} actions={filters}>
      <Table label="Packages" columns={COLUMNS} rows={shown} empty={empty} />
      {footer}
    </Card>
  );
}

export function Packages(): ReactNode {
  const [bom, { data: report }] = [useBom(), useAdvisories()];
  return (
    <>
      {report && report.advisories !== 'current' && <Notes of={report} />}
      {bom.data && <Uncovered bom={bom.data} />}
      <Advisories />
      <Loaded query={bom}>{(data) => <PackageList bom={data} />}</Loaded>
    </>
  );
}
