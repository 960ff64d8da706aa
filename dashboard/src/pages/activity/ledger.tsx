/** What became of each file of one run, a page at a time. */
import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import { path } from '../../api/request';
import { Badge } from '../../components/badges';
import { SelectFilter } from '../../components/form';
import { FileLink } from '../../components/links';
import { Card } from '../../components/page';
import { Pager } from '../../components/pager';
import { Empty, Loaded } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { number, sentence } from '../../lib/format';
import { queryOf, usePlace } from '../../lib/location';
import { useRepositoryPath } from '../../shell/workspace';
import { OUTCOMES, reasonOf, size, type Outcome } from './runs';

interface Entry {
  readonly file: string;
  readonly outcome: Outcome;
  readonly reason: string;
  readonly detail: string;
  readonly bytes: number | null;
  readonly is_partial: boolean;
}

interface LedgerPage {
  readonly files: readonly Entry[];
  readonly total: number;
  readonly offset: number;
  readonly next_offset: number | null;
}

const PAGE = 50;
const FILTERS = {
  '': 'Any outcome',
  ...Object.fromEntries(Object.entries(OUTCOMES).map(([outcome, [label]]) => [outcome, label])),
};

const COLUMNS: readonly Column<Entry>[] = [
  {
    title: 'File',
    cell: ({ file, outcome }) =>
      outcome === 'indexed' ? <FileLink file={file} /> : <span className="path">{file}</span>,
  },
  {
    title: 'Outcome',
    kind: 'narrow',
    cell: ({ outcome, is_partial }) =>
      is_partial ? (
        <Badge tone="warning">Indexed in part</Badge>
      ) : (
        <Badge tone={OUTCOMES[outcome][1]}>{OUTCOMES[outcome][0]}</Badge>
      ),
  },
  {
    title: 'Why',
    cell: ({ reason, detail }) => (
      <>
        {reasonOf(reason)}. <span className="muted">{detail && sentence(detail)}</span>
      </>
    ),
  },
  { title: 'Size', kind: 'number', cell: ({ bytes }) => bytes !== null && size(bytes) },
];

export function Ledger({ run }: { readonly run: string }): ReactNode {
  const { outcome, offset } = usePlace().params;
  const asked = path`/ingestion/${run}` + queryOf({ outcome, offset, limit: PAGE });
  const page = useApi<LedgerPage>(useRepositoryPath() + asked, { keepsPrevious: true });
  const empty = <Empty title="There is no such file">Choose another outcome.</Empty>;
  return (
    <Card
      title="Files"
      count={page.data?.total}
      description="Failed files come first, then skipped ones."
      actions={<SelectFilter param="outcome" label="Outcome" options={FILTERS} />}
    >
      <Loaded query={page}>
        {({ files, total, offset: first, next_offset }) => (
          <>
            <Table label="Files" columns={COLUMNS} rows={files} empty={empty} />
            <Pager param="offset" next={next_offset} previous={Math.max(first - PAGE, 0)}>
              {files.length > 0 && `${number(first + 1)} to ${number(first + files.length)} of ${number(total)}`}
            </Pager>
          </>
        )}
      </Loaded>
    </Card>
  );
}
