/** Changes to how a compiler reads the project. They can break any file, and the graph cannot say which. */
import { baseNameOf } from '../../workspace/paths.js';
import type { ChangedText } from './baseline.js';
import type { CheckGap } from './review.js';
import type { Scene } from './scene.js';

// Most edits of a package.json are to its scripts and versions.
const RESOLUTION_KEYS = ['type', 'main', 'types', 'exports', 'imports'];

function resolutionIn(manifest: string | undefined): string | undefined {
  try {
    const fields = JSON.parse(manifest ?? '{}') as Record<string, unknown>;
    return JSON.stringify(RESOLUTION_KEYS.map((key) => fields[key]));
  } catch {
    return manifest;
  }
}

export function buildSettingGaps({ servers }: Scene, changes: readonly ChangedText[]): CheckGap[] {
  return servers.flatMap(({ name, buildFiles }): CheckGap[] => {
    const paths = changes.flatMap(({ path, before, after }) => {
      const file = baseNameOf(path);
      return buildFiles?.test(file) && (file !== 'package.json' || resolutionIn(before) !== resolutionIn(after))
        ? path
        : [];
    });
    const reason = 'changed build settings can break any file; build, or call diagnostics with mode=full';
    return paths.length > 0 ? [{ state: 'partial', reason, sources: [name], paths }] : [];
  });
}
