/** Values are never kept. This is for a token that stands where a name would: in a code span, a heading or a key. */

const TOKEN = /[\w-]{16,}/g;
const ISSUER_PREFIX =
  /^(?:gh[opsur]_|github_pat_|glpat-|xox[abprs]-|[sr]k[-_](?:live|test|proj|ant)[-_]|A[KS]IA|AIza|eyJ)/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const MIN_RANDOM_LENGTH = 12;
// `X509v3Extension` has two runs of digits, and `Ed25519PrivateKey` one.
const MIN_DIGIT_RUNS = 3;
const MIN_MEAN_WORD_LENGTH = 2.6;

function isRandom(part: string): boolean {
  if (part.length < MIN_RANDOM_LENGTH) return false;
  if ((part.match(/\d+/g)?.length ?? 0) >= MIN_DIGIT_RUNS) return true;
  const words = part.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return part.length / Math.max(words.length, 1) < MIN_MEAN_WORD_LENGTH;
}

function isSecretToken(token: string): boolean {
  return ISSUER_PREFIX.test(token) || UUID.test(token) || token.split(/[-_]/).some(isRandom);
}

export function isSecretLike(text: string): boolean {
  return text.match(TOKEN)?.some(isSecretToken) ?? false;
}

export function withoutSecrets(text: string): string {
  return text.replace(TOKEN, (token) => (isSecretToken(token) ? '***' : token));
}

/** Whether what follows this text is given as a credential, as after `password:`. */
export function introducesSecret(before: string): boolean {
  return /(?:pass(?:word|wd|phrase)|secret|token|api[ _-]?key)["']?\s*(?:[:=]|\bis)\s*$/i.test(before.slice(-32));
}
