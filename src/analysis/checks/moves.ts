/** Which new files are old ones under another name, and so bring their old findings with them. */
import { baseNameOf } from '../../workspace/paths.js';
import type { ChangedText } from './baseline.js';

// As git has it.
const MIN_SHARED = 0.5;

function linesIn(text = ''): Set<string> {
  return new Set(text.split('\n').flatMap((line) => line.trim() || []));
}

/** By its new path, each moved file as one change that bears its old path. */
export function movesAmong(changes: readonly ChangedText[]): Map<string, ChangedText> {
  const gone = new Map(changes.filter(({ after }) => after === undefined).map((each) => [each, linesIn(each.before)]));
  const moves = new Map<string, ChangedText>();
  for (const { path, before, after } of changes) {
    if (before !== undefined || gone.size === 0) continue;
    const lines = [...linesIn(after)];
    let best: { former: ChangedText; score: number } | undefined;
    for (const [former, had] of gone) {
      const shared = lines.filter((line) => had.has(line)).length / Math.max(lines.length, had.size);
      const score = shared + Number(baseNameOf(former.path) === baseNameOf(path));
      if (shared >= MIN_SHARED && score > (best?.score ?? 0)) best = { former, score };
    }
    if (!best) continue;
    gone.delete(best.former);
    moves.set(path, { ...best.former, after });
  }
  return moves;
}
