/** Which text files, beside source and documents, are read, and how. It imports no reader. */
import { dialectOf } from '../../../languages/index.js';
import { baseNameOf } from '../../../workspace/paths.js';
import type { DocumentFormat, DocumentReader } from '../format.js';
import { formatOf } from '../formats.js';

export type Withholding = 'lock_file' | 'secret' | 'data';

const WITHHELD: readonly (readonly [Withholding, RegExp])[] = [
  [
    'lock_file',
    /[-.]lock\.(?:ya?ml|json|hcl)$|\.lock(?:b|file)?$|^(?:go(?:\.work)?\.sum|npm-shrinkwrap\.json|Package\.resolved)$/i,
  ],
  [
    'secret',
    /^\.env(?:rc)?$|^\.env[.-](?!(?:.*\.)?(?:example|sample|template|dist)$)|\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|gpg|asc|tfvars|tfstate(?:\.backup)?|kubeconfig)$|^id_(?:rsa|dsa|ecdsa|ed25519)|^[._](?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dockercfg|dev\.vars)$|(?:^|[._-])(?:secrets?|credentials?|service[_-]?account)(?:[._-][^/]*)?\.(?:json|toml|ini|txt|properties|xml|conf|cfg)$|^\.?(?:secrets?|credentials)$/i,
  ],
  [
    'data',
    /\.(?:csv|tsv|jsonl|ndjson|geojson|har|log|map|snap|golden|dump|dat|po|svg|crt|cer|png|jpe?g|gif|webp|avif|ico|pdf|woff2?|[ot]tf|eot|mp[34]|wav|webm|zip|t?gz|xz|bz2|jar|wasm|so|dll|exe|bin|mo|pyc|class|db|sqlite3?|parquet)$/i,
  ],
];
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n)+[\w+/:]{9}/;
// Past this, a file with no outline is a table or a dump.
const MAX_PLAIN_LENGTH = 256 * 1024;

/** Why a file is neither outlined nor searched, by its name. */
export function withholdingOf(path: string): Withholding | undefined {
  const name = baseNameOf(path);
  return WITHHELD.find(([, pattern]) => pattern.test(name))?.[0];
}

/** The same, by its text. */
export function withholdingIn(text: string, path: string): Withholding | undefined {
  if (textFormatOf(path) !== PLAIN_TEXT) return undefined;
  return PRIVATE_KEY.test(text) ? 'secret' : text.length > MAX_PLAIN_LENGTH ? 'data' : undefined;
}

function format(name: string, pattern: RegExp, load: () => Promise<DocumentReader>): DocumentFormat {
  return { name, isProse: false, matches: (path) => pattern.test(baseNameOf(path)), load };
}

const byLines = (name: keyof (typeof import('./by-lines.js'))['READERS'], pattern: RegExp): DocumentFormat =>
  format(name, pattern, async () => (await import('./by-lines.js')).READERS[name]);

export const PLAIN_TEXT = format('text', /^/, async () => (await import('./by-lines.js')).readPlain);

/** The first that matches a path reads the file. */
export const TEXT_FORMATS: readonly DocumentFormat[] = [
  format(
    'shell',
    /\.(?:(?:ba|k|z)?sh|bats)$|^\.(?:(?:ba|z)shrc|(?:bash_)?profile)$/i,
    async () => (await import('./shell.js')).readShell,
  ),
  format('sql', /\.(?:p?g?sql|ddl)$/i, async () => (await import('./sql.js')).readSql),
  format('html', /\.(?:x?html?|jinja2?|njk|twig)$/i, async () => (await import('./html.js')).readHtml),
  format('css', /\.(?:[sp]?css|less)$/i, async () => (await import('./styles.js')).readStyles),
  byLines('dockerfile', /^(?:Docker|Container)file(?:$|[.-])|\.dockerfile$/i),
  byLines('makefile', /^(?:(?:GNU)?make|just)file$|\.mk$/i),
  byLines('settings', /\.(?:toml|ini|cfg|service)$/i),
  byLines('headings', /\.(?:rst|adoc)$/i),
  byLines('terraform', /\.tf$/i),
  byLines('source', /\.(?:proto|thrift|graphqls?|gql|prisma|scala|groovy|swift|dart|lua|exs?|p[lm]|jl|zig|ps1|sol)$/i),
  PLAIN_TEXT,
];

// Each question after an edit asks about every path again.
const known = new Map<string, DocumentFormat | undefined>();
const MAX_KNOWN = 200_000;

/** Undefined for source, for a document and for what is withheld. */
export function textFormatOf(path: string): DocumentFormat | undefined {
  if (known.has(path)) return known.get(path);
  if (known.size >= MAX_KNOWN) known.clear();
  const isOther = formatOf(path) ?? withholdingOf(path) ?? dialectOf(path, () => undefined);
  const found = isOther ? undefined : TEXT_FORMATS.find((each) => each.matches(path));
  known.set(path, found);
  return found;
}

/** Whether a file that is not source is read in any way. */
export function isSearchedText(path: string): boolean {
  return (textFormatOf(path) ?? formatOf(path)) !== undefined;
}
