// Dead functions of varied shapes, put into a real project at seeded places.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sourceFilesIn } from '../../performance/probes.mjs';
import { seededOrder } from '../../performance/statistics.mjs';

export const PLANTED = 50;

const WORDS = 'merge trim scan pack fold sift rank wrap split load'.split(' ');
const NOUNS = 'Ledger Quota Margin Parcel Beacon Tariff Roster'.split(' ');
const capital = (name) => name[0].toUpperCase() + name.slice(1);
const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/**
 * `spell` gives a name as a private or a public one. `add` appends a function, and `addMethod` gives one to a type that
 * the project uses. `internal` is a module that is imported and is no part of the public API.
 */
const LANGUAGES = {
  typescript: {
    isHost: (file) => !/tests\/|\.d\.ts$/.test(file),
    spell: (name) => name,
    internal: 'src/v3/helpers/errorUtil.ts',
    function: (name, body, isPublic) =>
      `\n${isPublic ? 'export ' : ''}function ${name}(n: number): number {\n  return ${body};\n}\n`,
    types: /^export class \w+[^{\n]*\{\n/gm,
    method: (name, isPublic) => `  ${isPublic ? '' : 'private '}${name}(n: number): number {\n    return n;\n  }\n\n`,
    // Its public classes are the package's API, so a public method needs a class of its own.
    holder: (type, method) => `\nclass ${type} {\n${method}  size = 0;\n}\nvoid new ${type}().size;\n`,
    use: (name) => `\nvoid ${name}(1);\n`,
    comment: (name) => `\n// Compare ${name}.\n`,
    local: (name) => `\nvoid [1].map((${name}) => ${name} + 1);\n`,
  },
  python: {
    isHost: (file) => file.startsWith('src/') && !file.endsWith('__init__.py'),
    spell: (name, isPublic) => (isPublic ? '' : '_') + snake(name),
    internal: 'src/werkzeug/_internal.py',
    function: (name, body) => `\n\ndef ${name}(n):\n    return ${body}\n`,
    types: /^class [A-Z]\w+.*:\n {4}"""[^]*?"""\n/gm,
    method: (name) => `\n    def ${name}(self, n):\n        return n\n`,
    holder: (type, method) => `\n\nclass _${type}:\n    size = 0\n${method}\n\n_${type}()\n`,
    use: (name) => `\n\n${name}(1)\n`,
    comment: (name) => `\n# Compare ${name}.\n`,
    local: (name) => `\n\nsorted([1], key=lambda ${name}: ${name} + 1)\n`,
  },
  go: {
    isHost: (file) => !/_test\.go$|win\.go$|^doc\//.test(file),
    spell: (name, isPublic) => (isPublic ? capital(name) : name),
    internal: 'internal/extra/extra.go',
    // A package has one scope, so a namesake must be in another.
    elsewhere: 'doc/util.go',
    prepare(root) {
      mkdirSync(dirname(join(root, this.internal)), { recursive: true });
      writeFileSync(join(root, this.internal), 'package extra\n\nfunc Ready() bool { return true }\n');
      const imported = `import "github.com/spf13/cobra/${dirname(this.internal)}"`;
      writeFileSync(join(root, 'extra.go'), `package cobra\n\n${imported}\n\nvar _ = extra.Ready()\n`);
    },
    function: (name, body) => `\nfunc ${name}(n int) int {\n\treturn ${body}\n}\n`,
    detached: (name, type = 'Command') => `\nfunc (c *${type}) ${name}(n int) int {\n\treturn n\n}\n`,
    holder: (type, method) => `\ntype held${type} struct{}\n\nvar _ = held${type}{}\n${method}`,
    use: (name) => `\nvar _ = ${name}(1)\n`,
    comment: (name) => `\n// Compare ${name}.\n`,
    local: (name) => `\nvar _ = func(${name} int) int { return ${name} + 1 }\n`,
  },
};

/** Gives each planted function's shape, file and name. */
export function plant({ root, name: project }, languageName) {
  const language = LANGUAGES[languageName];
  const hosts = sourceFilesIn(root, languageName).filter(
    (file) => !file.startsWith('node_modules') && language.isHost(file),
  );
  language.prepare?.(root);
  const names = seededOrder(WORDS.flatMap((word) => NOUNS.map((noun) => word + noun)));
  const planted = [];
  let draws = 0;
  const draw = (items) => {
    const seed = `${project} ${draws++}`;
    return items[parseInt(seededOrder(items.map((_, at) => `${at} ${seed}`))[0])];
  };
  const read = (file) => readFileSync(join(root, file), 'utf8');
  const append = (file, text) => appendFileSync(join(root, file), text);
  const fresh = (isPublic) => language.spell(names.pop(), isPublic);
  const add = (shape, file, name, body = 'n + 1', isPublic = false) => {
    append(file, language.function(name, body, isPublic));
    planted.push({ shape, file, name });
  };
  const withNamesake = (shape, textOf) => (file) => {
    const name = fresh();
    add(shape, file, name);
    append(language.elsewhere ?? draw(hosts.filter((other) => other !== file)), textOf(name));
  };
  const shapes = [
    (file) => add('plain', file, fresh()),
    () => add('exported in an internal module', language.internal, fresh(true), 'n + 1', true),
    (file) => {
      const name = fresh();
      if (language.detached) append(file, language.detached(name));
      else {
        file = draw(hosts.filter((each) => read(each).match(language.types)));
        const { index, 0: head } = draw([...read(file).matchAll(language.types)]);
        const [text, at] = [read(file), index + head.length];
        writeFileSync(join(root, file), text.slice(0, at) + language.method(name) + text.slice(at));
      }
      planted.push({ shape: 'private method', file, name });
    },
    () => {
      const [name, type, file] = [fresh(true), `Holder${planted.length}`, language.internal];
      append(file, language.holder(type, language.detached?.(name, `held${type}`) ?? language.method(name, true)));
      planted.push({ shape: 'public method', file, name });
    },
    (file) => {
      const [first, second] = [fresh(), fresh()];
      add('chain or cycle', file, first, `${second}(n)`);
      add('chain or cycle', file, second, planted.length % 20 < 10 ? 'n' : `${first}(n - 1)`);
    },
    (file) => {
      const name = fresh();
      add('recursive', file, name, `${name}(n - 1)`);
    },
    withNamesake('name also elsewhere', (name) => language.function(name, 'n') + language.use(name)),
    withNamesake('name also elsewhere', language.comment),
    withNamesake('name also elsewhere', language.local),
  ];
  for (let turn = 0; planted.length < PLANTED; turn++) shapes[turn % shapes.length](draw(hosts));
  return planted;
}
