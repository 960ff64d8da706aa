import { text, textOf } from '../../evaluation/values.js';
import { each, type Ecosystem, type Meaning } from '../../framework.js';
import { joinSegments } from '../../routers.js';
import { express } from './express.js';

export const javascript: Ecosystem = {
  family: 'typescript',
  frameworks: [express],
  loadReader: async () => (await import('../../syntax/javascript.js')).readJavaScript,
  initializer: 'constructor',
  hasBlockScope: true,
  externalName: (specifier) => specifier.replace(/^node:|\.js$/g, ''),
  builtins: {
    'Object.freeze': ({ args }) => args[0]?.value,
    ...each<Meaning>(['path.join', 'path.posix.join'], ({ args }) =>
      text(args.map((part) => textOf(part)).reduce(joinSegments, '')),
    ),
  },
};
