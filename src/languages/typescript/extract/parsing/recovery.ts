/** Parses text that may have syntax errors. The parser itself returns nothing for a file with one unclosed bracket. */
import { resolveConflicts } from '../../../common/conflicts.js';
import { repair } from '../../../common/repair.js';
import { parse, type Grammar, type Parsed } from './parse.js';

const SYNTAX = {
  opaque: /(\/\*[\s\S]*?\*\/|\/\/.*)|`(?:\\[\s\S]|[^`\\])*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  continuation: /^(?:[)\]}>.?:|&=,{]|(?:else|catch|finally|extends|implements)\b)/,
  opening: /\{[ \t]*\n|\{(?![\s\S]*\{[ \t]*\n)/,
};

export function parseTolerantly(text: string, grammar: Grammar): Parsed {
  const first = parse(text, grammar);
  if (first.errorOffsets.length === 0) return first;
  // A CommonJS file may return from its top level, and type annotations in a `.js` file are mostly Flow's.
  const alternatives = grammar === 'jsx' ? [parse(text, grammar, 'commonjs'), parse(text, 'tsx')] : [];
  const clean = alternatives.find((parsed) => parsed.errorOffsets.length === 0);
  if (clean) return clean;

  const conflicts = resolveConflicts(text);
  if (!conflicts && !first.isAbandoned) return first;
  const errorOffsets = conflicts?.markerOffsets ?? first.errorOffsets;
  for (const candidate of conflicts?.texts ?? []) {
    const parsed = parse(candidate, grammar);
    if (!parsed.isAbandoned) return { ...parsed, errorOffsets };
  }
  const repaired = repair(conflicts?.texts[1] ?? text, {
    ...SYNTAX,
    parses: (part) => !parse(part, grammar).isAbandoned,
  });
  return { ...parse(repaired, grammar), errorOffsets };
}
