import { Map as MapIcon, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer, Risk, SiteRow, SourceLine, SymbolRow } from '../../api/answers';
import { useTool, type ToolQuery } from '../../api/queries';
import { SiteRows, SymbolRows } from '../../code/rows';
import { Source } from '../../code/source';
import { Badge, Level, toneOfKind } from '../../components/badges';
import { CopyButton } from '../../components/buttons';
import { FileLink, Link } from '../../components/links';
import { ListCard } from '../../components/list-card';
import { NothingNamed } from '../../components/nothing-named';
import { Card, Page } from '../../components/page';
import { CardNotes, Loaded, More, Notes } from '../../components/states';
import { partsOfId, sentence, words } from '../../lib/format';
import { hrefOf, usePlace } from '../../lib/location';
import { promptAbout } from '../../lib/prompts';

type SiteKey =
  | 'broken_calls'
  | 'broken_references'
  | 'related'
  | 'callers'
  | 'references'
  | 'test_callers'
  | 'test_references'
  | 'value_uses'
  | 'possible_callers'
  | 'possible_references'
  | 'unresolved_calls';
type SymbolKey = 'members' | 'callees' | 'supertypes' | 'implementations' | 'test_implementations';

interface Context
  extends Answer, Partial<Record<SiteKey, readonly SiteRow[]>>, Partial<Record<SymbolKey, readonly SymbolRow[]>> {
  readonly symbol?: SymbolRow;
  readonly summary?: string;
  readonly risk?: Risk;
  /** Guesses are symbols, and bases that did not resolve are places. */
  readonly possible_implementations?: readonly (SymbolRow | SiteRow)[];
}

interface Section<Key> {
  readonly key: Key;
  readonly title: string;
  readonly description?: string;
  /** Without this, an empty section is left out. */
  readonly whenEmpty?: string;
}

const NO_TEST = 'No test uses it directly. Add one before you change it.';
const BROKEN = 'These name something that is not there.';
const POSSIBLE = 'These spell its name, but did not resolve. Check each in the code.';
const SITE_SECTIONS: readonly Section<SiteKey>[] = [
  { key: 'broken_calls', title: 'Its calls that are broken', description: BROKEN },
  { key: 'broken_references', title: 'Its references that are broken', description: BROKEN },
  { key: 'callers', title: 'Callers', whenEmpty: 'No call resolves to it.' },
  { key: 'references', title: 'References', whenEmpty: 'No reference resolves to it.' },
  { key: 'related', title: 'References through overrides' },
  { key: 'test_callers', title: 'Tests', whenEmpty: NO_TEST },
  { key: 'test_references', title: 'Tests', whenEmpty: NO_TEST },
  { key: 'value_uses', title: 'Passed as a value' },
  { key: 'possible_callers', title: 'Possible callers', description: POSSIBLE },
  { key: 'possible_references', title: 'Possible references', description: POSSIBLE },
  { key: 'unresolved_calls', title: 'Its calls that did not resolve' },
];
const SYMBOL_SECTIONS: readonly Section<SymbolKey>[] = [
  { key: 'callees', title: 'Callees', whenEmpty: 'None of its calls resolves into this repository.' },
  { key: 'supertypes', title: 'Extends or overrides' },
  { key: 'implementations', title: 'Implementations' },
  { key: 'test_implementations', title: 'Implementations in tests' },
  { key: 'members', title: 'Members' },
];
/** What the tool calls the list that holds a section, where that is not the section's key. */
const LIST_OF: Readonly<Record<string, string>> = {
  test_callers: 'tests',
  test_references: 'references',
  related: 'references',
  value_uses: 'values',
  possible_callers: 'possible',
  possible_references: 'possible',
  unresolved_calls: 'unresolved',
  test_implementations: 'implementations',
  possible_implementations: 'implementations',
};

function SectionCard({
  section: { key, ...texts },
  query,
  children,
}: {
  readonly section: Section<SiteKey | SymbolKey | 'possible_implementations'>;
  readonly query: ToolQuery<Context>;
  readonly children: ReactNode;
}): ReactNode {
  const total = query.data?.totals?.[key];
  if (total === undefined) return null;
  return (
    <ListCard
      {...texts}
      query={query}
      list={LIST_OF[key] ?? key}
      keys={[key]}
      isWhole={query.data?.[key]?.length === total}
    >
      {children}
    </ListCard>
  );
}

function SourceCard({ id }: { readonly id: string }): ReactNode {
  const source = useTool<Answer & { readonly lines: readonly SourceLine[] }>('read_symbol', { symbol: id });
  return (
    <Card title="Source">
      <div className="long-source">
        <Loaded query={source}>{({ lines }) => <Source kind={partsOfId(id).file} lines={lines} />}</Loaded>
      </div>
      <More query={source} />
      <CardNotes query={source} />
    </Card>
  );
}

function RiskCard({ risk: { score, level, reasons = [] } }: { readonly risk: Risk }): ReactNode {
  return (
    <Card title="Risk of a change" padded actions={<Level level={level}>{`${level} · ${score} of 100`}</Level>}>
      <ul className="stack tight small">
        {reasons.map(({ text }) => (
          <li key={text}>{sentence(text)}</li>
        ))}
        {reasons.length === 0 && <li>Nothing raises it.</li>}
      </ul>
    </Card>
  );
}

export default function SymbolPage(): ReactNode {
  const asked = usePlace().params.id;
  const query = useTool<Context>('get_symbol_context', { symbol: asked }, { enabled: !!asked });
  if (!asked) return <NothingNamed title="Symbol" />;
  const context = query.error ? undefined : query.data;
  if (!context?.symbol)
    return (
      <Page title={partsOfId(asked).name}>
        <Loaded query={query}>{() => <FileLink file={asked} />}</Loaded>
      </Page>
    );
  const { id, kind = 'symbol', start_line, end_line } = context.symbol;
  const { file, name } = partsOfId(id);
  const possible = context.possible_implementations ?? [];
  const heading = (
    <>
      {name} <Badge tone={toneOfKind(kind)}>{words(kind)}</Badge>
    </>
  );
  const actions = (
    <>
      <Link href={hrefOf('calls', { id })} className="button">
        <Workflow aria-hidden />
        Call graph
      </Link>
      <Link href={hrefOf('map', { focus: id })} className="button">
        <MapIcon aria-hidden />
        Map
      </Link>
      <CopyButton text={promptAbout({ id, kind, line: start_line })}>Copy as a prompt</CopyButton>
    </>
  );
  return (
    <Page
      title={name}
      heading={heading}
      description={<FileLink file={file} line={start_line} endLine={end_line} />}
      actions={actions}
    >
      {context.summary && <p>{context.summary}</p>}
      <Notes of={context} />
      <div className="with-aside">
        <div className="stack loose">
          <SourceCard id={id} />
          {SITE_SECTIONS.map((section) => (
            <SectionCard key={section.key} section={section} query={query}>
              <SiteRows rows={context[section.key] ?? []} />
            </SectionCard>
          ))}
        </div>
        <div className="stack loose">
          {context.risk && <RiskCard risk={context.risk} />}
          {SYMBOL_SECTIONS.map((section) => (
            <SectionCard key={section.key} section={section} query={query}>
              <SymbolRows rows={context[section.key] ?? []} isNearby={section.key === 'members'} />
            </SectionCard>
          ))}
          <SectionCard
            section={{
              key: 'possible_implementations',
              title: 'Possible implementations',
              description: 'Check each in the code.',
            }}
            query={query}
          >
            <SymbolRows rows={possible.filter((row) => 'id' in row)} />
            <SiteRows rows={possible.filter((row) => 'line' in row)} />
          </SectionCard>
        </div>
      </div>
    </Page>
  );
}
