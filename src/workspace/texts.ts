/** Where the text of a workspace's files comes from: the disk, or the disk with some files as they were or will be. */
import { decodeText } from './decoding.js';
import {
  interpreterIn,
  interpreterOf,
  readSource,
  readText,
  sourceOf,
  type SkipReason,
  type SourceText,
} from './source-text.js';

export interface Texts {
  /** Holds the installed dependencies, whichever text the workspace's own files have. */
  readonly root: string;
  /** Whether the rest of the machine is another's, so that no manifest or import may lead a reader there. */
  readonly isConfined: boolean;
  source(path: string, maxBytes: number): SourceText | { skipped: SkipReason };
  /** That of a manifest. */
  text(path: string): string | undefined;
  interpreter(path: string): string | undefined;
}

/** A file's bytes, `'unread'` for one too large to be source, or undefined for one that is not there. */
export type Content = Uint8Array | 'unread' | undefined;

export function textsOnDisk(root: string, isConfined = false): Texts {
  return {
    root,
    isConfined,
    source: (path, maxBytes) => readSource(root, path, maxBytes),
    text: (path) => readText(root, path),
    interpreter: (path) => interpreterOf(root, path),
  };
}

export function textsWith(base: Texts, contents: ReadonlyMap<string, Content>): Texts {
  const textOf = (content: Content): string | undefined =>
    content instanceof Uint8Array ? decodeText(content) : undefined;
  return {
    root: base.root,
    isConfined: base.isConfined,
    source(path, maxBytes) {
      if (!contents.has(path)) return base.source(path, maxBytes);
      const content = contents.get(path);
      if (content === undefined) return { skipped: 'unreadable' };
      return sourceOf(path, () =>
        content === 'unread' || content.length > maxBytes
          ? { skipped: 'oversized' }
          : (textOf(content) ?? { skipped: 'binary' }),
      );
    },
    text: (path) => (contents.has(path) ? textOf(contents.get(path)) : base.text(path)),
    interpreter: (path) =>
      contents.has(path) ? interpreterIn(textOf(contents.get(path)) ?? '') : base.interpreter(path),
  };
}
