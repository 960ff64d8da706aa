/**
 * From the words of a status to one of a few.
 *
 * Invariant: only words that plainly say so give `accepted`. Whatever is negated, qualified or undecided does not.
 */
import type { Status, Written } from '../model.js';
import { plainText } from './markup.js';

export const SUPERSEDED = String.raw`super[sc]ee?ded|replaced|obsoleted`;
export const PARTLY = /\b(?:partly|partially|in part|parts? of|mostly|largely)\b/i;

const WORDS: readonly (readonly [Status, RegExp])[] = (
  [
    ['superseded', SUPERSEDED],
    ['deprecated', 'deprecated|obsolete|retired|reverted|revoked|rescinded|archived|outdated|inactive|expired'],
    ['rejected', 'rejected|declined|withdrawn|abandoned|cancell?ed|dropped|denied'],
    ['deferred', 'deferred|postponed|on hold|paused|parked'],
    ['draft', 'draft|wip|work in progress|idea'],
    [
      'proposed',
      'proposed|proposal|pending|provisional|(?:in |under )?(?:review|discussion)|open|submitted|last call|rfc',
    ],
    [
      'accepted',
      'accepted|approved|adopted|agreed|decided|ratified|implemented|merged|final|done|completed?|active|in force|in effect|enforced',
    ],
  ] as const
).map(([status, words]) => [status, new RegExp(String.raw`^(?:${words})(?![\p{L}-])`, 'iu')] as const);

// What may stand before the word: a date, a tick, a sign, or the start of a sentence.
const LEAD =
  /^(?:\[x\]|:\w+:|[^\p{L}]|status\b|(?:this|the) (?:adr|decision|record|rfc|standard|document|proposal) (?:is|was|has been)\b|(?:now|currently|partly|partially|in part|mostly|largely|fully)\b)*/iu;
const UNDECIDED = /^\s*\?|^\W*(?:if|once|when|unless|pending (?:review|approval)|subject to)\b/i;
const ENDS = new Set<Status>(['superseded', 'partly_superseded', 'deprecated', 'rejected']);

function firstWordOf(text: string): readonly [Status, string] | undefined {
  const rest = text.replace(LEAD, '');
  for (const [status, pattern] of WORDS) if (pattern.test(rest)) return [status, rest.replace(pattern, '')];
  return undefined;
}

function statusOfLine(line: string): Status | undefined {
  // A box that is not ticked, and words that are struck out, say what the status is not.
  if (/^\W*\[ \]/.test(line)) return undefined;
  const text = plainText(line.replace(/~~.*?~~|<(del|s)>.*?<\/\1>/g, ''));
  const [first, rest = ''] = firstWordOf(text) ?? [];
  if (!first) return /^not (?:yet )?(?:accepted|approved|decided)\b/i.test(text) ? 'unknown' : undefined;
  // A template's list of choices was left as it was.
  if (/^\s*(?:[|/]|or\b)/.test(rest) && (firstWordOf(rest.replace(/^\s*or\b/, ''))?.[0] ?? first) !== first)
    return 'unknown';
  if (first === 'accepted' && UNDECIDED.test(rest)) return 'unknown';
  const clauses = rest.split(/[,;.(]|\s[\u2013\u2014-]\s|\b(?:but|then|and|later)\b/).slice(1);
  const ended = clauses.flatMap((clause) => firstWordOf(clause)?.[0] ?? []).findLast((each) => ENDS.has(each));
  const moved = firstWordOf(
    rest
      .split(/->|=>|\u2192/)
      .slice(1)
      .at(-1) ?? '',
  )?.[0];
  const status = ended ?? moved ?? first;
  if (status === 'superseded' && PARTLY.test(text)) return 'partly_superseded';
  return status === 'accepted' && /^\W*(?:partly|partially) (?!implemented)/i.test(text) ? 'unknown' : status;
}

const DAY = /\b\d{4}-\d\d-\d\d\b/;
// Further down, a line that starts with such a word is a sentence about something else.
const MAX_STATUS_LINES = 8;
const MAX_ENTRY_WORDS = 6;

/** A section may hold a history. Its latest entry counts, and without dates an end outweighs what came before. */
export function statusAmong(values: readonly Written[]): (Written & { readonly status: Status }) | undefined {
  const read = values.slice(0, MAX_STATUS_LINES).flatMap((value, at) => {
    const status = statusOfLine(value.text);
    const words = plainText(value.text).replace(LEAD, '').split(' ');
    const isEntry = at === 0 || words.length <= MAX_ENTRY_WORDS || /^(?:by|on|in)$/.test(words[1] ?? '');
    return status && isEntry ? { ...value, status, day: DAY.exec(plainText(value.text))?.[0] } : [];
  });
  const dated = read.every(({ day }) => day) ? read.toSorted((a, b) => (a.day ?? '').localeCompare(b.day ?? '')) : [];
  const found = read.findLast(({ status }) => ENDS.has(status)) ?? dated.at(-1) ?? read[0];
  return found ?? (values[0] && { ...values[0], status: 'unknown' });
}
