import { shallowestFirst } from '../common/ancestor-orders.js';
import type { Language } from '../language.js';
import { createResolver } from './modules/resolver.js';
import { CONSTRUCTOR, valueName } from './names.js';
import { BUILTIN_NAMES, PRELUDE } from './prelude.js';

export const rust: Language = {
  name: 'rust',
  extensions: { '.rs': 'rust' },
  interpreters: {},
  unreadExtensions: [],
  prelude: PRELUDE,
  isTestFile: (path) => /(?:^|\/)(?:tests\/|benches\/|(?:\w+_)?tests\.rs$)/.test(path),
  rules: {
    createResolver,
    preludePath: '/prelude.rs',
    builtinNames: BUILTIN_NAMES,
    isWildcardExport: () => true,
    ancestorOrder: shallowestFirst,
    mergesDeclarations: false,
    separatesStaticMembers: false,
    hasDetachedMethods: false,
    callingType: 'constructs',
    assignmentNarrows: 'unions',
    infersThroughParameters: false,
    infersThroughBounds: true,
    infersOwnerArguments: true,
    dependenciesReturnOwnTypes: true,
    // A type can implement one generic trait several times, as with `From`. Nothing converts on its own.
    overloads: { areInherited: true, conversionCost: () => undefined, arithmeticResult: () => undefined },
    dependsByUse: true,
    protocol: { initializer: CONSTRUCTOR, dereference: valueName('deref') },
    builtins: { sequence: '__tuple', object: '__any' },
  },
};
