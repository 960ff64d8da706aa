import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer, SymbolRow } from '../../../api/answers';
import { useTool } from '../../../api/queries';
import { Level, Tested } from '../../../components/badges';
import { SelectFilter, TextFilter } from '../../../components/form';
import { FileLink, SymbolLink } from '../../../components/links';
import { Card } from '../../../components/page';
import { CardNotes, Empty, Loaded, More } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { partsOfId } from '../../../lib/format';
import { usePlace } from '../../../lib/location';
import { OPERATIONS } from './answers';
import { ReachedFrom } from './findings';
import { useRuleTitles } from './rule-guide';

interface Sensitive extends SymbolRow {
  /** Each as `severity rule`. */
  readonly findings: readonly string[];
  /** Each as `kind: call`. */
  readonly operations: readonly string[];
  readonly reached_from: readonly string[];
  readonly entry_points: number;
  readonly tested: boolean;
}

const PAGE = 50;

function Reasons({ symbol: { findings, operations } }: { readonly symbol: Sensitive }): ReactNode {
  const titleOf = useRuleTitles();
  return (
    <div className="stack tight">
      {findings.map((text) => {
        const [severity = '', ...rule] = text.split(' ');
        return (
          <span key={text} className="row">
            <Level level={severity} /> {titleOf(rule.join(' '))}
          </span>
        );
      })}
      {operations.map((text) => {
        const [kind = '', ...call] = text.split(': ');
        return (
          <span key={text} className="row">
            <span className="muted">{OPERATIONS[kind] ?? kind}</span> <code className="bare">{call.join(': ')}</code>
          </span>
        );
      })}
    </div>
  );
}

const COLUMNS: readonly Column<Sensitive>[] = [
  {
    title: 'Function',
    cell: ({ id, start_line }) => (
      <div className="stack tight">
        <SymbolLink id={id} />
        <FileLink file={partsOfId(id).file} line={start_line} />
      </div>
    ),
  },
  { title: 'What it holds', cell: (symbol) => <Reasons symbol={symbol} /> },
  {
    title: 'Reached from',
    cell: ({ reached_from, entry_points }) =>
      entry_points > 0 ? (
        <ReachedFrom names={reached_from} count={entry_points} />
      ) : (
        <span className="muted">None seen</span>
      ),
  },
  {
    title: 'Tests',
    kind: 'narrow',
    cell: ({ tested }) => <Tested isTested={tested} />,
  },
];

export function SensitiveSymbols(): ReactNode {
  const { kind, path } = usePlace().params;
  const query = useTool<Answer & { readonly symbols?: readonly Sensitive[] }>(
    'security_symbols',
    { kind, path, limit: PAGE },
    { keepsPrevious: true },
  );
  const empty = (
    <Empty icon={SearchX} title="No sensitive function was found">
      {kind || path
        ? 'Clear a filter to see more.'
        : 'A function is listed once it has a finding, or makes a call such as running a command.'}
    </Empty>
  );
  return (
    <>
      <div className="row">
        <SelectFilter param="kind" label="Operation" options={{ '': 'Any operation', ...OPERATIONS }} />
        <TextFilter param="path" label="In a file or folder" />
      </div>
      <Card
        title="Functions to review"
        count={query.data?.totals?.symbols}
        description="Those with findings or sensitive calls, the gravest first."
      >
        <Loaded query={query}>
          {({ symbols = [] }) => <Table label="Sensitive functions" columns={COLUMNS} rows={symbols} empty={empty} />}
        </Loaded>
        <More query={query} />
        <CardNotes query={query} />
      </Card>
    </>
  );
}
