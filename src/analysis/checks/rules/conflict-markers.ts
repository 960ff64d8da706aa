/** Finds what an unfinished merge leaves in any text. */
import type { Finding } from '../../../toolchain/checks/checker.js';

export const CONFLICT_MARKER = 'conflict-marker';

// Git writes longer ones for a renamed file, and where `conflict-marker-size` says so.
const USUAL_LENGTH = 7;
const MARKER = /^(<{7,}|>{7,}|\|{7,}|={7,})(?: (.*))?$/;
const PROSE = /\.(?:mdx?|markdown|rst|adoc|txt|eml|mbox)$/i;
const FENCE = /^\s*(?:```|~~~)/;

interface Opening {
  readonly line: number;
  readonly length: number;
  readonly isLabelled: boolean;
  readonly isFenced: boolean;
  isDivided: boolean;
}

/** One for each conflict, and for each marker that was left of one. A lone `=======` may underline a heading. */
export function conflictMarkersIn(path: string, text: string): Finding[] {
  if (!/^(?:<{7}|>{7}|\|{7})/m.test(text)) return [];
  const isProse = PROSE.test(path);
  const findings: Finding[] = [];
  const report = (line: number, isSure: boolean, message: string): void =>
    void findings.push({
      path,
      line,
      column: 1,
      severity: isSure ? 'error' : 'warning',
      rule: CONFLICT_MARKER,
      message,
    });
  // In prose it may be a deep quotation.
  const reportStray = (line: number): void => report(line, !isProse, 'Remove this leftover conflict marker.');
  const abandon = (opening: Opening | undefined): void => {
    if (opening?.isLabelled && opening.length === USUAL_LENGTH) reportStray(opening.line);
  };

  let open: Opening | undefined;
  let isFenced = false;
  for (const [position, content] of text.split('\n').entries()) {
    if (isProse && FENCE.test(content)) isFenced = !isFenced;
    const [, marker, label = ''] = MARKER.exec(content.trimEnd()) ?? [];
    if (marker === undefined) continue;
    // A label that ends as it began is a banner.
    const isLabelled = label !== '' && !/[<>|]{2}$/.test(label);
    if (marker[0] === '<') {
      abandon(open);
      open = { line: position + 1, length: marker.length, isLabelled, isFenced, isDivided: false };
    } else if (open?.length !== marker.length) {
      if (marker[0] !== '=' && marker.length === USUAL_LENGTH && isLabelled) reportStray(position + 1);
    } else if (marker[0] === '=') {
      open.isDivided = true;
    } else if (marker[0] === '>') {
      // A page about merging shows one in a code block.
      if (open.isDivided) report(open.line, !open.isFenced, 'Resolve this merge conflict and remove its markers.');
      else abandon(open);
      open = undefined;
    }
  }
  abandon(open);
  return findings;
}
