/** What the audit log keeps of a request's arguments. */
import { createHash } from 'node:crypto';
import { redacted } from '../../records/redaction.js';
import { clipped } from '../../toolkit/wording.js';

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
  return { sha256: createHash('sha256').update(text).digest('hex').slice(0, 32), bytes: Buffer.byteLength(text) };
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
      return [keptText(name), CONTENT.test(name) ? fingerprintOf(given) : kept(given, depth + 1)];
    });
  return Object.fromEntries(entries);
}

/** JSON of a bounded length, whatever it is given. */
export function auditedArguments(given: unknown): string {
  let json: string;
  try {
    json = JSON.stringify(kept(given ?? {}, 0));
  } catch {
    // Nesting so deep that it cannot be written out.
    return '"…"';
  }
  return json.length <= MAX_JSON_LENGTH ? json : JSON.stringify(fingerprintOf(json));
}
