/** Charts that are plain elements, so that they are read out and need no canvas. */
import type { ReactNode } from 'react';
import { number } from '../lib/format';
import './charts.css';

export interface Slice {
  readonly label: string;
  readonly value: number;
  /** Stands in place of the value. */
  readonly detail?: string;
  /** The name of one of the theme's colours. */
  readonly colour?: string;
}

const SERIES = 6;

function colourOf({ colour }: Slice, at: number): string {
  return `var(--${colour ?? `series-${(at % SERIES) + 1}`})`;
}

/** The parts of a whole, as one bar with a legend. */
export function ShareBar({ slices }: { readonly slices: readonly Slice[] }): ReactNode {
  const total = slices.reduce((sum, { value }) => sum + value, 0) || 1;
  return (
    <div className="stack">
      <div className="share-bar" aria-hidden>
        {slices.map(
          (slice, at) =>
            slice.value > 0 && (
              <span key={slice.label} style={{ flexGrow: slice.value, background: colourOf(slice, at) }} />
            ),
        )}
      </div>
      <ul className="legend">
        {slices.map((slice, at) => (
          <li key={slice.label}>
            <span className="dot" style={{ background: colourOf(slice, at) }} />
            <span className="clipped">{slice.label}</span>
            <span className="muted">{slice.detail ?? number(slice.value)}</span>
            <span className="percent">{((slice.value / total) * 100).toFixed(1)}%</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A number with a bar behind it, for a table's cell. */
export function Meter({
  value,
  most,
  children,
}: {
  readonly value: number;
  readonly most: number;
  readonly children?: ReactNode;
}): ReactNode {
  return (
    <span className="meter">
      {children ?? number(value)}
      <span aria-hidden>
        <span style={{ width: `${(value / (most || 1)) * 100}%` }} />
      </span>
    </span>
  );
}
