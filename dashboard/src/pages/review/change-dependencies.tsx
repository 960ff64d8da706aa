/** The packages that a change adds, upgrades or drops, and what comes with them. */
import type { ReactNode } from 'react';
import type { ToolQuery } from '../../api/queries';
import { Badge, Level } from '../../components/badges';
import { ListCard } from '../../components/list-card';
import { sentence } from '../../lib/format';
import { VerdictBadge } from '../quality/dependencies/licences';
import { AdvisoryLink } from '../quality/security/advisories';
import type { Change } from './change-answer';

const ADVISORY_LISTS = [
  ['vulnerabilities_introduced', 'New advisories'],
  ['vulnerabilities_fixed', 'Advisories fixed'],
] as const;

export function ChangedDependencies({ query }: { readonly query: ToolQuery<Change> }): ReactNode {
  const change = query.data;
  return (
    <>
      {ADVISORY_LISTS.map(([list, title]) => (
        <ListCard key={list} title={title} query={query} list={list}>
          <ul className="rows">
            {change?.[list]?.map((each, at) => (
              <li key={at} className="stack tight">
                <div className="row">
                  <Level level={each.severity} />
                  <strong>{`${each.package} ${each.version}`}</strong>
                  <AdvisoryLink id={each.id} />
                </div>
                <p className="small">{each.summary}</p>
              </li>
            ))}
          </ul>
        </ListCard>
      ))}
      <ListCard title="New licence problems" query={query} list="licenses_introduced">
        <ul className="rows">
          {change?.licenses_introduced?.map(({ name, license, verdict, reason }, at) => (
            <li key={at} className="stack tight">
              <div className="row">
                <VerdictBadge verdict={verdict} />
                <strong>{name}</strong>
                <span className="muted">{license}</span>
              </div>
              <p className="small">{sentence(reason)}</p>
            </li>
          ))}
        </ul>
      </ListCard>
      <ListCard title="Dependencies changed" query={query} list="dependencies">
        <ul className="rows dense">
          {change?.dependencies?.map(({ name, status, before, after }, at) => (
            <li key={at} className="row spread">
              <span>
                {name}{' '}
                <span className="muted">{[before.join(', '), after.join(', ')].filter(Boolean).join(' → ')}</span>
              </span>
              <Badge>{status}</Badge>
            </li>
          ))}
        </ul>
      </ListCard>
    </>
  );
}
