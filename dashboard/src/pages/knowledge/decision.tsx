import type { ReactNode } from 'react';
import type { Answer, SourceLine } from '../../api/answers';
import { useTool, type ToolQuery } from '../../api/queries';
import { Markdown } from '../../code/markdown';
import { Source } from '../../code/source';
import { Badge } from '../../components/badges';
import { FileLink, SymbolLink } from '../../components/links';
import { NothingNamed } from '../../components/nothing-named';
import { Card, Facts, Page, Time } from '../../components/page';
import { Loaded, More, Notes, Notice } from '../../components/states';
import { hrefOf, usePlace } from '../../lib/location';
import { useWorkspace } from '../../shell/workspace';
import { IssueRows, RecordLink, RecordLinks, Standing, TYPES } from './records';
import type { Issue, Proposal, RecordRow } from './records';

interface CodeRow {
  readonly target: string;
  readonly kind: 'symbol' | 'file' | 'folder' | 'pattern' | 'missing';
  readonly file: string | null;
  readonly start_line: number | null;
  readonly source: 'listed' | 'linked' | 'cited' | 'named';
  readonly is_guess: boolean;
  readonly link?: { readonly author: string; readonly note: string };
}

interface Decision extends Answer {
  readonly record: RecordRow;
  readonly line_count?: number | null;
  readonly proposal?: Proposal;
  readonly successors?: readonly RecordRow[];
  readonly predecessors?: readonly RecordRow[];
  readonly related?: readonly (RecordRow & { readonly relation: string })[];
  readonly issues?: readonly Issue[];
  readonly code?: readonly CodeRow[];
  readonly body?: readonly string[];
}

const SOURCES = {
  listed: 'Listed in the record',
  linked: 'Linked',
  cited: 'Cited by a comment',
  named: 'Named in the text',
};
const RELATIONS: Readonly<Record<string, string>> = {
  amends: 'Amends',
  amended_by: 'Amended by',
  implements: 'Implements',
  implemented_by: 'Implemented by',
  conflicts_with: 'Conflicts with',
  proposed_successor: 'Would be superseded by',
};
// The page's head and its details show both.
const FRONT_MATTER_AND_TITLE = /^(?:(---|\+\+\+)\n.*?\n\1\n)?\s*(?:# [^\n]*)?/s;

function FileText({ file, lineCount }: { readonly file: string; readonly lineCount: number }): ReactNode {
  const text = useTool<Answer & { readonly lines?: readonly SourceLine[] }>('read_file_by_lines', {
    file_path: file,
    start_line: 1,
    end_line: Math.max(lineCount, 1),
  });
  return (
    <Card title="Text" actions={<FileLink file={file} />}>
      <Loaded query={text}>
        {({ lines = [], ...answer }) =>
          /\.(?:md|mdx|markdown)$/i.test(file) ? (
            <div className="padded stack">
              <Notes of={answer} />
              <Markdown
                text={lines
                  .map((line) => line.text)
                  .join('\n')
                  .replace(FRONT_MATTER_AND_TITLE, '')}
              />
            </div>
          ) : (
            <Source kind={file} lines={lines} />
          )
        }
      </Loaded>
      <More query={text} />
    </Card>
  );
}

function CodePlace({
  row: { target, kind, file, start_line, source, is_guess, link },
}: {
  readonly row: CodeRow;
}): ReactNode {
  return (
    <li className="stack tight">
      <div className="row">
        {kind === 'symbol' ? (
          <SymbolLink id={target} />
        ) : file === null ? (
          <code className="bare">{target}</code>
        ) : (
          <SymbolLink id={file}>{file}</SymbolLink>
        )}
        {kind === 'missing' && <Badge tone="bad">Gone</Badge>}
        {is_guess && <Badge tone="warning">A guess</Badge>}
      </div>
      {kind === 'symbol' && file !== null && <FileLink file={file} line={start_line ?? undefined} />}
      <p className="muted small">
        {SOURCES[source]}
        {link && ` by ${link.author}${link.note && `: ${link.note}`}`}
      </p>
    </li>
  );
}

function Relations({ query, answer }: { readonly query: ToolQuery<Decision>; readonly answer: Decision }): ReactNode {
  const { successors = [], predecessors = [], related = [], proposal } = answer;
  const rows = [
    ...successors.map((record) => ({ record, label: 'Superseded by' })),
    ...predecessors.map((record) => ({ record, label: proposal ? 'Would supersede' : 'Supersedes' })),
    ...related.map((record) => ({ record, label: RELATIONS[record.relation] ?? 'Relates to' })),
  ];
  if (rows.length === 0) return null;
  return (
    <Card title="Related records">
      <ul className="rows">
        {rows.map(({ record, label }, at) => (
          <li key={at} className="stack tight">
            <div className="row spread">
              <span className="muted small">
                {label} {record.file !== null && record.id}
              </span>
              <Standing record={record} />
            </div>
            <RecordLink id={record.id}>{record.title || record.id}</RecordLink>
          </li>
        ))}
      </ul>
      {['successors', 'predecessors', 'related'].map((list) => (
        <More key={list} query={query} list={list} />
      ))}
    </Card>
  );
}

function ProposalNotice({ id, proposal }: { readonly id: string; readonly proposal: Proposal }): ReactNode {
  const isLocal = useWorkspace().server.mode === 'local';
  if (proposal.state === 'withdrawn') return <Notice>This proposal was withdrawn.</Notice>;
  if (proposal.written_to !== null)
    return (
      <Notice>
        <p>
          This proposal was written to <RecordLink id={proposal.written_to} />.
        </p>
      </Notice>
    );
  return (
    <Notice>
      A proposal binds nobody. To take it up,{' '}
      {isLocal ? (
        <>
          run <code>sextant architecture write {id}</code>, then accept and commit the file.
        </>
      ) : (
        'commit it to the repository as a record.'
      )}
    </Notice>
  );
}

function RecordView({ query, answer }: { readonly query: ToolQuery<Decision>; readonly answer: Decision }): ReactNode {
  const { record, line_count, proposal, issues = [], code = [], body = [], totals } = answer;
  const facts = {
    Type: TYPES[record.type],
    'Status as written': record.file !== null && record.status_text,
    Date: record.date,
    Components: record.components.join(', '),
    'Proposed by': proposal && `${proposal.author}, with ${proposal.client}`,
    Saved: proposal && <Time at={proposal.created_at} />,
  };
  return (
    <>
      <Notes of={answer} />
      {proposal && <ProposalNotice id={record.id} proposal={proposal} />}
      {!record.binds && record.superseded_by.length > 0 && (
        <Notice tone="warning">
          <p>
            This record is not in force. See <RecordLinks ids={record.superseded_by} />.
          </p>
        </Notice>
      )}
      <div className="with-aside">
        <div className="stack loose">
          {issues.length > 0 && (
            <Card title="Issues" count={totals?.issues}>
              <IssueRows issues={issues} />
              <More query={query} list="issues" />
            </Card>
          )}
          {record.file === null ? (
            <Card title="Text">
              <div className="padded">
                <Markdown text={body.join('')} />
              </div>
              <More query={query} list="body" />
            </Card>
          ) : (
            <FileText file={record.file} lineCount={line_count ?? 1} />
          )}
        </div>
        <div className="stack loose">
          <Card title="Details" padded>
            <Facts facts={facts} />
          </Card>
          <Relations query={query} answer={answer} />
          <Card title="Code that carries it out" count={totals?.code}>
            {code.length === 0 ? (
              <p className="muted padded">
                None is known. List it under “Applies to” in the record, or cite the record in a comment.
              </p>
            ) : (
              <ul className="rows">
                {code.map((row, at) => (
                  <CodePlace key={at} row={row} />
                ))}
              </ul>
            )}
            <More query={query} list="code" />
          </Card>
        </div>
      </div>
    </>
  );
}

export default function DecisionPage(): ReactNode {
  const { id } = usePlace().params;
  const query = useTool<Decision>('architecture_get', { id }, { enabled: !!id });
  if (!id) return <NothingNamed title="Decision" list={['Architecture', hrefOf('architecture')]} />;
  const record = query.data?.record;
  const title = record?.title || id;
  const heading = record && (
    <>
      {title} <Standing record={record} />
    </>
  );
  return (
    <Page title={title} heading={heading} description={record && (record.file === null ? 'Proposal' : record.id)}>
      <Loaded query={query}>{(answer) => <RecordView query={query} answer={answer} />}</Loaded>
    </Page>
  );
}
