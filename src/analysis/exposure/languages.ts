/** How each language is read, and the functions of its standard library that paths are made with. */
import { parseGo } from '../../languages/go/parse/parse.js';
import { parseDirectly } from '../../languages/python/parse/parse.js';
import { formatted } from './evaluation/builtins.js';
import { itemsOf, text, textOf, valueOf } from './evaluation/values.js';
import { argument, each, type Language, type Meaning } from './framework.js';
import { joinSegments } from './routers.js';
import { GoReader } from './syntax/go.js';
import * as grammars from './syntax/grammars.js';
import { loadReader, type Grammar } from './syntax/lowering.js';
import { PythonReader } from './syntax/python.js';
import type { Reader } from './syntax/sources.js';
import { treeReaders } from './syntax/tree-readers.js';
import { lastNameOf } from './syntax/tree.js';

const joinPath: Meaning = ({ args }) => text(args.map((part) => textOf(part)).reduce(joinSegments, ''));
const sameAsObject: Meaning = ({ object }) => object?.value;

export const go: Language = {
  families: ['go'],
  loadReader: treeReaders('go', parseGo, (source, root) => new GoReader(source).steps(root)),
  hasBlockScope: true,
  sharesPackage: true,
  externalName: (specifier) => specifier.replace(/^github\.com\/|\/v\d+(?=\/|$)/g, ''),
  builtins: {
    'fmt.Sprintf': ({ args: [format, ...rest] }) => formatted(format, /%[sdv]/g, rest),
    'path.Join': joinPath,
    append: ({ args: [list, ...added] }) => {
      const known = valueOf(list);
      return { kind: 'list', items: [...(known.kind === 'list' ? known.items : []), ...added] };
    },
  },
};

export const javascript: Language = {
  families: ['typescript'],
  loadReader: async () => (await import('./syntax/javascript.js')).readJavaScript,
  initializer: 'constructor',
  hasBlockScope: true,
  externalName: (specifier) => specifier.replace(/^node:/, '').replace(/^@modelcontextprotocol\/.*/, 'mcp'),
  builtins: { 'Object.freeze': ({ args }) => args[0]?.value, ...each(['path.join', 'path.posix.join'], joinPath) },
};

export const python: Language = {
  families: ['python'],
  loadReader: treeReaders('python', parseDirectly, (source, root) => new PythonReader(source).steps(root)),
  initializer: '__init__',
  submodule: ({ files }, parent, name) =>
    [`${name}.py`, `${name}/__init__.py`]
      .map((file) => parent.replace(/__init__\.py$/, file))
      .find((path) => path !== parent && files.get(path)),
  builtins: {
    '%': ({ args: [format, values] }) => formatted(format, /%[sd]/g, itemsOf(values)),
    ...each<Meaning>(['list', 'tuple', 'str'], ({ args }) => args[0]?.value),
    ...each<Meaning>(['os.getenv', 'os.environ.get'], (call) => argument(call, 1, 'default')?.value),
  },
};

/** Only the grammars of the families that the repository has are loaded. */
function linked(byFamily: Readonly<Record<string, Grammar>>, builtins: Language['builtins'] = {}): Language {
  return {
    families: Object.keys(byFamily),
    isLinked: true,
    builtins,
    loadReader: async (_, { files }) => {
      const readers = new Map<string | undefined, Reader>();
      for (const [family, grammar] of Object.entries(byFamily))
        if (files.all().some(({ info }) => info.family === family)) readers.set(family, await loadReader(grammar));
      return (source, path) => readers.get(files.get(path)?.info.family)?.(source, path);
    },
  };
}

export const jvm = linked(
  { java: grammars.java, kotlin: grammars.kotlin },
  { arrayOf: ({ args }) => ({ kind: 'list', items: [...args] }) },
);
export const csharp = linked(
  { csharp: grammars.csharp },
  { nameof: ({ args: [of] }) => of && text(lastNameOf(of.term)) },
);
export const rust = linked({ rust: grammars.rust }, each(['as_str', 'to_string', 'to_owned', 'into'], sameAsObject));
export const php = linked({ php: grammars.php });
export const ruby = linked({ ruby: grammars.ruby }, { freeze: sameAsObject });
