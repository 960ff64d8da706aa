import { useEffect, useRef, type ReactNode } from 'react';
import { hrefWith, setParams, usePlace } from '../lib/location';
import { Link } from './links';

interface Props {
  /** The link's parameter that holds the cursor or the offset. */
  readonly param: string;
  /** Null on the last page. */
  readonly next: string | number | null;
  /** Without it the way back leads to the first page, as a cursor goes only forward. */
  readonly previous?: number;
  readonly children?: ReactNode;
}

/** Pages through a route's list. A change of any filter goes back to its first page. */
export function Pager({ param, next, previous, children }: Props): ReactNode {
  const { [param]: current, org: _org, repo: _repo, ...filters } = usePlace().params;
  const filtering = JSON.stringify(filters);
  const pagedWith = useRef(filtering);
  useEffect(() => {
    if (pagedWith.current !== filtering) setParams({ [param]: undefined });
    pagedWith.current = filtering;
  }, [param, filtering]);
  if (current === undefined && next === null) return null;
  const link = (label: string, to: string | number | undefined): ReactNode => (
    <Link href={hrefWith({ [param]: to || undefined })} className="button small" onClick={() => scrollTo(0, 0)}>
      {label}
    </Link>
  );
  return (
    <div className="more">
      {current !== undefined && link(previous === undefined ? 'First page' : 'Previous page', previous)}
      {next !== null && link('Next page', next)}
      <span className="muted small">{children}</span>
    </div>
  );
}
