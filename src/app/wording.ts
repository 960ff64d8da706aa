/** Phrases that more than one surface uses. */
import { nearestName } from '../workspace/nearest-name.js';
import type { Progress } from './types.js';

/** Not `toLocaleString`, whose first use costs more than a small answer does. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function describeProgress({ phase, done, total }: Progress): string {
  if (phase === 'history') return `reading history, ${grouped(done)} of ${counted(total, 'commit')}`;
  if (phase === 'embedding') return `embedding ${grouped(done)} of ${counted(total, 'chunk')}`;
  return phase === 'scanning' ? 'scanning for files' : `${phase} ${grouped(done)} of ${counted(total, 'file')}`;
}

/** The remedy for a name that is not one of `names`. */
export function remedyFor(typed: string, names: readonly string[]): string {
  const nearest = nearestName(typed, names);
  return nearest === undefined ? `use one of ${names.join(', ')}.` : `did you mean "${nearest}"?`;
}
