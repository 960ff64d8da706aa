/** What a triple loses before it is saved: stray white space, and secrets. */
import { REDACTED, redacted } from '../../records/redaction.js';
import { onOneLine } from '../../workspace/strings/phrases.js';
import type { Triple } from './model.js';

// These say no more than "is", so it is the subject that tells what the object is.
const BARE_PREDICATE = /^(?:IS|EQUALS|(?:HAS_)?VALUE|(?:IS_)?SET_TO)$/;

export interface Cleaned {
  readonly triples: readonly Triple[];
  readonly source: string;
  readonly isRedacted: boolean;
}

/** A password looks like any word, until it is read after what names it. */
function labelOf({ subject, predicate, object }: Triple): string {
  if (BARE_PREDICATE.test(predicate)) return `${onOneLine(subject)}: `;
  const isLiteral = /^(?:HAS_)?PASS(?:WORD|PHRASE)$/.test(predicate) && !/\s/.test(object.trim());
  return `${predicate}: ${isLiteral ? '"' : ''}`;
}

export function cleaned(triples: readonly Triple[], source = ''): Cleaned {
  let isRedacted = false;
  const clean = (given: string, label = ''): string => {
    const text = onOneLine(given);
    const whole = redacted(label + text);
    const kept = whole.startsWith(label) ? whole.slice(label.length) : redacted(text);
    isRedacted ||= kept !== text;
    return kept;
  };
  // As an alias, the mark would make every redacted value stand for that entity.
  const cleanAliases = (aliases: readonly string[] | undefined): string[] | undefined =>
    aliases?.map((alias) => clean(alias)).filter((alias) => alias !== '' && alias !== REDACTED);
  const cleanTriple = (triple: Triple): Triple => ({
    ...triple,
    subject: clean(triple.subject),
    object: clean(triple.object, labelOf(triple)),
    subject_type: triple.subject_type && clean(triple.subject_type),
    object_type: triple.object_type && clean(triple.object_type),
    subject_aliases: cleanAliases(triple.subject_aliases),
    object_aliases: cleanAliases(triple.object_aliases),
  });
  const all = { triples: triples.map(cleanTriple), source: clean(source) };
  return { ...all, isRedacted };
}
