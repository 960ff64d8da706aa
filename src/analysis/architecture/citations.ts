/** The comments of code and configuration that cite a record. */
import type { IndexedFile } from '../../graph/file-set.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { DigestKind } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { readSource } from '../../workspace/source-text.js';
import { literalsIn } from '../checklist/literals.js';
import { lineFinder } from '../documents/drafts.js';
import type { Reference } from './model.js';
import { LABEL } from './reading/relations.js';

export interface Citation extends Reference {
  readonly path: string;
  readonly line: number;
  /** The line after the run of comments that holds it. Undefined where it follows code on its line. */
  readonly nextLine?: number | undefined;
}

const HINT = /\b(?:ADR|RFC|STD)|(?:adrs?|decisions|records|standards|rfcs|architecture)\//i;
const FILE =
  /(?<![\w:./-])[\w:./-]{0,300}\/[\w.-]{1,200}\.(?:mdx?|rst|adoc)\b|\badr[-_]?\d[\w-]{0,200}\.(?:md|rst|adoc)\b/gi;
const UNLINKED =
  /\.(?:tf|hcl|ya?ml|toml|sh|bash|sql|proto|graphql|s?css|swift|scala|exs?|dart|lua|nix|gradle|ini|conf)$|(?:^|\/)(?:Dockerfile|Makefile)[^/]*$/;
const ANY_COMMENT = /(?<!\S)(?:#|\/\/|--\s|\/\*).*/g;

function isRead(path: string, file: IndexedFile | undefined): boolean {
  return file ? !file.info.isGenerated && !file.info.isVendored : UNLINKED.test(path) && !/lock\.\w+$/.test(path);
}

function citationsIn(text: string, path: string, file: IndexedFile | undefined): Citation[] {
  if (!HINT.test(text)) return [];
  const comments = file
    ? literalsIn(text, file.info.family).filter(({ kind }) => kind === 'comment')
    : Array.from(text.matchAll(ANY_COMMENT), ({ 0: { length }, index }) => ({ start: index, end: index + length }));
  const lineAt = lineFinder(text);
  return comments.flatMap(({ start, end }, position) => {
    const comment = text.slice(start, end);
    if (!HINT.test(comment)) return [];
    let last = end;
    for (
      let next = comments[++position];
      next && /^[ \t]*\n[ \t]*$/.test(text.slice(last, next.start));
      next = comments[++position]
    )
      last = next.end;
    const isAlone = text.slice(text.lastIndexOf('\n', start) + 1, start).trim() === '';
    const placeOf = (index: number): Citation => ({
      path,
      line: lineAt(start + index),
      nextLine: isAlone ? lineAt(last) + 1 : undefined,
    });
    const blank = ({ length }: string): string => ' '.repeat(length);
    const labels = comment
      .replace(FILE, blank)
      .replace(/\bhttps?:\S+/g, blank)
      .matchAll(LABEL);
    return [
      ...Array.from(comment.matchAll(FILE), ({ 0: target, index }) => ({ ...placeOf(index), target })),
      ...Array.from(labels, ({ 0: label, index }) => ({ ...placeOf(index), label })),
    ];
  });
}

const CITATIONS: DigestKind = {
  name: 'citations',
  applies: isRead,
  compute(text, path, file) {
    const found = citationsIn(text, path, file);
    return new TextEncoder().encode(found.length > 0 ? JSON.stringify(found) : '');
  },
};

/** The first call in a worktree reads every file. */
export async function allCitations(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<Citation[]> {
  const digests = await project.digests(CITATIONS, snapshot, report);
  const rules = createFileRules(project.view().config);
  return [...digests.values()].flatMap(({ path, bytes }) =>
    bytes.length === 0 || rules.labelsOf(path).vendored
      ? []
      : (JSON.parse(new TextDecoder().decode(bytes)) as Citation[]),
  );
}

/** It reads only these files, and those in the graph as the snapshot has them. */
export function citationsAt(project: Project, snapshot: Snapshot, paths: Iterable<string>): Citation[] {
  const { config } = project.view();
  const rules = createFileRules(config);
  return [...paths].flatMap((path) => {
    const file = snapshot.files.get(path);
    if (!isRead(path, file) || !rules.isIndexed(path)) return [];
    const source = file
      ? { text: snapshot.linesOf(path).join('\n') }
      : readSource(project.root, path, config.maxFileBytes);
    return 'text' in source ? citationsIn(source.text, path, file) : [];
  });
}
