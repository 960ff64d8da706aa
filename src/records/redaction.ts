/** What is taken out of a text before it is kept for good. */
import { secretPlacesIn } from '../facts/secret-forms.js';

export const REDACTED = '[redacted]';

// To its end line, or to the end of a text that was cut.
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^]*?(?:-----END [A-Z ]*-----|$)/g;

/** Prose is held to a lower bar than source: a word that is lost costs less than a secret that is kept. */
const SPELLED_OUT: readonly RegExp[] = [
  /(?<=\bhttps?:\/\/)[\w.~%+-]{16,256}(?=(?::[^\s@/]{0,256})?@)/gi,
  /(?<=:\/\/[\w.%+-]{0,64}:)[^\s@/]{1,256}(?:@[^\s@/"'`,]{1,64})?(?=@)/g,
  /(?<=(?:--(?:password|token|api-key|(?:client-)?secret)|secret_access_key)[ \t]{1,4})(?=\S{0,40}\d)[^\s"'`$<{[-][^\s"'`]{5,}/gi,
  /(?<=\bpwd=)[^\s;"'`$<{[/][^\s;"'`]{3,}/gi,
  /(?<=\b(?:Bearer|Authorization:[ \t]{0,4}(?:Basic|token))[ \t]{1,4})(?=\S{0,40}[\d=])[\w.~+/=-]{12,}/gi,
  /(?<![\w-])(?:sx[klis]_|sk-)(?=[\w-]{0,60}\d)[\w-]{20,}/g,
];
const NAMED_VALUE =
  /((?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret)[ _-]?key)["']?(?:[ \t]{0,4}(?:=>|:=|[:=])[ \t]{0,4}|[ \t]is[ \t])["'`]?)([^\s"'`]{6,200})/gi;
// Code that merely handles a secret: a call, a variable, a type or a placeholder.
const NOT_A_VALUE = /^(?:[$%<{[]|[\w.]+[([]|[A-Za-z_.]+[,;.:)]*$|(?:ba)?se64|sha-?\d+\W*$)/i;

// In quotes, letters are no variable. A token is also a parser's word, so it takes more of them.
const QUOTED_WORD = /^(?:(?!token).*["'][A-Za-z]+|.*["'][A-Za-z]{16,})$/i;

function isValue(name: string, value: string): boolean {
  // A count of tokens, or the name of a scheme.
  if (/^token/i.test(name) && /^(?:\d{1,9}|[A-Za-z]{2,8}\d)[,;.)]*$/.test(value)) return false;
  return !NOT_A_VALUE.test(value) || (/["']$/.test(name) && QUOTED_WORD.test(name + value));
}

const SOCIAL_SECURITY = /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d{2}-(?!0000)\d{4}(?![\w-])/g;
const CARD = /(?<![\w.-])(?:[3-6]\d{14,15}|[3-6]\d{3}([ -])\d{4,6}\1\d{4,5}(?:\1\d{4})?)(?![\w-])/g;
const IBAN = /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/g;

function passesLuhn(written: string): boolean {
  const digits = Array.from(written.replace(/\D/g, ''), Number).reverse();
  const sum = digits.reduce((all, digit, at) => all + (at % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)), 0);
  return sum % 10 === 0;
}

function isAccountNumber(written: string): boolean {
  const plain = written.replaceAll(' ', '');
  const digits = Array.from(plain.slice(4) + plain.slice(0, 4), (character) => parseInt(character, 36)).join('');
  return BigInt(digits) % 97n === 1n;
}

function withoutKnownForms(text: string): string {
  const starts = [...new Set(Array.from(secretPlacesIn(text, true), ({ start }) => start))].sort((a, b) => a - b);
  let kept = '';
  let from = 0;
  const value = /[^\s"'`]*/y;
  for (const start of starts) {
    if (start < from) continue;
    value.lastIndex = start;
    value.test(text);
    kept += text.slice(from, start) + REDACTED;
    from = value.lastIndex;
  }
  return kept + text.slice(from);
}

/** Without keys, tokens and passwords, and without card, bank account and social security numbers. */
export function redacted(text: string): string {
  const plain = SPELLED_OUT.reduce((rest, form) => rest.replace(form, REDACTED), text.replace(PRIVATE_KEY, REDACTED));
  return withoutKnownForms(plain)
    .replace(NAMED_VALUE, (whole, name: string, value: string) => (isValue(name, value) ? name + REDACTED : whole))
    .replace(SOCIAL_SECURITY, REDACTED)
    .replace(CARD, (number) => (passesLuhn(number) ? REDACTED : number))
    .replace(IBAN, (number) => (isAccountNumber(number) ? REDACTED : number));
}
