/** What the readers of manifests share. */
import { hashText } from '../../../facts/hash.js';
import { baseNameOf, childOf, folderOf } from '../../../workspace/paths.js';
import { escapedForPattern } from '../../../workspace/strings/escapes.js';
import { MENTION_SIZE, WORD, type FileUses } from '../code/file-uses.js';
import type { Confidence } from '../model.js';
import { hasWord, type Survey } from '../survey.js';

export interface Manifest {
  readonly path: string;
  readonly text: string;
  readonly survey: Survey;
}

export interface UnusedDependency {
  readonly name: string;
  readonly line: number;
  readonly confidence: Confidence;
  readonly evidence: string;
}

export interface Ecosystem {
  readonly manifest: RegExp;
  /** Throws for a manifest that cannot be parsed. */
  unusedOf(manifest: Manifest): UnusedDependency[];
}

export function isBelow(manifest: string, path: string): boolean {
  return path.startsWith(childOf(folderOf(manifest), ''));
}

/** What the files of a family import, as it is written. */
export function specifiersOf(sources: readonly FileUses[], family: string): Set<string> {
  return new Set(
    sources.flatMap(({ file }) =>
      file.info.family === family ? file.symbols.moduleOutline.imports.map(({ specifier }) => specifier) : [],
    ),
  );
}

export function sourcesBelow({ survey, path }: Manifest): FileUses[] {
  return survey.sources.filter(({ file }) => isBelow(path, file.info.path));
}

/** Matches a package's name where it is not part of a longer one. */
export function namePattern(name: string, before = '(?<![\\w@-])', after = '(?![\\w-])'): RegExp {
  return new RegExp(before + escapedForPattern(name) + after);
}

/** The first line that matches, at or after the first that matches `section`. */
export function lineOf(text: string, pattern: RegExp, section = /^/): number {
  const lines = text.split('\n');
  const start = lines.findIndex((line) => section.test(line));
  return Math.max(1, lines.findIndex((line, at) => at >= start && pattern.test(line)) + 1);
}

/** Whether a script, a template or a configuration file names it. Manifests only declare it. */
export function isConfigured({ survey, path }: Manifest, name: string, manifests: RegExp): boolean {
  const [words, pattern] = [name.match(WORD) ?? [], namePattern(name)];
  // A workflow or a Makefile at the top runs the tools of the packages below it.
  const isInReach = (other: string): boolean => isBelow(path, other) || isBelow(other, path) || other.startsWith('.');
  return survey.others.some(
    (other) =>
      isInReach(other.path) &&
      !manifests.test(other.path) &&
      !baseNameOf(other.path).endsWith('ignore') &&
      words.every((word) => hasWord(other, word)) &&
      pattern.test(survey.host.readText(other.path) ?? ''),
  );
}

const wordSets = new WeakMap<FileUses, Set<number>>();

function wordsOf(uses: FileUses): Set<number> {
  let words = wordSets.get(uses);
  if (words) return words;
  wordSets.set(uses, (words = new Set()));
  for (const mentions of uses.mentions.values())
    for (let at = 0; at < mentions.length; at += MENTION_SIZE) words.add(mentions[at] ?? 0);
  return words;
}

/** Whether source below the manifest has the name in the given form. Only files with all its words are read. */
export function isInSource(manifest: Manifest, name: string, pattern: RegExp): boolean {
  const words = (name.match(WORD) ?? []).map((word) => hashText(word));
  return sourcesBelow(manifest).some(
    (uses) =>
      words.every((word) => wordsOf(uses).has(word)) &&
      manifest.survey.snapshot.linesOf(uses.file.info.path).some((line) => pattern.test(line)),
  );
}
