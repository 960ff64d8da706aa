/** The contents of files on the two sides of a change. */
import type { Project } from '../../indexer/derived/project.js';
import { decodeText } from '../../workspace/decoding.js';
import { readText } from '../../workspace/source-text.js';
import type { Content } from '../../workspace/texts.js';
import type { Lines } from './file-changes.js';
import type { Change } from './model.js';

// Room for a lock file, which is too large to be source and still says how imports resolve.
const MIN_READ_BYTES = 8 * 1024 * 1024;

export function readLimitOf(project: Project): number {
  return Math.max(project.view().config.maxFileBytes, MIN_READ_BYTES);
}

export function linesIn(content: Content): Lines {
  if (content === undefined) return undefined;
  const text = content === 'unread' ? undefined : decodeText(content);
  if (text === undefined) return 'opaque';
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** Of any file, source or not. Undefined for one that the side lacks, or that is not text. */
export function textOn(project: Project, change: Change, side: 'before' | 'after', path: string): string | undefined {
  const apart = change.apartFromTree?.[side];
  if (!apart?.has(path)) return readText(project.root, path);
  const content = apart.get(path);
  return content instanceof Uint8Array ? decodeText(content) : undefined;
}

export function pathsOn(project: Project, change: Change, side: 'before' | 'after'): string[] {
  const apart = change.apartFromTree?.[side] ?? new Map<string, Content>();
  return [
    ...[...project.view().entries.keys()].filter((path) => !apart.has(path)),
    ...[...apart].flatMap(([path, content]) => (content === undefined ? [] : path)),
  ];
}

/** Text is the same however it was saved. What was not read is taken to differ. */
export function isSameContent(one: Content, other: Content): boolean {
  if (typeof one !== 'object' || typeof other !== 'object') return one === undefined && other === undefined;
  if (Buffer.compare(one, other) === 0) return true;
  const text = decodeText(one);
  return text !== undefined && text === decodeText(other);
}
