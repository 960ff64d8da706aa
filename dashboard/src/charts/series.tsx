/** One measure over time. */
import { useEffect, useRef, useState, type ReactNode } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { compact, measured, number } from '../lib/format';
import { themeValue, useTheme } from '../shell/theme';
import './charts.css';

export interface Sample {
  /** Short, for the axis. */
  readonly label: string;
  readonly detail?: string;
  readonly value: number | null;
}

interface Props {
  readonly title: string;
  readonly unit?: string;
  /** The oldest first. They are drawn evenly apart. The array must keep its identity between renders. */
  readonly samples: readonly Sample[];
  readonly asBars?: boolean;
  /** Stands beside the title until a sample is pointed at. The default is the last value. */
  readonly headline?: number;
}

const HEIGHT = 120;
// Bars count things, of which there are no halves.
const WHOLE_STEPS = Array.from({ length: 12 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

function optionsFor(
  { samples, asBars }: Pick<Props, 'samples' | 'asBars'>,
  width: number,
  onPoint: (at: number | undefined) => void,
): UPlot.Options {
  const axis = { stroke: themeValue('text-muted'), font: `11px ${themeValue('sans')}`, ticks: { show: false } };
  const colour = themeValue('series-1');
  const margin = asBars || samples.length === 1 ? 0.6 : 0;
  return {
    width,
    height: HEIGHT,
    padding: [8, 24, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, range: [-margin, samples.length - 1 + margin] },
      y: asBars ? { range: (_, _least, most) => [0, Math.max(most, 2)] } : {},
    },
    axes: [
      {
        ...axis,
        size: 22,
        gap: 4,
        space: 80,
        grid: { show: false },
        incrs: [1, 2, 5, 10, 20, 50, 100],
        values: (_, splits) => splits.map((at) => samples[at]?.label ?? ''),
      },
      {
        ...axis,
        size: 46,
        space: 32,
        ...(asBars && { incrs: WHOLE_STEPS }),
        grid: { stroke: themeValue('border'), width: 1 },
        values: (_, splits) => splits.map((value) => (value < 100_000 ? number(value) : compact(value))),
      },
    ],
    series: [
      {},
      asBars
        ? {
            fill: colour,
            width: 0,
            points: { show: false },
            paths: UPlot.paths.bars?.({ size: [0.7, 28], radius: 0.15 }),
          }
        : {
            stroke: colour,
            width: 2,
            fill: `${colour}1f`,
            spanGaps: true,
            points: { show: samples.length < 16, size: 5, fill: colour },
          },
    ],
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
  };
}

export function SeriesChart({ title, unit = '', samples, asBars, headline }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<number>();
  const theme = useTheme();
  useEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    const data: UPlot.AlignedData = [samples.map((_, at) => at), samples.map(({ value }) => value)];
    const plot = new UPlot(optionsFor({ samples, asBars }, element.clientWidth, setPointed), data, element);
    const observer = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [samples, asBars, theme]);
  const shown = (value: number | null | undefined): string => measured(value, unit);
  const sample = pointed === undefined ? undefined : samples[pointed];
  return (
    <figure className="series">
      <figcaption>
        <span className="muted clipped">{sample ? (sample.detail ?? sample.label) : title}</span>
        <strong>{shown(sample ? sample.value : (headline ?? samples.at(-1)?.value))}</strong>
      </figcaption>
      <div
        ref={frame}
        role="img"
        aria-label={`${title}: ${samples.map(({ label, value }) => `${label} ${shown(value)}`).join(', ')}`}
      />
    </figure>
  );
}
