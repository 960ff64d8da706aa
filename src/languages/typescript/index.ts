import type { Language } from '../language.js';
import { depthFirst } from '../common/ancestor-orders.js';
import { createDependencyResolver } from './dependencies/resolver.js';
import { GLOBAL_NAMES } from './globals.js';
import { createResolver } from './modules/resolver.js';
import { PRELUDE } from './prelude.js';

/** TypeScript and JavaScript import each other freely, so they are one language with four dialects. */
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
  },
  interpreters: { node: 'js', nodejs: 'js', zx: 'js', bun: 'ts', deno: 'ts', tsx: 'ts', 'ts-node': 'ts' },
  unreadExtensions: ['.astro', '.mdx', '.svelte', '.vue'],
  dialectNames: { js: 'javascript' },
  loadExtractor: async () => (await import('./extract/extract.js')).extract,
  prelude: PRELUDE,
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
