import { depthFirst } from '../common/ancestor-orders.js';
import type { Language } from '../language.js';
import { OVERLOADS } from './conversions.js';
import { includeResolver } from './includes.js';
import { CONSTRUCTOR, DECLARED_ROOT, POINTER } from './names.js';
import { BUILTIN_NAMES, PRELUDE } from './prelude.js';
import { isTestFile, variantRules } from './variants.js';

const CPP_EXTENSIONS = ['.cc', '.cpp', '.cxx', '.c++', '.hh', '.hpp', '.hxx', '.h++', '.ipp', '.tpp', '.inl'];

/** C and C++ are one family, since they include each other's headers and call each other's functions. */
export const c: Language = {
  name: 'c',
  extensions: { '.c': 'c', '.h': 'header', ...Object.fromEntries(CPP_EXTENSIONS.map((each) => [each, 'cpp'])) },
  interpreters: {},
  unreadExtensions: ['.mm', '.cu', '.y'],
  dialectNames: { cpp: 'cpp' },
  prelude: PRELUDE,
  isTestFile,
  rules: {
    createResolver: (host) => ({ resolve: includeResolver(host), ...variantRules(host) }),
    preludePath: '/prelude.hpp',
    preludeNameOf: (namespace, name) => (namespace === `${DECLARED_ROOT}.std` ? name : ''),
    builtinNames: BUILTIN_NAMES,
    isWildcardExport: () => true,
    ancestorOrder: depthFirst,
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
    protocol: {
      initializer: CONSTRUCTOR,
      call: 'operator()',
      index: 'operator[]',
      dereference: 'operator->',
      iterate: ['begin', 'operator*'],
    },
    builtins: { sequence: POINTER },
  },
};
