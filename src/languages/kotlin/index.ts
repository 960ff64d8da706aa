import { java } from '../java/index.js';
import { ROOT_NAMESPACE } from '../java/names.js';
import type { Language } from '../language.js';
import { OVERLOADS } from './conversions.js';
import { fileClassOf } from './names.js';
import { PRELUDE } from './prelude.js';
import { STANDARD_NAMES } from './standard-names.js';

const STANDARD_PACKAGE = new RegExp(String.raw`^${ROOT_NAMESPACE}\.(?:java\.(?:lang|util|io)|kotlin)(?:\.|$)`);

export const kotlin: Language = {
  name: 'kotlin',
  extensions: { '.kt': 'kotlin', '.kts': 'kotlin-script' },
  interpreters: { kotlin: 'kotlin-script' },
  unreadExtensions: [],
  dialectNames: { 'kotlin-script': 'kotlin' },
  implicitNames: { kotlin: fileClassOf },
  prelude: PRELUDE,
  isTestFile: java.isTestFile,
  rules: {
    ...java.rules,
    preludePath: '/prelude.kt',
    preludeNameOf: (namespace, name) => (STANDARD_PACKAGE.test(namespace) ? name : ''),
    builtinNames: STANDARD_NAMES,
    overloads: OVERLOADS,
    builtins: { ...java.rules.builtins, function: 'KFunction' },
  },
};
