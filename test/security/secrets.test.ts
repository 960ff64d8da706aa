import { expect, test } from 'vitest';
import { SECRET_RULE, secretsIn } from '../../src/analysis/security/secrets.js';
import { TOKEN } from './shop.js';

const RANDOM = 'q7Zt2Kd9Lw4Xb8Rm5Vn3';
const BODY = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7';

test.each([
  ['a.ts', `const t = "${TOKEN}";`, 'critical A GitHub token'],
  ['a.py', `key = "AKIA${'Q7ZT2KD6LW4XB3RM'}"`, 'critical An AWS access key'],
  ['key.pem', `-----BEGIN RSA PRIVATE ${'KEY'}-----\n${BODY}\n`, 'critical A private key'],
  ['account.json', `{"private_key": "-----BEGIN PRIVATE ${'KEY'}-----\\n${BODY}"}`, 'critical A private key'],
  ['a.go', `dsn := "postgres://app:${RANDOM}@db.shop.net/app"`, 'high A password in an address'],
  ['a.ts', `const clientSecret: string = '${RANDOM}';`, 'medium A password or key'],
  ['a.ts', `const signWith = process.env.JWT_SECRET || 'guessable';`, 'medium A default for a secret'],
  ['a.py', `password = os.getenv('DB', '${RANDOM}')`, 'medium A default for a secret'],
  ['values.yml', `password: ${RANDOM} # live`, 'medium A password or key'],
  ['Dockerfile', `ENV API_KEY=${RANDOM}`, 'medium A password or key'],
  [
    'old.pem',
    `-----BEGIN RSA PRIVATE ${'KEY'}-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n${BODY}\n`,
    'critical A private key',
  ],
  ['src/main/java/com/example/A.java', `String t = "${TOKEN}";`, 'critical A GitHub token'],
  ['values.yaml', `db:\n  password: ${RANDOM}`, 'medium A password or key'],
  ['test/a.ts', `const t = "${TOKEN}";`, 'low A GitHub token'],
])('%s: %s', (path, text, expected) => {
  const found = secretsIn(`\n\n${text}\n`, path);
  expect(found.map(({ severity, message }) => `${severity} ${message}`)).toEqual([`${expected} is written here`]);
  expect(found[0]!.line).toBe(text.startsWith('db:') ? 4 : 3);
  expect(JSON.stringify(found)).not.toMatch(new RegExp(`${TOKEN}|${RANDOM}|${BODY}`));
});

test('names, placeholders and references are no secrets', () => {
  const text = `
password = "password_reset_form"
token = "ERR_INVALID_TOKEN_2"
secret = "\${SECRET_FROM_ENV_42}"
api_key = "your-api-key-goes-here-1"
key = "AKIAIOSFODNN7EXAMPLE"
url = "postgres://user:password@db.shop.net/app"
dev = "postgres://app:${RANDOM}@localhost/app"
header = "-----BEGIN PRIVATE ${'KEY'}-----"
token = os.environ.get('TOKEN', '')
name = os.getenv('TOKEN_HEADER', 'Authorization')
password = getPassword2FromVault3(x1)
token = "${TOKEN}" # gitleaks:allow
`;
  expect(secretsIn(text, 'settings.py')).toEqual([]);
});

test.each(Object.entries(SECRET_RULE.examples))(
  'the %s example is found, and its fix is not',
  (_, { vulnerable, fixed }) => {
    expect([vulnerable, fixed].map((text) => secretsIn(text, 'app').length)).toEqual([1, 0]);
  },
);
