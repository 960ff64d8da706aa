/** The habits that only a file's text shows, as a digest that is kept with the index. */
import type { FileInfo } from '../../graph/model.js';
import type { DigestKind } from '../../indexer/derived/digests.js';
import { baseNameOf } from '../../workspace/paths.js';
import { roleOf } from '../structure/roles.js';
import type { Habit, Options, Style, View } from './habit.js';
import { STYLES } from './styles/index.js';

/** The habit's key, the option's name, how often it was seen, and the first line. */
export type TextSign = readonly [habit: string, what: string, count: number, line: number];

const STYLE_OF_MANIFEST = new Map(
  Object.values(STYLES).flatMap((style) => style?.manifests.map((name) => [name, style] as const) ?? []),
);

export function isMeasured(file: FileInfo): boolean {
  const role = roleOf(file);
  return role === 'source' || role === 'test';
}

/** The options that a manifest declares are kept apart from those that its own text shows. */
export function declaredKeyOf(position: number): string {
  return `declared ${position}`;
}

export function nameOfOption(name: string, match: RegExpMatchArray): string {
  return name.replace('$1', () => match[1] ?? '');
}

/** Leaves every line where it was. */
export function viewOf(text: string, { comment, literal }: Style, view: View): string {
  if (view === 'text') return text;
  const breaksOf = (part: string): string => (part.includes('\n') ? part.replace(/[^\n]+/g, '') : '');
  return text.replace(new RegExp(`(${comment.source})|${literal.source}`, 'g'), (part, isComment?: string) => {
    if (isComment) return breaksOf(part);
    return view === 'strings' ? part : `""${breaksOf(part)}`;
  });
}

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function signsIn(text: string, habit: string, options: Options): TextSign[] {
  const found = new Map<string, [string, string, number, number]>();
  for (const [name, pattern] of Object.entries(options)) {
    for (const match of text.matchAll(new RegExp(pattern, 'gm'))) {
      const what = nameOfOption(name, match);
      const known = found.get(what);
      if (known) known[2]++;
      else found.set(what, [habit, what, 1, lineAt(text, match.index + Math.max(match[0].search(/\S/), 0))]);
    }
  }
  return [...found.values()];
}

function signsOfSource(text: string, style: Style, among: Habit['among']): TextSign[] {
  const views: Partial<Record<View, string>> = {};
  return style.habits.flatMap(({ text: options, view = 'code', ...habit }, position) =>
    options && habit.among === among
      ? signsIn((views[view] ??= viewOf(text, style, view)), `${position}`, options)
      : [],
  );
}

export const TEXT_SIGNS: DigestKind = {
  name: 'house-style',
  applies: (path, file) =>
    STYLE_OF_MANIFEST.has(baseNameOf(path)) ||
    (file !== undefined && file.info.family in STYLES && isMeasured(file.info)),
  compute(text, path, file) {
    const style = file && STYLES[file.info.family];
    const signs = style ? signsOfSource(text, style, file.info.isTest ? 'tests' : 'source') : [];
    for (const [position, { declared }] of STYLE_OF_MANIFEST.get(baseNameOf(path))?.habits.entries() ?? [])
      if (declared) signs.push(...signsIn(text, declaredKeyOf(position), declared));
    return new TextEncoder().encode(JSON.stringify(signs));
  },
};

export function decodeSigns(bytes: Uint8Array | undefined): readonly TextSign[] {
  return bytes?.length ? (JSON.parse(new TextDecoder().decode(bytes)) as TextSign[]) : [];
}
