import { depthFirst } from '../common/ancestor-orders.js';
import type { Language } from '../language.js';
import { ARRAY, methodName, ROOT_NAMESPACE } from './names.js';
import { BUILTIN_NAMES, PRELUDE } from './prelude.js';
import { createResolver } from './resolver.js';

export const php: Language = {
  name: 'php',
  extensions: { '.php': 'php', '.phtml': 'php' },
  interpreters: { php: 'php' },
  unreadExtensions: ['.twig', '.latte'],
  prelude: PRELUDE,
  isTestFile: (path) => /(?:^|\/)(?:[Tt]ests|spec)\/|^test\/|[a-z\d]Test\.php$/.test(path),
  rules: {
    createResolver,
    preludePath: '/prelude.php',
    preludeNameOf: (namespace, name) => (namespace === ROOT_NAMESPACE ? name : ''),
    builtinNames: BUILTIN_NAMES,
    isWildcardExport: () => true,
    ancestorOrder: depthFirst,
    mergesDeclarations: false,
    separatesStaticMembers: false,
    hasDetachedMethods: false,
    callingType: 'constructs',
    assignmentNarrows: 'always',
    infersThroughParameters: true,
    infersThroughBounds: false,
    dependenciesReturnOwnTypes: true,
    dependsByUse: true,
    protocol: {
      initializer: methodName('__construct'),
      call: methodName('__invoke'),
      index: methodName('offsetGet'),
      iterate: [methodName('getIterator'), methodName('current')],
    },
    builtins: { sequence: ARRAY },
  },
};
