/** The languages that Sextant links, and how a file is matched to one. */
import { baseNameOf } from '../workspace/paths.js';
import { c } from './c/index.js';
import { csharp } from './csharp/index.js';
import { go } from './go/index.js';
import { java } from './java/index.js';
import { kotlin } from './kotlin/index.js';
import type { Language } from './language.js';
import { php } from './php/index.js';
import { python } from './python/index.js';
import { ruby } from './ruby/index.js';
import { rust } from './rust/index.js';
import { typescript } from './typescript/index.js';

export const LANGUAGES: readonly Language[] = [typescript, python, go, java, kotlin, php, rust, c, ruby, csharp];

export interface Dialect {
  readonly language: Language;
  readonly dialect: string;
}

function tableOf(entriesOf: (language: Language) => Readonly<Record<string, string>>): ReadonlyMap<string, Dialect> {
  return new Map(
    LANGUAGES.flatMap((language) =>
      Object.entries(entriesOf(language)).map(([key, dialect]) => [key, { language, dialect }]),
    ),
  );
}

const BY_EXTENSION = tableOf((language) => language.extensions);
const BY_FILE_NAME = tableOf((language) => language.fileNames ?? {});
const BY_INTERPRETER = tableOf((language) => language.interpreters);

export function languageNamed(name: string): Language {
  const language = LANGUAGES.find((each) => each.name === name);
  if (!language) throw new Error(`No language is called ${name}.`);
  return language;
}

/** `readInterpreter` is asked only for a file without an extension. */
export function dialectOf(path: string, readInterpreter: () => string | undefined): Dialect | undefined {
  const name = baseNameOf(path).toLowerCase();
  if (BY_FILE_NAME.has(name)) return BY_FILE_NAME.get(name);
  let dot = name.indexOf('.', 1);
  if (dot < 0)
    return name.startsWith('.') ? undefined : BY_INTERPRETER.get(readInterpreter()?.replace(/[\d.]+$/, '') ?? '');
  for (; dot >= 0; dot = name.indexOf('.', dot + 1)) {
    const found = BY_EXTENSION.get(name.slice(dot));
    const implicitName = found?.language.implicitNames?.[found.dialect]?.(path);
    if (found) return implicitName === undefined ? found : { ...found, dialect: `${found.dialect} ${implicitName}` };
  }
  return undefined;
}

/** What users call the language of a file. */
export function displayNameOf({ language, dialect }: Dialect): string {
  return language.dialectNames?.[dialect.replace(/ .*/, '')] ?? language.name;
}

const UNREAD_FAMILIES = new Map(
  LANGUAGES.flatMap(({ name, unreadExtensions }) => unreadExtensions.map((extension) => [extension, name])),
);

export function countUnreadKinds(paths: Iterable<string>): { extension: string; count: number; family: string }[] {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const extension = path.slice(path.lastIndexOf('.'));
    if (UNREAD_FAMILIES.has(extension)) counts.set(extension, (counts.get(extension) ?? 0) + 1);
  }
  return [...UNREAD_FAMILIES].flatMap(([extension, family]) =>
    counts.has(extension) ? { extension, count: counts.get(extension) ?? 0, family } : [],
  );
}
