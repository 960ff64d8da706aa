import { depthFirst } from '../common/ancestor-orders.js';
import { BY_NAMESPACE } from '../common/namespaces.js';
import type { Language } from '../language.js';
import { OVERLOADS } from './conversions.js';
import { ARRAY, CONSTRUCTOR, methodName, ROOT_NAMESPACE } from './names.js';
import { BUILTIN_NAMES, PRELUDE } from './prelude.js';

export const java: Language = {
  name: 'java',
  extensions: { '.java': 'java' },
  interpreters: {},
  unreadExtensions: ['.jsp', '.scala', '.groovy'],
  prelude: PRELUDE,
  isTestFile: (path) =>
    /(?:^|\/)(?:src\/(?:test\w*|\w+Test|it)|tests?|javatests)\//.test(path) && !/(?:^|\/)src\/main\//.test(path),
  rules: {
    createResolver: () => BY_NAMESPACE,
    preludePath: '/prelude.java',
    preludeNameOf: (namespace, name) => (namespace.startsWith(`${ROOT_NAMESPACE}.java.`) ? name : ''),
    builtinNames: BUILTIN_NAMES,
    isWildcardExport: () => true,
    ancestorOrder: depthFirst,
    mergesDeclarations: false,
    separatesStaticMembers: false,
    hasDetachedMethods: false,
    callingType: 'constructs',
    assignmentNarrows: 'unions',
    infersThroughParameters: false,
    infersThroughBounds: true,
    dependenciesReturnOwnTypes: true,
    overloads: OVERLOADS,
    dependsByUse: true,
    protocol: {
      initializer: CONSTRUCTOR,
      index: methodName('__index'),
      iterate: [methodName('iterator'), methodName('next')],
    },
    builtins: { sequence: ARRAY, object: 'Object' },
  },
};
