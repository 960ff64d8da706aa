import type { AncestorOrder } from '../../facts/link-rules.js';
import { depthFirst } from '../common/ancestor-orders.js';
import type { Language } from '../language.js';
import { OVERLOADS } from './conversions.js';
import { ARRAY, CONSTRUCTOR, INDEXER, ROOT_NAMESPACE } from './names.js';
import { BUILTIN_NAMES, PRELUDE } from './prelude.js';
import { createResolver } from './projects.js';

const TEST_FOLDER = /(?:^|\/)(?:[tT]ests?|[^/]*[.a-z]Tests|[^/]*\.(?:Tests?|Specs)(?:\.[^/]*)?|[^/]*\.\w+Test)\//;

function isInterface({ identity }: { readonly identity: object }): boolean {
  return 'kind' in identity && identity.kind === 'interface';
}

/** Any part of a partial class may name its base class, so that need not be listed first. */
const classesFirst: AncestorOrder = (baseOrders) =>
  depthFirst(baseOrders).sort((a, b) => Number(isInterface(a)) - Number(isInterface(b)));

export const csharp: Language = {
  name: 'csharp',
  extensions: { '.cs': 'csharp' },
  interpreters: {},
  unreadExtensions: ['.razor', '.cshtml', '.xaml', '.axaml', '.aspx', '.vb', '.fs'],
  prelude: PRELUDE,
  isTestFile: (path) => TEST_FOLDER.test(path) || path.endsWith('Tests.cs'),
  rules: {
    createResolver,
    preludePath: '/prelude.cs',
    preludeNameOf: (namespace, name) => (`${namespace}.`.startsWith(`${ROOT_NAMESPACE}.System.`) ? name : ''),
    builtinNames: BUILTIN_NAMES,
    isWildcardExport: () => true,
    ancestorOrder: classesFirst,
    mergesDeclarations: false,
    separatesStaticMembers: false,
    hasDetachedMethods: false,
    callingType: 'constructs',
    assignmentNarrows: 'unions',
    infersThroughParameters: false,
    infersThroughBounds: false,
    dependenciesReturnOwnTypes: true,
    overloads: OVERLOADS,
    dependsByUse: true,
    protocol: { initializer: CONSTRUCTOR, index: INDEXER, iterate: ['GetEnumerator', '__current'] },
    builtins: { sequence: ARRAY, object: 'Object', promise: 'Task`1', awaitable: '__awaitable`1' },
  },
};
