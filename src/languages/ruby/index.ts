import type { AncestorOrder } from '../../facts/link-rules.js';
import { depthFirst } from '../common/ancestor-orders.js';
import type { Language } from '../language.js';
import { methodName, ROOT_NAMESPACE } from './names.js';
import { BUILTIN_NAMES, PRELUDE } from './prelude.js';
import { createResolver, isTestFile } from './resolver.js';

/** Including a module that an ancestor has already leaves it where it is. */
const lastPlaceCounts: AncestorOrder = (baseOrders) => depthFirst([baseOrders.flat().reverse()]).reverse();

export const ruby: Language = {
  name: 'ruby',
  extensions: { '.rb': 'rb', '.rake': 'rb', '.gemspec': 'rb', '.ru': 'rb', '.jbuilder': 'rb', '.thor': 'rb' },
  fileNames: { rakefile: 'rb', guardfile: 'rb', capfile: 'rb' },
  interpreters: { ruby: 'rb', jruby: 'rb', truffleruby: 'rb' },
  unreadExtensions: ['.erb', '.haml', '.slim'],
  prelude: PRELUDE,
  isTestFile,
  rules: {
    createResolver,
    preludePath: '/prelude.rb',
    preludeNameOf: (namespace, name) => (namespace === ROOT_NAMESPACE ? name : ''),
    builtinNames: BUILTIN_NAMES,
    isWildcardExport: () => true,
    ancestorOrder: lastPlaceCounts,
    mergesDeclarations: false,
    separatesStaticMembers: true,
    hasDetachedMethods: false,
    callingType: 'constructs',
    assignmentNarrows: 'always',
    infersThroughParameters: true,
    infersThroughBounds: false,
    dependenciesReturnOwnTypes: true,
    dependsByUse: true,
    protocol: { initializer: methodName('initialize'), iterate: [methodName('to_a'), methodName('first')] },
    builtins: { sequence: 'Array', object: 'Object__', function: 'Module__' },
  },
};
