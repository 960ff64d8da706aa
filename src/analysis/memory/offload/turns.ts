/** A conversation, cut into parts that a small model can read. */

export interface Turn {
  readonly role: string;
  readonly content: string;
}

// Small models lose track of more. A job counts its progress in parts, so this depends on no model.
const PART_LENGTH = 1500;

/** At line ends or sentence ends where it can, and otherwise at a space. */
function piecesOf(text: string, length: number): string[] {
  const pieces: string[] = [];
  let rest = text.trim();
  while (rest.length > length) {
    const head = rest.slice(0, length);
    const ends = [head.lastIndexOf('\n'), head.lastIndexOf('. ') + 1, head.lastIndexOf(' ')];
    const end = ends.find((at) => at > length / 2) ?? length;
    pieces.push(rest.slice(0, end).toWellFormed());
    rest = rest.slice(end).trim().toWellFormed();
  }
  return rest === '' ? pieces : [...pieces, rest];
}

export function partsOf(turns: readonly Turn[], length = PART_LENGTH): Turn[][] {
  const parts: Turn[][] = [];
  let room = 0;
  for (const { role, content: whole } of turns)
    for (const content of piecesOf(whole, length)) {
      if (content.length > room) {
        parts.push([]);
        room = length;
      }
      parts.at(-1)?.push({ role, content });
      room -= content.length;
    }
  return parts;
}

export function lengthOf(turns: readonly Turn[]): number {
  return turns.reduce((sum, { content }) => sum + content.length, 0);
}
