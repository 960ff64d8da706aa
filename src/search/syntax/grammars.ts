/** The grammars that ast-grep can be given, the files that each reads, and the names that people use for them. */
import { extname } from 'node:path';
import { dialectOf, displayNameOf } from '../../languages/index.js';
import { InputError } from '../../workspace/input-error.js';
import { nearestName } from '../../workspace/nearest-name.js';

export interface GrammarTraits {
  /** Its name in `@ast-grep/napi`, for one that is compiled into that. */
  readonly builtIn?: string;
  readonly aliases?: readonly string[];
  /** Only for a language that Sextant does not link. */
  readonly extensions?: readonly string[];
  /** Whether `$A` is a name in it. Otherwise a pattern is parsed with another letter in place of the `$`. */
  readonly allowsDollar?: boolean;
  /** Markup, styles and data, where a pattern that was meant for code would match by accident. */
  readonly isData?: boolean;
}

const TABLE = {
  typescript: { builtIn: 'TypeScript', aliases: ['ts', 'mts', 'cts'], allowsDollar: true },
  tsx: { builtIn: 'Tsx', allowsDollar: true },
  javascript: { builtIn: 'JavaScript', aliases: ['js', 'jsx', 'mjs', 'cjs'], allowsDollar: true },
  python: { aliases: ['py'] },
  go: { aliases: ['golang'] },
  java: { allowsDollar: true },
  rust: { aliases: ['rs'] },
  c: {},
  php: { allowsDollar: true },
  cpp: { aliases: ['c++', 'cc', 'cxx'] },
  csharp: { aliases: ['c#', 'cs', 'c_sharp'] },
  kotlin: { aliases: ['kt'] },
  ruby: { aliases: ['rb'] },
  css: { builtIn: 'Css', extensions: ['.css'], isData: true },
  html: { builtIn: 'Html', extensions: ['.html', '.htm'], isData: true },
} satisfies Record<string, GrammarTraits>;

export type Grammar = keyof typeof TABLE;
export const TRAITS: Readonly<Record<Grammar, GrammarTraits>> = TABLE;
export const GRAMMARS = Object.keys(TABLE) as Grammar[];

/** Their scripts are searched, in whichever of these each is written. */
export const COMPONENT_LANGUAGES: readonly string[] = ['vue', 'svelte'];
export const SCRIPT_GRAMMARS: readonly Grammar[] = ['typescript', 'tsx', 'javascript'];

/** The grammars that a language's name covers, the usual one first. */
export function grammarsNamed(written: string): readonly Grammar[] {
  const name = written.trim().toLowerCase().replace(/^\./, '');
  if (COMPONENT_LANGUAGES.includes(name)) return SCRIPT_GRAMMARS;
  const grammar = GRAMMARS.find((each) => each === name || TRAITS[each].aliases?.includes(name));
  if (grammar) return grammar === 'typescript' ? ['typescript', 'tsx'] : [grammar];
  const names = [...GRAMMARS, ...COMPONENT_LANGUAGES];
  const nearest = nearestName(name.slice(0, 40), names);
  const remedy = nearest ? `did you mean "${nearest}"?` : `use one of ${names.join(', ')}.`;
  throw new InputError('invalid_argument', `There is no grammar for "${written.slice(0, 40)}"; ${remedy}`);
}

/** The grammars that may read a file. A C header and a component have several, and other text has none. */
export function grammarsOfFile(path: string, readInterpreter: () => string | undefined): readonly Grammar[] {
  const dialect = dialectOf(path, readInterpreter);
  if (!dialect) return GRAMMARS.filter((each) => TRAITS[each].extensions?.includes(extname(path).toLowerCase()));
  if (dialect.dialect === 'header') return ['c', 'cpp'];
  const name = dialect.dialect === 'tsx' ? 'tsx' : displayNameOf(dialect);
  return COMPONENT_LANGUAGES.includes(name) ? SCRIPT_GRAMMARS : GRAMMARS.filter((each) => each === name);
}
