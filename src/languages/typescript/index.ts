import type { Language } from '../language.js';
import { depthFirst } from '../common/ancestor-orders.js';
import { LIBRARY_PRELUDE } from './components/libraries.js';
import { componentNameOf } from './components/names.js';
import { createDependencyResolver } from './dependencies/resolver.js';
import { GLOBAL_NAMES } from './globals.js';
import { createResolver } from './modules/resolver.js';
import { PRELUDE } from './prelude.js';

/** TypeScript, JavaScript and the components of Vue and Svelte import each other freely, so they are one language. */
export const typescript: Language = {
  name: 'typescript',
  extensions: {
    '.ts': 'ts',
    '.mts': 'ts',
    '.cts': 'ts',
    '.tsx': 'tsx',
    '.d.ts': 'dts',
    '.d.mts': 'dts',
    '.d.cts': 'dts',
    '.js': 'js',
    '.mjs': 'js',
    '.cjs': 'js',
    '.jsx': 'js',
    '.vue': 'vue',
    '.svelte': 'svelte',
  },
  interpreters: { node: 'js', nodejs: 'js', zx: 'js', bun: 'ts', deno: 'ts', tsx: 'ts', 'ts-node': 'ts' },
  unreadExtensions: ['.astro', '.mdx'],
  dialectNames: { js: 'javascript', vue: 'vue', svelte: 'svelte' },
  implicitNames: { vue: componentNameOf, svelte: componentNameOf },
  prelude: PRELUDE + LIBRARY_PRELUDE,
  isTestFile: (path) =>
    /(?:^|\/)(?:__tests__|__mocks__|tests?|spec|e2e|cypress)\/|[._-](?:test|spec|cy)(?:-d)?\.\w+$/.test(path),
  rules: {
    createResolver,
    createDependencyResolver,
    preludePath: '/prelude.d.ts',
    builtinNames: GLOBAL_NAMES,
    isWildcardExport: (name) => name !== 'default',
    defaultExportName: 'default',
    ancestorOrder: depthFirst,
    mergesDeclarations: true,
    separatesStaticMembers: true,
    hasDetachedMethods: false,
    callingType: 'constructs',
    assignmentNarrows: 'unions',
    infersThroughParameters: false,
    infersThroughBounds: false,
    dependenciesReturnOwnTypes: true,
    protocol: {
      initializer: 'constructor',
      iterate: ['[iterator]', '@step'],
      iterateAsync: ['[asyncIterator]', '@step'],
    },
    builtins: {
      sequence: 'Array',
      object: 'Object',
      function: 'Function',
      promise: 'Promise',
      awaitable: 'PromiseLike',
      generator: 'Generator',
      asyncGenerator: 'AsyncGenerator',
    },
  },
};
