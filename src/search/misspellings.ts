/** The declared names that a mistyped one was probably meant to be. */
import type { Snapshot } from '../graph/snapshot.js';
import { nearestName } from '../workspace/nearest-name.js';
import { linesMatching, nameTextOf } from './table-text.js';
import { squeezed } from './words.js';

const MAX_LENGTH_DIFFERENCE = 2;
const MAX_NAME_LENGTH = 80;
const MAX_NAMES = 2;

/** The nearest first. */
export function misspeltNames(snapshot: Snapshot, typed: string): string[] {
  const letters = Array.from(squeezed(typed).replaceAll('\n', ''));
  if (letters.length < 2 || letters.length > MAX_NAME_LENGTH) return [];
  // One slip leaves the beginning or the end of a name as it was, and few names share either.
  const kept = Math.max(Math.floor((letters.length - 1) / 3), 1);
  const pattern = new RegExp(`^${letters.slice(0, kept).join('')}|${letters.slice(-kept).join('')}$`, 'gm');
  const candidates = new Set<string>();
  for (const { symbols } of snapshot.files.all()) {
    const { names, squeezed: text } = nameTextOf(symbols);
    for (const position of linesMatching(text, pattern)) {
      const name = names[position] ?? '';
      if (position > 0 && Math.abs(name.length - typed.length) <= MAX_LENGTH_DIFFERENCE) candidates.add(name);
    }
  }
  candidates.delete(typed);
  const found: string[] = [];
  while (found.length < MAX_NAMES) {
    const nearest = nearestName(typed, [...candidates]);
    if (nearest === undefined) break;
    found.push(nearest);
    candidates.delete(nearest);
  }
  return found;
}
