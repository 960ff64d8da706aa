import type { ReactNode } from 'react';
import type { Answer } from '../api/answers';
import type { ToolQuery } from '../api/queries';
import { Card } from './page';
import { More } from './states';

interface Props {
  readonly title: string;
  readonly description?: ReactNode;
  readonly query: ToolQuery<Answer>;
  /** The name of the answer's list. */
  readonly list: string;
  /** The keys that hold its rows, where that is not its name. */
  readonly keys?: readonly string[];
  /** Without this, an empty list is left out. */
  readonly whenEmpty?: string;
  /** Whether its own rows are all there, in a list that it shares with other cards. */
  readonly isWhole?: boolean;
  readonly children: ReactNode;
}

/** One of the several lists of an answer, with its whole length and the way to its other rows. */
export function ListCard({
  title,
  description,
  query,
  list,
  keys = [list],
  whenEmpty,
  isWhole,
  children,
}: Props): ReactNode {
  const total = keys.reduce((sum, key) => sum + (query.data?.totals?.[key] ?? 0), 0);
  if (total === 0 && !whenEmpty) return null;
  return (
    <Card title={title} count={total} description={total > 0 && description}>
      {total === 0 ? <p className="muted padded">{whenEmpty}</p> : children}
      {!isWhole && <More query={query} list={list} />}
    </Card>
  );
}
