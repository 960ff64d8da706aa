import { structuredPatch } from 'diff';
import { useMemo, type ReactNode } from 'react';
import type { Answer, SourceLine, SymbolRow } from '../../../api/answers';
import { useTool, type ToolQuery } from '../../../api/queries';
import { Diff } from '../../../code/diff';
import { Source } from '../../../code/source';
import { Badge } from '../../../components/badges';
import { CopyButton } from '../../../components/buttons';
import { SelectFilter } from '../../../components/form';
import { FileLink, Link, SymbolLink } from '../../../components/links';
import { ListCard } from '../../../components/list-card';
import { NothingNamed } from '../../../components/nothing-named';
import { Card, Facts, Page } from '../../../components/page';
import { Loaded, More, Notes, WithCommands } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { baseName, counted, number, partsOfId, sentence } from '../../../lib/format';
import { hrefOf, usePlace } from '../../../lib/location';
import { LikenessBadge, type Likeness } from './duplicates';
import '../quality.css';

/** Only the first copies of a large group are examined. */
interface Copy extends SymbolRow {
  readonly keep?: boolean;
  readonly caller_count?: number;
  readonly test_count?: number;
}

interface Plan extends Answer, Likeness {
  readonly suggested_name?: string;
  readonly suggested_home?: string;
  readonly home_is_new?: boolean;
  readonly approach?: keyof typeof APPROACHES;
  readonly copies?: readonly Copy[];
  readonly risks?: readonly string[];
  readonly steps?: readonly string[];
}

const APPROACHES = {
  reuse: 'Keep one copy, and use it in place of the others.',
  parameterize: 'Keep one copy, and make parameters of what differs.',
  extract: 'Move what they share into one function.',
};
const TOOLS = /\b(?:read_symbol|get_pr_context|verify_plan)\b/g;

const countOf = (count: number | undefined): string => (count === undefined ? 'Not examined' : number(count));

const COLUMNS: readonly Column<Copy>[] = [
  {
    title: 'Function',
    cell: ({ id, keep, start_line, end_line }) => (
      <span className="row">
        <SymbolLink id={id} />
        <FileLink file={partsOfId(id).file} line={start_line} endLine={end_line} />
        {keep && <Badge tone="good">keep</Badge>}
      </span>
    ),
  },
  { title: 'Callers', kind: 'number', cell: ({ caller_count }) => countOf(caller_count) },
  { title: 'Tests', kind: 'number', cell: ({ test_count }) => countOf(test_count) },
];

function useLines(symbol: string): ToolQuery<Answer & { readonly lines: readonly SourceLine[] }> {
  return useTool('read_symbol', { symbol });
}

function Differences({
  from,
  to,
  kind,
}: Readonly<Record<'from' | 'to', readonly SourceLine[]>> & { readonly kind: string }): ReactNode {
  const hunks = useMemo(() => {
    const textOf = (lines: readonly SourceLine[]): string => lines.map(({ text }) => `${text}\n`).join('');
    // With all the context there is one hunk, which starts where the functions do.
    return structuredPatch('', '', textOf(from), textOf(to), '', '', {
      context: Infinity,
      ignoreWhitespace: true,
    }).hunks.map((hunk) => ({
      ...hunk,
      oldStart: from[0]?.line ?? 1,
      newStart: to[0]?.line ?? 1,
    }));
  }, [from, to]);
  if (hunks.length > 0) return <Diff diff={hunks} kind={kind} />;
  return (
    <>
      <p className="muted padded">The two have the same text.</p>
      <Source lines={from} kind={kind} />
    </>
  );
}

function Comparison({ kept, others }: { readonly kept: Copy; readonly others: readonly [Copy, ...Copy[]] }): ReactNode {
  const asked = usePlace().params.with;
  const other = others.find(({ id }) => id === asked) ?? others[0];
  const [from, to] = [useLines(kept.id), useLines(other.id)];
  const nameOf = ({ id, start_line }: Copy): string =>
    `${partsOfId(id).name} (${baseName(partsOfId(id).file)}:${start_line})`;
  const choice = others.length > 1 && (
    <SelectFilter
      param="with"
      label="Compare with"
      usual={others[0].id}
      options={Object.fromEntries(others.map((each) => [each.id, nameOf(each)]))}
    />
  );
  return (
    <Card title="What differs" description={`From ${nameOf(kept)} to ${nameOf(other)}.`} actions={choice}>
      <Loaded query={from}>
        {(one) => (
          <Loaded query={to}>
            {(two) => <Differences from={one.lines} to={two.lines} kind={partsOfId(kept.id).file} />}
          </Loaded>
        )}
      </Loaded>
      <More query={from} />
      <More query={to} />
    </Card>
  );
}

export default function MergePlanPage(): ReactNode {
  const { id, tests } = usePlace().params;
  const query = useTool<Plan>(
    'refactor_duplicates',
    { hash: id, include_tests: tests === 'true' || undefined },
    { enabled: !!id },
  );
  const list = hrefOf('health', { tab: 'duplicates' });
  if (!id) return <NothingNamed title="Merge plan" list={['Duplicates', list]} />;
  const plan = query.error ? undefined : query.data;
  if (!plan)
    return (
      <Page title="Merge plan" description={<Link href={list}>All duplicates</Link>}>
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    );
  const { copies = [], risks = [], steps = [], approach, suggested_name, suggested_home } = plan;
  const kept = copies.find(({ keep }) => keep) ?? copies[0];
  const [next, ...rest] = copies.filter((each) => each !== kept);
  const prompt = `Merge a group of copied functions. Get the plan from Sextant's refactor_duplicates (hash: ${JSON.stringify(plan.hash)}), weigh its risks, and follow its steps.`;
  return (
    <Page
      title="Merge plan"
      heading={
        <>
          Merge plan <LikenessBadge of={plan} />
        </>
      }
      description={`It would save about ${counted(plan.redundant_lines, 'line')}. Nothing is changed here.`}
      actions={<CopyButton text={prompt}>Copy as a prompt</CopyButton>}
    >
      <Notes of={plan} />
      <div className="with-aside">
        <div className="stack loose">
          <ListCard title="Copies" query={query} list="copies">
            <Table label="Copies" columns={COLUMNS} rows={copies} empty={null} />
          </ListCard>
          {kept && next && <Comparison kept={kept} others={[next, ...rest]} />}
        </div>
        <div className="stack loose">
          <Card title="Proposal" padded>
            <Facts
              facts={{
                Name: suggested_name && <code>{suggested_name}</code>,
                Home: plan.home_is_new ? `A new file in ${suggested_home}` : suggested_home,
                Approach: approach && APPROACHES[approach],
              }}
            />
          </Card>
          <ListCard title="Risks" query={query} list="risks">
            <ul className="rows small">
              {risks.map((text) => (
                <li key={text}>{sentence(text)}</li>
              ))}
            </ul>
          </ListCard>
          <Card title="Steps for an agent" padded>
            <ol className="numbered small">
              {steps.map((text) => (
                <li key={text}>
                  <WithCommands text={text.replace(TOOLS, '`$&`')} />
                </li>
              ))}
            </ol>
          </Card>
        </div>
      </div>
    </Page>
  );
}
