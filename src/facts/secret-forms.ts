/** The forms in which secrets are written, for finding them and for keeping them out of the index. */

type Gravity = 'critical' | 'high' | 'medium';

export interface SecretPlace {
  readonly what: string;
  readonly severity: Gravity;
  /** Where the value begins. That of a private key begins with its header. */
  readonly start: number;
}

interface Kind {
  readonly what: string;
  readonly severity: Gravity;
  /** Its first group is the value, or else all of it is. */
  readonly pattern: RegExp;
  /** For one that has no form of its own, and is told from a name or a word by its letters. */
  readonly mustLookRandom?: boolean;
  /** For one that is the worse the easier it is to guess. */
  readonly takesAnyValue?: boolean;
}

const issued = (what: string, source: RegExp, severity: Gravity = 'critical'): Kind => ({
  what,
  severity,
  pattern: new RegExp(`(?<![\\w-])(?:${source.source})(?![\\w-])`, 'g'),
});

const NAME = String.raw`(?:pass(?:word|wd|phrase)|secret(?:[_-]?(?:access[_-]?)?key)?|(?:api|access|auth|private|signing|encryption)[_-]?(?:key|token)|token)`;

const FROM_ENVIRONMENT = String.raw`(?:\w{2,7}\.)?(?:env(?:iron)?(?:\.get\(|\.|\[)|getenv\()["']?\w{0,60}`;

/** The first that matches a line names it. */
const KINDS: readonly Kind[] = [
  {
    what: 'A private key',
    severity: 'critical',
    pattern:
      /-----BEGIN (?:[A-Z]+ )?PRIVATE KEY(?: BLOCK)?-----(?:[\s"'`+]|\\[rn]|(?:Proc-Type|DEK-Info): [\w,-]{1,80}\b)+([A-Za-z\d+/]{40})/g,
  },
  issued('An AWS access key', /A[KS]IA[A-Z2-7]{16}/),
  issued('A GitHub token', /gh[opsur]_[A-Za-z\d]{36,255}|github_pat_\w{60,255}/),
  issued('A GitLab token', /glpat-[\w-]{20,100}/),
  issued('A Slack token', /xox[abprs]-\d{8,15}-[A-Za-z\d-]{16,100}/),
  issued('A Stripe key', /[sr]k_live_[A-Za-z\d]{20,120}/),
  issued("A model provider's key", /sk-(?:ant|proj|svcacct)-[\w-]{40,250}/),
  issued('A package registry token', /npm_[A-Za-z\d]{36}|pypi-AgE[\w-]{50,400}/),
  issued('A Hugging Face token', /hf_[A-Za-z]{34}/),
  issued('A SendGrid key', /SG\.[\w-]{22}\.[\w-]{43}/),
  // Some of these are meant for browsers, and limited to one site.
  issued('A Google API key', /AIza[\w-]{35}/, 'medium'),
  issued('A Slack webhook', /hooks\.slack\.com\/services\/T\w{8,12}\/B\w{8,12}\/\w{20,30}/, 'high'),
  issued('A signed token', /eyJ[\w-]{15,500}\.eyJ[\w-]{15,2000}\.[\w-]{30,700}/, 'medium'),
  {
    what: 'A password in an address',
    severity: 'high',
    pattern:
      /:\/\/[\w.%+-]{0,64}:([^\s:@/'"`]{8,128})@(?!localhost|127\.|[\w.-]*(?:example|\.invalid|\.test\b))[\w-]+\.[\w.-]+/g,
    mustLookRandom: true,
  },
  {
    what: 'A password or key',
    severity: 'medium',
    pattern: new RegExp(
      String.raw`${NAME}["']?\]?[ \t]*(?::[ \t]*\w{3,6}[ \t]*=|:=|=>|[:=])[ \t]*["'\x60]([^\s"'\x60]{10,200})["'\x60]`,
      'gi',
    ),
    mustLookRandom: true,
  },
  {
    what: 'A default for a secret',
    severity: 'medium',
    pattern: new RegExp(
      String.raw`(?:${NAME}[ \t]*[:=][ \t]*${FROM_ENVIRONMENT}|${FROM_ENVIRONMENT}${NAME})["']?[\])]?[ \t]*(?:\|\||\?\?|or|,)[ \t]*["'\x60]([^\s"'\x60]{6,200})["'\x60]`,
      'gi',
    ),
    takesAnyValue: true,
  },
];
const UNQUOTED: Kind = {
  what: 'A password or key',
  severity: 'medium',
  pattern: new RegExp(String.raw`${NAME}[ \t]*[:=][ \t]*([^\s"'\x60]{10,200})(?:[ \t]*$|[ \t]+[#\\])`, 'gim'),
  mustLookRandom: true,
};

const PLACEHOLDER =
  /example|sample|dummy|fake|placeholder|changeme|redacted|your[_-]|insecure|x{5}|0{8}|12345|abcde|\*{3}|\$\{|\{\{|^[$%<@]|^(?:https?:|\.{0,2}\/)|\(\)/i;
// Bits a character. A word or a name of this length has fewer.
const MIN_ENTROPY = 3;

function entropyOf(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum - (count / value.length) * Math.log2(count / value.length), 0);
}

/** Names and sentences change between letters, digits and signs only at their joints. */
function looksRandom(value: string): boolean {
  const runs = value.replace(/[_.\-/:]/g, ' ').match(/[A-Z]?[a-z]+|[A-Z]+|\d+|[^\w\s]/g) ?? [];
  return /\d/.test(value) && /[a-z]/i.test(value) && entropyOf(value) >= MIN_ENTROPY && value.length / runs.length < 3;
}

/** Kind by kind, and in the text's order within one. In a file of settings, a value needs no quotes. */
export function* secretPlacesIn(text: string, isSettings = false): Generator<SecretPlace> {
  for (const { what, severity, pattern, mustLookRandom, takesAnyValue } of isSettings ? [...KINDS, UNQUOTED] : KINDS)
    for (const { 0: whole, 1: value = whole, index } of text.matchAll(pattern)) {
      const isMadeUp = PLACEHOLDER.test(value) || entropyOf(value) < MIN_ENTROPY;
      if ((isMadeUp && !takesAnyValue) || (mustLookRandom && !looksRandom(value))) continue;
      yield { what, severity, start: index + (whole.startsWith('-----') ? 0 : whole.lastIndexOf(value)) };
    }
}

// Spares nearly every signature the search.
const MAY_HOLD_ONE = /["'`][^"'`]{10}|:\/\/|[\w-]{20}/;

/** For a short text. Each is hidden up to the end of its string, since a pattern may match only its start. */
export function withSecretsHidden(text: string): string {
  if (!MAY_HOLD_ONE.test(text)) return text;
  const starts = [...new Set(Array.from(secretPlacesIn(text), ({ start }) => start))].sort((a, b) => b - a);
  return starts.reduce((rest, start) => rest.slice(0, start) + rest.slice(start).replace(/^[^"'`]*/, '***'), text);
}

/** For a string's content, where the name that it is given is not at hand. */
export function mayBeSecret(value: string): boolean {
  return value.length >= 10 && ((/\d/.test(value) && looksRandom(value)) || withSecretsHidden(value) !== value);
}
