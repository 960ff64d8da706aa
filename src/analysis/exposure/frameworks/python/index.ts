import { parseDirectly } from '../../../../languages/python/parse/parse.js';
import { formatted } from '../../evaluation/builtins.js';
import { itemsOf, knownText } from '../../evaluation/values.js';
import { argument, each, type Ecosystem, type Meaning } from '../../framework.js';
import { PythonReader } from '../../syntax/python.js';
import { treeReaders } from '../../syntax/tree-readers.js';
import { click } from './click.js';
import { django } from './django.js';
import { fastapi } from './fastapi.js';
import { fastmcp } from './fastmcp.js';
import { flask } from './flask.js';
import { restFramework } from './rest-framework.js';
import { typer } from './typer.js';
import { unfollowed } from './unfollowed.js';

export const python: Ecosystem = {
  family: 'python',
  frameworks: [flask, fastapi, django, restFramework, click, typer, fastmcp, unfollowed],
  loadReader: treeReaders('python', parseDirectly, (text, root) => new PythonReader(text).steps(root)),
  initializer: '__init__',
  submodule: ({ files }, parent, name) =>
    [`${name}.py`, `${name}/__init__.py`]
      .map((file) => parent.replace(/__init__\.py$/, file))
      .find((path) => path !== parent && files.get(path)),
  builtins: {
    '%': ({ args: [format, values] }) => {
      const known = knownText(format);
      return known === undefined ? undefined : formatted(known, /%[sd]/g, itemsOf(values));
    },
    ...each<Meaning>(['list', 'tuple', 'str'], ({ args }) => args[0]?.value),
    ...each<Meaning>(['os.getenv', 'os.environ.get'], (call) => argument(call, 1, 'default')?.value),
  },
};
