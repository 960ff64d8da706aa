import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer, SymbolRow } from '../../../api/answers';
import { useTool } from '../../../api/queries';
import { Badge } from '../../../components/badges';
import { SelectFilter, TextFilter, ToggleFilter } from '../../../components/form';
import { FileLink, Link, SymbolLink } from '../../../components/links';
import { Stat, Stats } from '../../../components/page';
import { Empty, Loaded, More, Notes } from '../../../components/states';
import { counted, number, partsOfId } from '../../../lib/format';
import { hrefOf, usePlace } from '../../../lib/location';

export interface Likeness {
  readonly hash: string;
  readonly kind: 'exact' | 'near';
  readonly similarity: number;
  readonly redundant_lines: number;
}

interface Group extends Likeness {
  readonly copies: number;
  readonly members: readonly SymbolRow[];
  readonly members_omitted?: number;
}

interface Groups extends Answer {
  readonly summary: Readonly<Record<'groups' | 'exact' | 'near' | 'redundant_lines' | 'functions_compared', number>>;
  readonly groups?: readonly Group[];
}

const KINDS = { '': 'Exact and edited copies', exact: 'Exact copies', near: 'Edited copies' };
const SCOPES = { '': 'Anywhere', package: 'Within one folder', file: 'Within one file' };

export function LikenessBadge({ of: { kind, similarity } }: { readonly of: Likeness }): ReactNode {
  return kind === 'exact' ? (
    <Badge tone="accent">same structure</Badge>
  ) : (
    <Badge tone="violet">{`${Math.round(similarity * 100)}% alike`}</Badge>
  );
}

function GroupRow({ group, tests }: { readonly group: Group; readonly tests: boolean }): ReactNode {
  const { hash, copies, redundant_lines, members, members_omitted } = group;
  return (
    <li className="entry">
      <div className="stack tight">
        <div className="row">
          <strong>{number(copies)} copies</strong>
          <LikenessBadge of={group} />
          <span className="muted small">{counted(redundant_lines, 'redundant line')}</span>
        </div>
        {members.map(({ id, start_line, end_line }) => (
          <span key={id}>
            <SymbolLink id={id} /> <FileLink file={partsOfId(id).file} line={start_line} endLine={end_line} />
          </span>
        ))}
        {members_omitted && <span className="muted small">and {number(members_omitted)} more</span>}
      </div>
      <Link className="button small" href={hrefOf('merge-plan', { id: hash, tests })}>
        Merge plan
      </Link>
    </li>
  );
}

export function Duplicates(): ReactNode {
  const { kind, scope, path, tests } = usePlace().params;
  const query = useTool<Groups>(
    'duplicate_code',
    { kind, scope, path, include_tests: tests === 'true' },
    { keepsPrevious: true },
  );
  return (
    <>
      <div className="row">
        <SelectFilter param="kind" label="Kind" options={KINDS} />
        <SelectFilter param="scope" label="Scope" options={SCOPES} />
        <TextFilter param="path" label="In a file, folder or glob" />
        <ToggleFilter param="tests" label="Compare tests too" />
      </div>
      <Loaded query={query}>
        {({ summary, groups = [], ...answer }) => (
          <>
            <Stats>
              <Stat
                label="Groups of copies"
                value={summary.groups}
                detail={`${number(summary.exact)} exact, ${number(summary.near)} edited`}
              />
              <Stat label="Redundant lines" value={summary.redundant_lines} />
              <Stat
                label="Functions compared"
                value={summary.functions_compared}
                detail="Not short, generated or vendored ones"
              />
            </Stats>
            <Notes of={answer} />
            <div className="card">
              {groups.length === 0 ? (
                <Empty icon={Sparkles} title="No copies were found">
                  Clear the filters, or compare tests too, to look further.
                </Empty>
              ) : (
                <ul className="rows roomy">
                  {groups.map((group) => (
                    <GroupRow key={group.hash} group={group} tests={tests === 'true'} />
                  ))}
                </ul>
              )}
              <More query={query} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
