import type { FileSelection, WorkspaceConfig } from './config.js';
import { compileDecider, compileGlobs } from './globs.js';

export interface FileLabels {
  readonly generated: boolean;
  readonly vendored: boolean;
}

export interface Exclusion {
  readonly setting: 'include' | 'exclude';
  /** Undefined for a path that no pattern of `include` selects. */
  readonly pattern: string | undefined;
  /** Set when a team server's settings exclude it, and not the repository's own file. */
  readonly isOfServer?: true;
}

export interface FileRules {
  isIndexed(path: string): boolean;
  /** Undefined for a path that is indexed. */
  exclusionOf(path: string): Exclusion | undefined;
  /** By path alone. A file's header can also mark it as generated: see `SourceText`. */
  labelsOf(path: string): FileLabels;
}

const VENDORED_FOLDER =
  /(?:^|\/)(?:_?vendor|vendored|third[_-]?party|node_modules|bower_components|site-packages|\.yarn)\//;
// `build`, `out`, `gen` and `target` are missing on purpose: they often hold real source.
const GENERATED_FOLDER = /(?:^|\/)(?:dist|__generated__)\//;
const GENERATED_NAME =
  /(?:\.pb(?:\.gw)?\.go|_pb2(?:_grpc)?\.pyi?|_pb\.(?:js|ts|d\.ts)|\.(?:generated|gen)\.[\w.]+|_generated\.go|\.(?:g|g\.i|[dD]esigner)\.cs|\.pb\.(?:cc|h))$/;

function compileSelection({ include, exclude }: FileSelection): FileRules['exclusionOf'] {
  const [included, excluded] = [compileDecider(include), compileDecider(exclude)];
  const includesTheRest = include.every((pattern) => pattern.startsWith('!'));
  return (path) => {
    const [including, excluding] = [included(path), excluded(path)];
    if (excluding?.startsWith('!') === false) return { setting: 'exclude', pattern: excluding };
    return (including?.startsWith('!') ?? !includesTheRest) ? { setting: 'include', pattern: including } : undefined;
  };
}

export function createFileRules(config: WorkspaceConfig): FileRules {
  const [byFile, byServer] = [compileSelection(config), config.narrowedTo && compileSelection(config.narrowedTo)];
  const generated = compileGlobs(config.generated);
  const vendored = compileGlobs(config.vendored);
  const exclusionOf = (path: string): Exclusion | undefined => {
    const narrowed = byServer?.(path);
    return narrowed ? { ...narrowed, isOfServer: true } : byFile(path);
  };
  return {
    isIndexed: (path) => exclusionOf(path) === undefined,
    exclusionOf,
    labelsOf: (path) => ({
      generated: generated(path) ?? (GENERATED_FOLDER.test(path) || GENERATED_NAME.test(path)),
      vendored: vendored(path) ?? VENDORED_FOLDER.test(path),
    }),
  };
}
