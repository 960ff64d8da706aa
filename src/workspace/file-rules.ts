import type { WorkspaceConfig } from './config.js';
import { compileGlobs } from './globs.js';

export interface FileLabels {
  readonly generated: boolean;
  readonly vendored: boolean;
}

export interface FileRules {
  isIndexed(path: string): boolean;
  /** By path alone. A file's header can also mark it as generated: see `SourceText`. */
  labelsOf(path: string): FileLabels;
}

const VENDORED_FOLDER =
  /(?:^|\/)(?:_?vendor|vendored|third[_-]?party|node_modules|bower_components|site-packages|\.yarn)\//;
// `build`, `out`, `gen` and `target` are missing on purpose: they often hold real source.
const GENERATED_FOLDER = /(?:^|\/)(?:dist|__generated__)\//;
const GENERATED_NAME =
  /(?:\.pb(?:\.gw)?\.go|_pb2(?:_grpc)?\.pyi?|_pb\.(?:js|ts|d\.ts)|\.(?:generated|gen)\.[\w.]+|_generated\.go)$/;

export function createFileRules(config: WorkspaceConfig): FileRules {
  const included = compileGlobs(config.include);
  const excluded = compileGlobs(config.exclude);
  const generated = compileGlobs(config.generated);
  const vendored = compileGlobs(config.vendored);
  const includesTheRest = config.include.every((pattern) => pattern.startsWith('!'));
  return {
    isIndexed: (path) => (included(path) ?? includesTheRest) && !excluded(path),
    labelsOf: (path) => ({
      generated: generated(path) ?? (GENERATED_FOLDER.test(path) || GENERATED_NAME.test(path)),
      vendored: vendored(path) ?? VENDORED_FOLDER.test(path),
    }),
  };
}
