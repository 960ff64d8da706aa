import { DoorOpen, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../../api/answers';
import { useTool } from '../../../api/queries';
import { Badge } from '../../../components/badges';
import { SelectFilter, TextFilter, ToggleFilter } from '../../../components/form';
import { fileHref, FileLink, Link, SymbolLink } from '../../../components/links';
import { Card, Page } from '../../../components/page';
import { Empty, Loaded, More, Notes } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { counted, number } from '../../../lib/format';
import { usePlace } from '../../../lib/location';
import { OPERATIONS } from './answers';
import '../quality.css';

interface EntryPoint {
  readonly kind: 'http' | 'mcp' | 'cli';
  readonly method?: string;
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly handlers: readonly string[];
  readonly inline_handler?: true;
  readonly guards: readonly string[];
  readonly checks_auth: boolean;
  readonly reaches: readonly Readonly<Record<'kind' | 'call' | 'file', string> & Record<'line' | 'depth', number>>[];
  readonly reaches_partial?: true;
}

interface Surface extends Answer {
  readonly total: number;
  readonly frameworks: readonly string[];
  readonly entry_points?: readonly EntryPoint[];
}

const PAGE = 50;
const KINDS = { '': 'Any kind', http: 'HTTP routes', mcp: 'MCP tools', cli: 'Commands' };
const LABELS = { http: 'route', mcp: 'tool', cli: 'command' };

function Guards({ entry: { kind, guards, checks_auth } }: { readonly entry: EntryPoint }): ReactNode {
  if (guards.length === 0 && !checks_auth)
    return kind === 'cli' ? <span className="muted nowrap">None seen</span> : <Badge tone="warning">none seen</Badge>;
  return (
    <div className="row">
      {guards.map((guard, at) => (
        <code key={at}>{guard}</code>
      ))}
      {checks_auth && <Badge tone="good">checks access</Badge>}
    </div>
  );
}

function Reaches({
  entry: { reaches, reaches_partial, handlers, inline_handler },
}: {
  readonly entry: EntryPoint;
}): ReactNode {
  const isKnown = !reaches_partial && (handlers.length > 0 || inline_handler);
  return (
    <div className="stack tight">
      {reaches.map(({ kind, call, file, line, depth }) => (
        <span key={kind}>
          {OPERATIONS[kind] ?? kind}:{' '}
          <Link className="code-link" href={fileHref(file, line)} title={`${file}:${line}`}>
            {call}
          </Link>{' '}
          {depth > 0 && <span className="muted small nowrap">{counted(depth, 'call')} away</span>}
        </span>
      ))}
      {isKnown ? (
        reaches.length === 0 && <span className="muted">Nothing sensitive seen</span>
      ) : (
        <span className="muted">Not known in full</span>
      )}
    </div>
  );
}

const COLUMNS: readonly Column<EntryPoint>[] = [
  {
    title: 'Kind',
    kind: 'narrow',
    cell: ({ kind, method }) => <Badge tone={kind === 'http' ? 'accent' : 'violet'}>{method ?? LABELS[kind]}</Badge>,
  },
  {
    title: 'Entry point and handler',
    cell: ({ name, file, line, handlers, inline_handler }) => (
      <div className="stack tight">
        <code className="bare">{name}</code>
        <div className="row">
          {handlers.map((id) => (
            <SymbolLink key={id} id={id} />
          ))}
          {handlers.length === 0 && (
            <span className="muted small">{inline_handler ? 'Inline' : 'Handler not known'}</span>
          )}
          <FileLink file={file} line={line} />
        </div>
      </div>
    ),
  },
  { title: 'Guards', cell: (entry) => <Guards entry={entry} /> },
  { title: 'Reaches', cell: (entry) => <Reaches entry={entry} /> },
];

export default function AttackSurfacePage(): ReactNode {
  const { q, kind, reaching, unguarded } = usePlace().params;
  const query = useTool<Surface>(
    'attack_surface',
    { query: q?.trim() || undefined, kind, reaching, unguarded: unguarded === 'true', limit: PAGE },
    { keepsPrevious: true },
  );
  const { total = 0, frameworks = [], totals } = query.data ?? {};
  const empty =
    total === 0 ? (
      <Empty icon={DoorOpen} title="No entry point was found">
        Sextant sees the routes, tools and commands of the frameworks that it knows. One that is registered another way
        is not listed.
      </Empty>
    ) : (
      <Empty icon={SearchX} title="No entry point matches">
        Clear a filter to see more.
      </Empty>
    );
  return (
    <Page
      title="Attack surface"
      description="The ways into the program, what guards each, and the sensitive operations behind it."
    >
      <div className="row">
        <TextFilter param="q" label="A route, handler or file" />
        <SelectFilter param="kind" label="Kind" options={KINDS} />
        <SelectFilter param="reaching" label="Reaches" options={{ '': 'Any operation', ...OPERATIONS }} />
        <ToggleFilter param="unguarded" label="Only without a guard" />
      </div>
      {query.data && <Notes of={query.data} />}
      <Card
        title="Entry points"
        count={totals?.entry_points}
        description={total > 0 && `The gravest first, of ${number(total)} in all (${frameworks.join(', ')}).`}
      >
        <div className="top-aligned">
          <Loaded query={query}>
            {({ entry_points = [] }) => (
              <Table label="Entry points" columns={COLUMNS} rows={entry_points} empty={empty} />
            )}
          </Loaded>
        </div>
        <More query={query} />
      </Card>
    </Page>
  );
}
