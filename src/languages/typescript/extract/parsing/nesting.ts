/**
 * The parser is native and recursive, and overflowing its stack ends the whole process, not just the thread.
 * A level takes about 2 KB, so a worker's stack holds this many with room to spare.
 */
const MAX_LEVELS = 60_000;

const NESTING = /[([{<?=!~:-]|\b(?:else|new|typeof|void|await|yield|do)\b|[)\]},;]/g;

/** A generous estimate that does not know strings from code. Code that people write stays far below it. */
export function isNestedTooDeeply(text: string, maxLevels = MAX_LEVELS): boolean {
  if (text.length <= maxLevels) return false;
  // The levels that were open at each bracket, and those that operators have opened since the last separator.
  const outer: number[] = [];
  let [levels, branches] = [0, 0];
  NESTING.lastIndex = 0;
  while (NESTING.test(text)) {
    const last = text.charAt(NESTING.lastIndex - 1);
    if ('([{'.includes(last)) outer.push(++levels);
    else if (')]}'.includes(last)) levels = (outer.pop() ?? 1) - 1;
    else if (last === ',' || last === ';') levels = outer.at(-1) ?? 0;
    else if (text.startsWith('else', NESTING.lastIndex - 4)) branches++;
    else levels++;
    if (levels + branches > maxLevels) return true;
  }
  return false;
}
