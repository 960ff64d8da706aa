import { parseGo } from '../../../../languages/go/parse/parse.js';
import { formatted } from '../../evaluation/builtins.js';
import { knownText, text, textOf, valueOf } from '../../evaluation/values.js';
import type { Ecosystem } from '../../framework.js';
import { joinSegments } from '../../routers.js';
import { GoReader } from '../../syntax/go.js';
import { treeReaders } from '../../syntax/tree-readers.js';
import { chi } from './chi.js';
import { cobra } from './cobra.js';
import { echo } from './echo.js';
import { fiber } from './fiber.js';
import { gin } from './gin.js';
import { gorilla } from './gorilla.js';
import { mcp } from './mcp.js';
import { netHttp } from './net-http.js';
import { urfave } from './urfave.js';

export const go: Ecosystem = {
  family: 'go',
  frameworks: [netHttp, chi, gin, echo, gorilla, fiber, cobra, urfave, mcp],
  loadReader: treeReaders('go', parseGo, (source, root) => new GoReader(source).steps(root)),
  hasBlockScope: true,
  sharesPackage: true,
  externalName: (specifier) => specifier.replace(/^github\.com\/|\/v\d+(?=\/|$)/g, ''),
  builtins: {
    'fmt.Sprintf': ({ args: [format, ...rest] }) => {
      const known = knownText(format);
      return known === undefined ? undefined : formatted(known, /%[sdv]/g, rest);
    },
    'path.Join': ({ args }) => text(args.map((part) => textOf(part)).reduce(joinSegments, '')),
    append: ({ args: [list, ...added] }) => {
      const known = valueOf(list);
      return { kind: 'list', items: [...(known.kind === 'list' ? known.items : []), ...added] };
    },
  },
};
