import type { Language } from '../language.js';
import { c3Linearization } from '../common/ancestor-orders.js';
import { createDependencyResolver } from './dependencies/resolver.js';
import { createResolver } from './modules/resolver.js';
import { BUILTIN_NAMES, PRELUDE } from './prelude.js';

const TEST_PATH = /(?:^|\/)(?:tests\/|test_[^/]*$|(?:conftest|tests)\.py$)|^test\/|_test\.py$/;
// A package's own `test` folder may be a library for its users' tests, as Django's is, so its files go by their names.
const TEST_IN_PACKAGE = /\/test\/(?:.*\/)?test(?!(?:cases?|ing)\.py$)[^/]*\.py$/;

export const python: Language = {
  name: 'python',
  extensions: { '.py': 'py', '.pyi': 'py', '.pyw': 'py' },
  interpreters: { python: 'py', pypy: 'py', uv: 'py' },
  unreadExtensions: ['.ipynb', '.pyx'],
  prelude: PRELUDE,
  isTestFile: (path) => TEST_PATH.test(path) || TEST_IN_PACKAGE.test(path),
  rules: {
    createResolver,
    createDependencyResolver,
    preludePath: '/prelude.pyi',
    builtinNames: BUILTIN_NAMES,
    isWildcardExport: (name) => !name.startsWith('_'),
    ancestorOrder: c3Linearization,
    mergesDeclarations: false,
    separatesStaticMembers: false,
    hasDetachedMethods: false,
    callingType: 'constructs',
    assignmentNarrows: 'always',
    infersThroughParameters: true,
    infersThroughBounds: false,
    dependenciesReturnOwnTypes: true,
    protocol: {
      initializer: '__init__',
      call: '__call__',
      index: '__getitem__',
      descriptor: '__get__',
      iterate: ['__iter__', '__next__'],
      iterateAsync: ['__aiter__', '__anext__'],
    },
    builtins: {
      sequence: 'tuple',
      object: '__object',
      promise: 'Awaitable',
      awaitable: 'Awaitable',
      generator: 'Generator',
      asyncGenerator: 'AsyncGenerator',
    },
  },
};
