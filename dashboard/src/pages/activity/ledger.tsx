/** What became of each file of one run, a page at a time. */
import type { ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useApi, useTool } from '../../api/queries';
import { path } from '../../api/request';
import { Badge } from '../../components/badges';
import { SelectFilter, TextFilter } from '../../components/form';
import { FileLink } from '../../components/links';
import { Card } from '../../components/page';
import { Pager } from '../../components/pager';
import { Empty, Loaded } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { number } from '../../lib/format';
import { queryOf, usePlace } from '../../lib/location';
import { useRepositoryPath } from '../../shell/workspace';
import { OUTCOMES, size, whyOf, type Outcome } from './runs';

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

function OutcomeBadge({
  outcome,
  isPartial,
}: {
  readonly outcome: Outcome;
  readonly isPartial: boolean | undefined;
}): ReactNode {
  const [label, tone] = OUTCOMES[outcome];
  return isPartial ? <Badge tone="warning">Indexed in part</Badge> : <Badge tone={tone}>{label}</Badge>;
}

const COLUMNS: readonly Column<Entry>[] = [
  {
    title: 'File',
    cell: ({ file, outcome }) =>
      outcome === 'indexed' ? <FileLink file={file} /> : <span className="path">{file}</span>,
  },
  {
    title: 'Outcome',
    kind: 'narrow',
    cell: ({ outcome, is_partial }) => <OutcomeBadge outcome={outcome} isPartial={is_partial} />,
  },
  { title: 'Why', cell: ({ reason, detail }) => whyOf(reason, detail) },
  { title: 'Size', kind: 'number', cell: ({ bytes }) => bytes !== null && size(bytes) },
];

interface Verdict extends Answer, Pick<Entry, 'file' | 'reason' | 'detail'> {
  readonly outcome: Outcome | 'not_scanned' | 'folder';
}

function OnePath({ file }: { readonly file: string }): ReactNode {
  const verdict = useTool<Verdict>('ingestion_report', { file }, { keepsPrevious: true });
  return (
    <Loaded query={verdict}>
      {({ outcome, reason, detail, ...found }) => (
        <div className="padded stack tight" role="status">
          <div className="row">
            <span className="path">{found.file}</span>
            {outcome === 'not_scanned' && <Badge>Not scanned</Badge>}
            {outcome !== 'not_scanned' && outcome !== 'folder' && (
              <OutcomeBadge outcome={outcome} isPartial={found.states?.includes('partial')} />
            )}
          </div>
          <p className="muted">{whyOf(reason, detail)}</p>
        </div>
      )}
    </Loaded>
  );
}

/** A path is looked up in the index as it stands, which only the latest run describes. */
export function Ledger({ run, isLatest }: { readonly run: string; readonly isLatest: boolean }): ReactNode {
  const { outcome, offset, file = '' } = usePlace().params;
  const asked = path`/ingestion/${run}` + queryOf({ outcome, offset, limit: PAGE });
  const page = useApi<LedgerPage>(useRepositoryPath() + asked, { keepsPrevious: true });
  const empty = <Empty title="There is no such file">Choose another outcome.</Empty>;
  return (
    <Card
      title="Files"
      count={page.data?.total}
      description="Failed files come first, then skipped ones."
      actions={
        <>
          <SelectFilter param="outcome" label="Outcome" options={FILTERS} />
          {isLatest && <TextFilter param="file" label="Look up a path" />}
        </>
      }
    >
      {isLatest && file.trim() !== '' ? (
        <OnePath file={file.trim()} />
      ) : (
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
      )}
    </Card>
  );
}
