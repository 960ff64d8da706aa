/** Each example is a whole file, whose two versions differ only in the line that matters. */
import type { Example } from '../model.js';

/** What the file imports, one name after another, then the vulnerable statements and the fixed ones. */
type Sketch = readonly [imports: string, vulnerable: string, fixed: string];

const indented = (body: string, indent: string): string => body.replace(/^/gm, indent);

/** Of the imports, only those that a version uses, since Go refuses the others. */
function used(imports: string, body: string): string[] {
  return imports.split(' ').filter((path) => path !== '' && body.includes(path.split(/[/.]/).at(-1) ?? ''));
}

const FILES = {
  typescript: (imports: string, body: string): string =>
    `${imports}${imports && '\n\n'}export async function handle(req, res) {\n${indented(body, '  ')}\n}\n`,
  python: (imports: string, body: string): string =>
    `${imports}${imports && '\n\n\n'}def handle(request):\n${indented(body, '    ')}\n`,
  go: (imports: string, body: string): string => {
    const lines = ['net/http', ...used(imports, body)].sort().map((path) => `\t"${path}"\n`);
    return `package app\n\nimport (\n${lines.join('')})\n\nfunc handle(w http.ResponseWriter, r *http.Request) {\n${indented(body, '\t')}\n}\n`;
  },
  java: (imports: string, body: string): string => {
    const lines = ['jakarta.servlet.http.HttpServletRequest', ...used(imports, body)].map(
      (path) => `import ${path};\n`,
    );
    return `${lines.join('')}\nclass Handler {\n  void handle(HttpServletRequest request) throws Exception {\n${indented(body, '    ')}\n  }\n}\n`;
  },
};

export function examplesOf(sketches: Readonly<Record<keyof typeof FILES, Sketch>>): Record<string, Example> {
  return Object.fromEntries(
    Object.entries(FILES).map(([family, fileOf]) => {
      const [imports, vulnerable, fixed] = sketches[family as keyof typeof FILES];
      return [family, { vulnerable: fileOf(imports, vulnerable), fixed: fileOf(imports, fixed) }];
    }),
  );
}
