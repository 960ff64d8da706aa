/** Secrets that are written into files. Invariant: a finding names the kind and the line, and nothing of the value. */
import { secretPlacesIn } from '../../facts/secret-forms.js';
import { withoutPackageFolders } from '../../workspace/paths.js';
import type { SecurityFinding, SecurityRule } from './model.js';

export const SECRET_RULE: SecurityRule = {
  id: 'secret',
  title: 'Secret in the repository',
  cwe: 798,
  why: 'Whoever can read the repository, or any commit of its history, can use the secret.',
  fix: 'Revoke it and issue another, since deleting the line leaves it in the history. Read the new one from the environment or a secret store.',
  examples: {
    typescript: {
      vulnerable: `const apiKey = '${'x7Kq'}2mVb9RtL4wZc8NpD';\n`,
      fixed: 'const apiKey = process.env.API_KEY;\n',
    },
    python: {
      vulnerable: `API_KEY = "${'x7Kq'}2mVb9RtL4wZc8NpD"\n`,
      fixed: 'import os\n\nAPI_KEY = os.environ["API_KEY"]\n',
    },
    go: {
      vulnerable: `package app\n\nconst apiKey = "${'x7Kq'}2mVb9RtL4wZc8NpD"\n`,
      fixed: 'package app\n\nimport "os"\n\nvar apiKey = os.Getenv("API_KEY")\n',
    },
    java: {
      vulnerable: `class App {\n  String apiKey = "${'x7Kq'}2mVb9RtL4wZc8NpD";\n}\n`,
      fixed: 'class App {\n  String apiKey = System.getenv("API_KEY");\n}\n',
    },
  },
};

const SETTINGS_FILE =
  /(?:^|\/)(?:\.(?:env|npmrc|pypirc)|Dockerfile)[^/]*$|\.(?:env|ya?ml|ini|cfg|conf|properties|sh)$/i;
const FOR_SHOW =
  /(?:^|[/._-])(?:tests?|testdata|testing|specs?|fixtures?|mocks?|examples?|samples?|demos?|playgrounds?|docs?|e2e)(?:$|[/._-])|\.(?:md|mdx|rst|template|dist)$/i;
const ALLOWED_HERE = /gitleaks:allow|pragma: allowlist secret/;

/** In tests, examples and documents they are `low`, since nearly all of those are made up. */
export function secretsIn(text: string, path: string): SecurityFinding[] {
  const places = [...secretPlacesIn(text, SETTINGS_FILE.test(path))].map((place, rank) => ({ ...place, rank }));
  const found = new Map<number, (typeof places)[number]>();
  let [line, next] = [1, text.indexOf('\n')];
  for (const place of places.sort((a, b) => a.start - b.start)) {
    for (; next >= 0 && next < place.start; next = text.indexOf('\n', next + 1)) line++;
    if (place.rank < (found.get(line)?.rank ?? Infinity)) found.set(line, place);
  }
  const isAllowed = (start: number): boolean => ALLOWED_HERE.test(text.slice(start).split('\n', 1)[0] ?? '');
  return [...found]
    .filter(([, { start }]) => !isAllowed(start))
    .map(([at, { what, severity }]) => ({
      rule: SECRET_RULE.id,
      severity: FOR_SHOW.test(withoutPackageFolders(path)) ? 'low' : severity,
      path,
      line: at,
      message: `${what} is written here`,
      trace: [],
    }));
}
