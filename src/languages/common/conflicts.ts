const MARKER = /^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?$/gm;

/** Keeps offsets and lines, and nothing else. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

export interface Resolution {
  /** Texts to try in order: with both sides of each conflict, then with ours alone. */
  readonly texts: readonly [string, string];
  readonly markerOffsets: readonly number[];
}

/** Blanks the markers of an unfinished merge. Undefined when there are none. */
export function resolveConflicts(text: string): Resolution | undefined {
  if (!/^<{7} /m.test(text)) return undefined;
  const markerOffsets: number[] = [];
  let [both, ours, side, copied] = ['', '', '>', 0];
  for (const { 0: marker, index } of text.matchAll(MARKER)) {
    const sign = marker.charAt(0);
    // A row of equals signs outside a conflict is a heading's underline.
    if (side === '>' && sign !== '<') continue;
    const section = text.slice(copied, index);
    both += (side === '|' ? blank(section) : section) + blank(marker);
    ours += (side === '|' || side === '=' ? blank(section) : section) + blank(marker);
    if (sign === '<') markerOffsets.push(index);
    [side, copied] = [sign, index + marker.length];
  }
  return { texts: [both + text.slice(copied), ours + text.slice(copied)], markerOffsets };
}
