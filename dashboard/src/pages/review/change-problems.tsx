/** What a change breaks, brings in, or leaves undone. */
import type { ReactNode } from 'react';
import { useAction, type ToolQuery } from '../../api/queries';
import { SiteRows, SymbolRows } from '../../code/rows';
import { InlineCode } from '../../code/source';
import { Badge, Level } from '../../components/badges';
import { Button } from '../../components/buttons';
import { ActionError } from '../../components/form';
import { FileLink, SymbolLink } from '../../components/links';
import { ListCard } from '../../components/list-card';
import { Card } from '../../components/page';
import { number, partsOfId, sentence, words } from '../../lib/format';
import { useRuleTitles } from '../quality/security/rule-guide';
import type { BrokenSite, Change, ChangedFinding } from './change-answer';

interface Props {
  readonly query: ToolQuery<Change>;
}

function Fate({ site: { name, was, probably_became: successor, reason } }: { readonly site: BrokenSite }): ReactNode {
  const loss = was ? 'was removed' : `is not found${reason ? ` (${words(reason)})` : ''}`;
  return (
    <p>
      <code>{name}</code>{' '}
      {successor ? (
        <>
          probably became <SymbolLink id={successor} />
        </>
      ) : (
        loss
      )}
    </p>
  );
}

/** Under the name that they lack, since one rename can break a hundred places. */
function BrokenRows({ rows = [] }: { readonly rows: readonly BrokenSite[] | undefined }): ReactNode {
  const groups = new Map<string, [BrokenSite, ...BrokenSite[]]>();
  for (const site of rows) {
    const key = site.was ?? `${site.name} ${site.reason}`;
    if (!groups.get(key)?.push(site)) groups.set(key, [site]);
  }
  return (
    <ul className="rows long-list" tabIndex={0}>
      {[...groups].map(([key, sites]) => (
        <li key={key} className="stack tight">
          <Fate site={sites[0]} />
          {sites.map(({ file, line, text = '' }, at) => (
            <div key={at} className="broken-site">
              <FileLink file={file} line={line} />
              <div className="clipped">
                <InlineCode text={text} kind={file} />
              </div>
            </div>
          ))}
        </li>
      ))}
    </ul>
  );
}

function FindingRows({ rows = [] }: { readonly rows: readonly ChangedFinding[] | undefined }): ReactNode {
  const titleOf = useRuleTitles();
  return (
    <ul className="rows">
      {rows.map(({ rule, severity, file, line, message }, at) => (
        <li key={at} className="stack tight">
          <div className="row">
            <Level level={severity} />
            <strong>{titleOf(rule)}</strong>
            <FileLink file={file} line={line} />
          </div>
          <p className="small">{sentence(message)}</p>
        </li>
      ))}
    </ul>
  );
}

export function Problems({ query }: Props): ReactNode {
  const change = query.data;
  return (
    <>
      <ListCard
        title="Broken references"
        description="These name something that is no longer there."
        query={query}
        list="broken"
      >
        <BrokenRows rows={change?.broken} />
      </ListCard>
      <ListCard
        title="Possibly broken"
        description="These spell a name that is gone. Check each in the code."
        query={query}
        list="possibly_broken"
      >
        <BrokenRows rows={change?.possibly_broken} />
      </ListCard>
      <ListCard title="New security findings" query={query} list="security_introduced">
        <FindingRows rows={change?.security_introduced} />
      </ListCard>
      <ListCard title="Security findings fixed" query={query} list="security_fixed">
        <FindingRows rows={change?.security_fixed} />
      </ListCard>
      <ListCard
        title="Calls of changed signatures"
        description="They were not edited. Check that they still fit."
        query={query}
        list="unedited_calls"
      >
        <SiteRows rows={change?.unedited_calls ?? []} />
      </ListCard>
      <ListCard
        title="Interfaces and overrides of changed signatures"
        description="They were not edited. Check that they still agree."
        query={query}
        list="unedited_overrides"
      >
        <SymbolRows rows={change?.unedited_overrides ?? []} />
      </ListCard>
      <ListCard title="Documents that mention removed names" query={query} list="stale_docs">
        <ul className="rows">
          {change?.stale_docs?.map(({ file, line, was, is_guess }, at) => (
            <li key={at} className="row">
              <code>{partsOfId(was).name}</code>
              <FileLink file={file} line={line} />
              {is_guess && <Badge tone="warning">a guess</Badge>}
            </li>
          ))}
        </ul>
      </ListCard>
    </>
  );
}

export function Copies({ query }: Props): ReactNode {
  // A review never waits for the repository to be compared with itself, but uses a comparison that has been made.
  const compare = useAction((send) => send.tool('duplicate_code', { limit: 1 }));
  if (query.data?.copies_checked === false) {
    const button = (
      <Button small aria-disabled={compare.isPending} onClick={() => compare.mutate()}>
        {compare.isPending ? 'Looking…' : 'Look for copies'}
      </Button>
    );
    return (
      <Card title="Copies" actions={button} padded>
        <p className="muted">Copies of the changed functions have not been looked for yet.</p>
        <ActionError of={compare} />
      </Card>
    );
  }
  return (
    <ListCard
      title="Copies"
      description="These changed functions have copies, which may need the change too."
      query={query}
      list="duplicated_changed"
      whenEmpty="No copy of a changed function was found."
    >
      <ul className="rows">
        {query.data?.duplicated_changed?.map(({ id, copies, copy_count }) => (
          <li key={id} className="stack tight">
            <SymbolLink id={id} />
            {copies.map((copy) => (
              <div key={copy.id} className="row small">
                <span className="muted">is like</span>
                <SymbolLink id={copy.id} />
                <FileLink file={partsOfId(copy.id).file} line={copy.start_line} endLine={copy.end_line} />
                {copy.changed && <Badge>changed too</Badge>}
              </div>
            ))}
            {copy_count > copies.length && <p className="muted small">and {number(copy_count - copies.length)} more</p>}
          </li>
        ))}
      </ul>
    </ListCard>
  );
}
