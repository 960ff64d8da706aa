/** What the audit log keeps of a request's arguments. */
import { redacted } from '../../records/redaction.js';
import { clipped } from '../../toolkit/wording.js';
import { sha256Of } from '../../workspace/strings/sha256.js';

const MAX_TEXT_LENGTH = 200;
// Enough to see a secret whole that begins in the part that is kept.
const MAX_SEARCHED_LENGTH = 2000;
const MAX_ITEMS = 20;
const MAX_DEPTH = 3;
const MAX_JSON_LENGTH = 4000;

const SECRET = /password|secret|credential|token$|^(?:api_?)?key$/i;
// Diffs, code, conversations and what is said to memory, whether or not they are short.
const CONTENT =
  /^(?:diff|patch|code|source_code|snippet|content|rewrite|suggestion|turns|triples|reports|comments|body)$/i;

/** The same content gives the same one, so it shows that two calls sent one thing, and proves what was sent. */
function fingerprintOf(value: unknown): { sha256: string; bytes: number } {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return { sha256: sha256Of(text, 32), bytes: Buffer.byteLength(text) };
}

function keptText(text: string): string {
  return clipped(redacted(text.slice(0, MAX_SEARCHED_LENGTH)), MAX_TEXT_LENGTH).toWellFormed();
}

function isSecret(name: string, given: unknown): boolean {
  // People type their password into the field for their email.
  return (
    SECRET.test(name) || (name === 'email' && !(typeof given === 'string' && /@[^@\s]+\.[a-z]{2,}\s*$/i.test(given)))
  );
}

function isContent(name: string, given: unknown): boolean {
  // To most tools `source` is a label, and to `ast_grep_dump` it is code.
  return CONTENT.test(name) || (name === 'source' && !(typeof given === 'string' && /^[\w.:/-]*$/.test(given)));
}

function kept(value: unknown, depth: number): unknown {
  // Whatever the argument is called, text of several lines is pasted code, a log or a conversation.
  if (typeof value === 'string') return /\n./.test(value) ? fingerprintOf(value) : keptText(value);
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= MAX_DEPTH) return '…';
  if (Array.isArray(value)) {
    const items = value.slice(0, MAX_ITEMS).map((item) => kept(item, depth + 1));
    return value.length > MAX_ITEMS ? [...items, `… ${value.length - MAX_ITEMS} more`] : items;
  }
  const entries = Object.entries(value)
    .slice(0, MAX_ITEMS)
    .map(([name, given]: [string, unknown]) => {
      if (given === undefined || isSecret(name, given))
        return [keptText(name), given === undefined ? undefined : '[redacted]'];
      return [keptText(name), isContent(name, given) ? fingerprintOf(given) : kept(given, depth + 1)];
    });
  return Object.fromEntries(entries);
}

/** The arguments that fit, in their order, and a fingerprint of all. One long list must not hide the others. */
function shortened(all: unknown): unknown {
  const whole = fingerprintOf(all);
  if (typeof all !== 'object' || all === null || Array.isArray(all)) return whole;
  let room = MAX_JSON_LENGTH - JSON.stringify({ '…': whole }).length;
  const fitting = Object.entries(all).filter((entry) => {
    const { length } = JSON.stringify(entry);
    if (length > room) return false;
    room -= length;
    return true;
  });
  return { ...Object.fromEntries(fitting), '…': whole };
}

/** JSON of a bounded length, whatever it is given. */
export function auditedArguments(given: unknown): string {
  try {
    const all = kept(given ?? {}, 0);
    const json = JSON.stringify(all);
    return json.length <= MAX_JSON_LENGTH ? json : JSON.stringify(shortened(all));
  } catch {
    // Nesting so deep that it cannot be written out.
    return '"…"';
  }
}
