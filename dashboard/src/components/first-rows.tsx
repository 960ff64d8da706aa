import { useState, type ReactNode } from 'react';
import { number } from '../lib/format';
import { Button } from './buttons';

/** For a long list that is all at hand: its first rows, and a footer that shows the next. */
export function useFirstRows<Row>(rows: readonly Row[], step: number): readonly [readonly Row[], ReactNode] {
  const [most, setMost] = useState(step);
  const footer = rows.length > most && (
    <div className="more">
      <Button small onClick={() => setMost(most + step)}>
        Show more
      </Button>
      <span className="muted small">
        {number(rows.length - most)} of {number(rows.length)} not shown
      </span>
    </div>
  );
  return [rows.slice(0, most), footer];
}
