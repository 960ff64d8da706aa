/** Secrets that are written into files. Invariant: a finding names the kind and the line, and nothing of the value. */
import type { SecurityFinding, SecurityRule, Severity } from './model.js';

export const SECRET_RULE: SecurityRule = {
  id: 'secret',
  title: 'Secret in the repository',
  cwe: 798,
  why: 'Whoever can read the repository, or any commit of its history, can use the secret.',
  fix: 'Revoke it and issue another, since deleting the line leaves it in the history. Read the new one from the environment or a secret store.',
  examples: {
    typescript: { vulnerable: `const apiKey = '${'x7Kq'}2mVb9RtL4wZc8NpD';\n`, fixed: 'const apiKey = process.env.API_KEY;\n' },
    python: { vulnerable: `API_KEY = "${'x7Kq'}2mVb9RtL4wZc8NpD"\n`, fixed: 'import os\n\nAPI_KEY = os.environ["API_KEY"]\n' },
    go: { vulnerable: `package app\n\nconst apiKey = "${'x7Kq'}2mVb9RtL4wZc8NpD"\n`, fixed: 'package app\n\nimport "os"\n\nvar apiKey = os.Getenv("API_KEY")\n' },
    java: { vulnerable: `class App {\n  String apiKey = "${'x7Kq'}2mVb9RtL4wZc8NpD";\n}\n`, fixed: 'class App {\n  String apiKey = System.getenv("API_KEY");\n}\n' },
  },
};

interface Kind {
  readonly what: string;
  readonly severity: Severity;
  /** Its first group is the value, or else all of it is. */
  readonly pattern: RegExp;
  /** For one that has no form of its own, and is told from a name or a word by its letters. */
  readonly mustLookRandom?: boolean;
}

const issued = (what: string, source: RegExp, severity: Severity = 'critical'): Kind => ({
  what,
  severity,
  pattern: new RegExp(`(?<![\\w-])(?:${source.source})(?![\\w-])`, 'g'),
});

const NAME = String.raw`(?:pass(?:word|wd|phrase)|secret(?:[_-]?(?:access[_-]?)?key)?|(?:api|access|auth|private|signing|encryption)[_-]?(?:key|token)|token)`;

/** The first that matches a line names it. */
const KINDS: readonly Kind[] = [
  { what: 'A private key', severity: 'critical', pattern: /-----BEGIN (?:[A-Z]+ )?PRIVATE KEY(?: BLOCK)?-----(?:[\s"'`+]|\\[rn])+([A-Za-z\d+/]{40})/g },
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
  { what: 'A password in an address', severity: 'high', pattern: /:\/\/[\w.%+-]{0,64}:([^\s:@/'"`]{8,128})@(?!localhost|127\.|[\w.-]*(?:example|\.invalid|\.test\b))[\w-]+\.[\w.-]+/g, mustLookRandom: true },
  { what: 'A password or key', severity: 'medium', pattern: new RegExp(String.raw`${NAME}["']?\]?[ \t]*(?::[ \t]*\w{3,6}[ \t]*=|:=|=>|[:=])[ \t]*["'\x60]([^\s"'\x60]{10,200})["'\x60]`, 'gi'), mustLookRandom: true },
];
const UNQUOTED: Kind = { what: 'A password or key', severity: 'medium', pattern: new RegExp(String.raw`${NAME}[ \t]*[:=][ \t]*([^\s"'\x60]{10,200})[ \t]*$`, 'gim'), mustLookRandom: true };

const SETTINGS_FILE = /(?:^|\/)\.(?:env|npmrc|pypirc)[^/]*$|\.(?:env|ya?ml|ini|cfg|conf|properties|sh)$/i;
const FOR_SHOW = /(?:^|[/._-])(?:tests?|testdata|testing|specs?|fixtures?|mocks?|examples?|samples?|demos?|playgrounds?|docs?|e2e)(?:$|[/._-])|\.(?:md|mdx|rst|template|dist)$/i;
const PLACEHOLDER = /example|sample|dummy|fake|placeholder|changeme|redacted|your[_-]|insecure|x{5}|0{8}|12345|abcde|\*{3}|\$\{|\{\{|^[$%<@]|^(?:https?:|\.{0,2}\/)|\(\)/i;
const ALLOWED_HERE = /gitleaks:allow|pragma: allowlist secret/;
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

/** In tests, examples and documents they are `low`, since nearly all of those are made up. */
export function secretsIn(text: string, path: string): SecurityFinding[] {
  const found = new Map<number, SecurityFinding>();
  for (const { what, severity, pattern, mustLookRandom } of SETTINGS_FILE.test(path) ? [...KINDS, UNQUOTED] : KINDS) {
    let [line, counted] = [1, 0];
    for (const { 0: whole, 1: value = whole, index } of text.matchAll(pattern)) {
      if (PLACEHOLDER.test(value) || entropyOf(value) < MIN_ENTROPY || (mustLookRandom && !looksRandom(value))) continue;
      for (let at = text.indexOf('\n', counted); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) [line, counted] = [line + 1, at + 1];
      const end = text.indexOf('\n', index);
      if (found.has(line) || ALLOWED_HERE.test(text.slice(index, end < 0 ? undefined : end))) continue;
      found.set(line, { rule: SECRET_RULE.id, severity: FOR_SHOW.test(path) ? 'low' : severity, path, line, message: `${what} is written here`, trace: [] });
    }
  }
  return [...found.values()].sort((a, b) => a.line - b.line);
}
