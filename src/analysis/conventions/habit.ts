/** The form in which a language says what can be measured of its style. A language's table is data and nothing else. */

/** In the order in which they help someone who is about to write code. */
export const TOPICS = [
  'tests',
  'assertions',
  'errors',
  'logging',
  'modules',
  'libraries',
  'test style',
  'annotations',
  'naming',
] as const;

export type Topic = (typeof TOPICS)[number];

/** What a pattern sees: the code alone, the code with its strings, or the whole text. */
export type View = 'code' | 'strings' | 'text';

/** Ways of doing one thing, each under its name. In a name, `$1` stands for what the pattern captured. */
export type Options = Readonly<Record<string, RegExp>>;

export interface Habit {
  readonly topic: Topic;
  /** The words before the options. */
  readonly lead?: string;
  /** `tests` are files that declare tests. `source` is what is neither a test nor a sample. */
  readonly among: 'tests' | 'source';
  /** What the counts are of. With `files`, a file counts once for each option. */
  readonly unit: string;
  /** Set when the options exclude each other, so that only a clear winner is worth saying. */
  readonly isChoice?: boolean;
  /** The count below which an option may be an accident, where that is not the usual. */
  readonly least?: number;
  /** Matched against the specifiers of imported dependencies. */
  readonly imports?: Options;
  /** Matched against the specifiers of imports of the repository's own files. */
  readonly ownImports?: Options;
  /** Matched against the text, line anchors on. */
  readonly text?: Options;
  readonly view?: View;
  /** Matched against the file's name. The first that fits counts. */
  readonly fileNames?: Options;
  /** Matched against the names of functions and methods. The first that fits counts. */
  readonly functionNames?: Options;
  /** Matched against the nearest manifest, for a file that shows none of the other options. */
  readonly declared?: Options;
}

export interface Style {
  /** Neither may capture. They are tried together from left to right, so that each hides the other. */
  readonly comment: RegExp;
  readonly literal: RegExp;
  /** The functions of a test file that are tests, where only their name says so. */
  readonly testName?: RegExp;
  /** The names of the files that `declared` is matched against. */
  readonly manifests: readonly string[];
  readonly habits: readonly Habit[];
}

/** Options for dependencies that are known by their specifier. Each also matches what lies below it. */
export function packages(...names: readonly string[]): Options {
  const escaped = (name: string): string => name.replaceAll('.', String.raw`\.`);
  return Object.fromEntries(names.map((name) => [name, new RegExp(`^(?:node:)?${escaped(name)}(?:$|[/.])`)]));
}

/** The three kinds of library that shape a program. One importer is enough to show which was chosen. */
export function libraries(kinds: Readonly<Record<'HTTP' | 'CLI' | 'database', Options>>): Habit[] {
  return Object.entries(kinds).map(([lead, imports]) => ({
    topic: 'libraries',
    lead,
    among: 'source',
    unit: 'files',
    least: 1,
    imports,
  }));
}

export const SLASH_COMMENT = /\/\/.*|\/\*[^]*?\*\//;
export const QUOTED = /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'/;
/** A parameter list, with two further levels of brackets. */
export const PARAMETERS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;

// A name of one word fits every case, so it is no evidence.
export const FUNCTION_NAMING: Habit = {
  topic: 'naming',
  lead: 'functions in',
  among: 'source',
  unit: 'names',
  isChoice: true,
  functionNames: { snake_case: /^_*[a-z\d]+(?:_[a-z\d]+)+$/, camelCase: /^[_#]*[a-z][a-z\d]*[A-Z][A-Za-z\d]*$/ },
};

export const FILE_NAMING: Habit = {
  topic: 'naming',
  lead: 'files in',
  among: 'source',
  unit: 'files',
  isChoice: true,
  fileNames: {
    'kebab-case': /^[a-z\d]+(?:-[a-z\d]+)+\./,
    snake_case: /^_?[a-z\d]+(?:_[a-z\d]+)+\./,
    camelCase: /^[a-z][a-z\d]*[A-Z][A-Za-z\d]*\./,
    PascalCase: /^[A-Z][A-Za-z\d]*\./,
  },
};

/** JVM libraries under their own names, each with its packages. `around` makes a pattern of those. */
export function byPackages(
  packagesByName: Readonly<Record<string, string>>,
  around: (packages: string) => string,
): Options {
  return Object.fromEntries(
    Object.entries(packagesByName).map(([name, packages]) => [
      name,
      new RegExp(around(packages.replaceAll('.', String.raw`\.`))),
    ]),
  );
}
