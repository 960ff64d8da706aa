/** What a triple loses before it is saved: stray white space, and secrets. */
import { redacted } from '../../records/redaction.js';
import type { Triple } from './model.js';

// These say no more than "is", so it is the subject that tells what the object is.
const BARE_PREDICATE = /^(?:IS|EQUALS|(?:HAS_)?VALUE|(?:IS_)?SET_TO)$/;

export interface Cleaned {
  readonly triples: readonly Triple[];
  readonly source: string;
  readonly isRedacted: boolean;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function cleaned(triples: readonly Triple[], source = ''): Cleaned {
  let isRedacted = false;
  const clean = (text: string, label = ''): string => {
    const whole = redacted(label + text);
    const kept = whole.startsWith(label) ? whole.slice(label.length) : redacted(text);
    isRedacted ||= kept !== text;
    return oneLine(kept);
  };
  const cleanTriple = (triple: Triple): Triple => ({
    ...triple,
    subject: clean(triple.subject),
    // A password looks like any word, until it is read after what names it.
    object: clean(triple.object, `${BARE_PREDICATE.test(triple.predicate) ? triple.subject : triple.predicate}: `),
    subject_type: triple.subject_type && clean(triple.subject_type),
    object_type: triple.object_type && clean(triple.object_type),
    subject_aliases: triple.subject_aliases?.map((alias) => clean(alias)).filter(Boolean),
    object_aliases: triple.object_aliases?.map((alias) => clean(alias)).filter(Boolean),
  });
  const all = { triples: triples.map(cleanTriple), source: clean(source) };
  return { ...all, isRedacted };
}
