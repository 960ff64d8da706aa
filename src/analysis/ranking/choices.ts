/** Which symbols of each chosen file are listed, and why. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Clue } from './clue.js';
import type { FileMatch } from './rank.js';
import type { SymbolOdds } from './symbol-odds.js';
import { WEIGHTS, type SignalName } from './weights.js';

export interface Choice {
  /** A file's own symbol where no declaration stands out. */
  readonly symbol: CodeSymbol;
  /** The line that a stack frame, a path or a message points at. */
  readonly line: number | undefined;
  readonly file: FileMatch;
  readonly reasons: readonly string[];
}

const MAX_SYMBOLS_A_FILE = 4;
// A file's further symbols are listed down to this chance of being where the work lies.
const MIN_CHANCE = 0.02;
// A weaker clue leaves the choice of symbol to the words.
const MIN_CLUE_STRENGTH = 0.15;
// A smaller lead in meaning is not why a symbol was chosen.
const MIN_MEANING_LEAD = 1;
const MAX_QUOTED_WORDS = 4;
// A signal that adds fewer points is not why a file was chosen.
const MIN_REASON_POINTS = 0.6;

const CLUE_WORDING: Readonly<Record<Clue['kind'], string>> = {
  stack_frame: 'stack frame',
  named_path: 'path in the task',
  named_symbol: 'named in the task',
  message: 'has the message',
  route: 'serves the route',
};

function wordsReason(words: readonly string[]): string {
  return `words: ${words.slice(0, MAX_QUOTED_WORDS).join(' ')}`;
}

function fileReasonsOf({ signals, closestCommit, clues }: FileMatch): string[] {
  const tells = (name: SignalName): boolean => (signals[name] ?? 0) * WEIGHTS[name] >= MIN_REASON_POINTS;
  return [
    ...clues
      .filter(({ symbol }) => !symbol)
      .slice(0, 1)
      .map(({ kind }) => CLUE_WORDING[kind]),
    ...(tells('file_name') ? ['file name'] : []),
    ...(closestCommit && tells('similar_commits') ? [`similar commit ${closestCommit.id.slice(0, 9)}`] : []),
  ];
}

function pointedAtIn(file: FileMatch): Choice[] {
  const choices = new Map<CodeSymbol, Choice>();
  for (const { symbol, line, kind, strength } of file.clues) {
    if (!symbol || strength < MIN_CLUE_STRENGTH || choices.has(symbol)) continue;
    const reasons = [`${CLUE_WORDING[kind]}${line === undefined ? '' : `, line ${line}`}`];
    choices.set(symbol, { symbol, line, file, reasons });
  }
  return [...choices.values()].slice(0, MAX_SYMBOLS_A_FILE);
}

function likelyChoice({ symbol, file, signals, words }: SymbolOdds): Choice {
  const held = words();
  const isByMeaning = signals.meaning >= MIN_MEANING_LEAD || held.length === 0;
  return { symbol, line: undefined, file, reasons: [isByMeaning ? 'meaning' : wordsReason(held)] };
}

/** For a file whose parts have no odds: a document, or one that has the words only between its declarations. */
function plainChoice(file: FileMatch): Choice {
  const part = file.symbols.find(({ symbol }) => symbol.parent >= 0);
  const words = (part ?? file.symbols[0])?.words();
  return { symbol: part?.symbol ?? file.whole, line: undefined, file, reasons: words ? [wordsReason(words)] : [] };
}

/**
 * Each file gets one symbol. Up to `maxRepeats` more go to what the task points at, and then to the likeliest of any
 * file. A file's symbols stay together.
 */
export function choicesIn(files: readonly FileMatch[], odds: readonly SymbolOdds[], maxRepeats: number): Choice[] {
  const oddsByFile = groupedBy(odds, ({ file }) => file);
  let repeats = maxRepeats;
  const chosen = new Map(
    files.map((file) => {
      const pointedAt = pointedAtIn(file).slice(0, repeats + 1);
      repeats -= Math.max(pointedAt.length - 1, 0);
      const likeliest = oddsByFile.get(file)?.[0];
      return [file, pointedAt.length > 0 ? pointedAt : [likeliest ? likelyChoice(likeliest) : plainChoice(file)]];
    }),
  );
  for (const each of odds) {
    if (repeats === 0 || each.chance < MIN_CHANCE) break;
    const own = chosen.get(each.file) ?? [];
    if (own.length >= MAX_SYMBOLS_A_FILE || own.some(({ symbol }) => symbol === each.symbol)) continue;
    own.push(likelyChoice(each));
    repeats--;
  }
  return [...chosen.values()].flatMap((own) =>
    own.map((choice, at) => {
      const reasons = at === 0 ? [...choice.reasons, ...fileReasonsOf(choice.file)] : choice.reasons;
      return { ...choice, reasons: reasons.length > 0 ? reasons : ['path'] };
    }),
  );
}
