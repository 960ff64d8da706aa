import type { ModuleHost, ModuleResolver } from '../../facts/modules.js';
import type { Language } from '../language.js';
import { shallowestFirst } from '../common/ancestor-orders.js';
import { createDependencyResolver } from './dependencies/resolver.js';
import { createResolver } from './modules/resolver.js';
import { guessPackageName, isExported } from './package-names.js';
import { BUILTIN_NAMES, DESCRIBED_PACKAGES, PRELUDE } from './prelude.js';

function createResolverWithPrelude(host: ModuleHost): ModuleResolver {
  const resolver = createResolver(host);
  return {
    ...resolver,
    resolve(specifier, importer, style) {
      const module = resolver.resolve(specifier, importer, style);
      // The compiler provides `unsafe`, whatever the source of that package says.
      const isDescribed = specifier === 'unsafe' || (module === 'external' && DESCRIBED_PACKAGES.has(specifier));
      return isDescribed ? 'standard' : module;
    },
  };
}

export const go: Language = {
  name: 'go',
  extensions: { '.go': 'go' },
  interpreters: {},
  unreadExtensions: ['.templ'],
  prelude: PRELUDE,
  isTestFile: (path) => /_test\.go$|(?:^|\/)testdata\//.test(path),
  rules: {
    createResolver: createResolverWithPrelude,
    createDependencyResolver,
    preludePath: '/prelude.go',
    preludeNameOf: (specifier, name) => `${guessPackageName(specifier)}_${name}`,
    builtinNames: BUILTIN_NAMES,
    isWildcardExport: isExported,
    guessPackageName,
    ancestorOrder: shallowestFirst,
    mergesDeclarations: false,
    separatesStaticMembers: false,
    hasDetachedMethods: true,
    callingType: 'converts',
    assignmentNarrows: 'unions',
    infersThroughParameters: false,
    infersThroughBounds: true,
    dependenciesReturnOwnTypes: false,
    protocol: { index: '__index', iterate: ['__range', '__next'] },
    builtins: { sequence: '__slice' },
  },
};
