/** How a repository appears in a list, for agents and for people. */
import type { EmbeddingStatus } from '../../analysis/semantic/types.js';
import { statusData, statusText } from '../../toolkit/embedding-status.js';
import type { Row } from '../../toolkit/report.js';
import type { KnownRepository, KnownWorktree } from '../../toolkit/tool.js';
import { tagsOf } from '../../toolkit/wording.js';

export function howToRegister(isManaged = false): string {
  return isManaged
    ? "your organisation's admins add repositories and grant access"
    : '`sextant repo add DIR` registers a repository';
}

function worktreeLine({ folder, branch, isDefault }: KnownWorktree): string {
  return `\n  worktree ${folder} (${branch ?? 'detached'})${tagsOf(isDefault ? ['default'] : [])}`;
}

export function repositoryRow(repository: KnownRepository, status?: EmbeddingStatus): Row {
  const { name, folder, isMissing, isRegistered, isDefault, worktrees } = repository;
  const embedding = status?.phase === 'off' ? undefined : status;
  const { revision, access } = repository;
  if (revision !== undefined) {
    const text = `${name}  ${revision?.slice(0, 12) ?? '[not synced]'}${embedding ? `\n  embedding: ${statusText(embedding)}` : ''}`;
    return {
      text,
      data: { name, revision, access, missing: isMissing, ...(embedding && { embedding: statusData(embedding) }) },
    };
  }
  const others = worktrees.filter((each) => each.folder !== folder);
  const own = worktrees.find((each) => each.folder === folder);
  const labels = [isDefault && 'default', !isRegistered && 'not registered', isMissing && 'missing'];
  const place = `${name === folder ? '' : `${name}  `}${folder}${own ? ` (${own.branch ?? 'detached'})` : ''}`;
  return {
    text: `${place}${tagsOf(labels.filter((label) => label !== false))}${embedding ? `\n  embedding: ${statusText(embedding)}` : ''}${others.map(worktreeLine).join('')}`,
    data: {
      name,
      folder,
      branch: own?.branch ?? null,
      missing: isMissing,
      ...(isDefault && { default: true }),
      ...(!isRegistered && { registered: false }),
      ...(embedding && { embedding: statusData(embedding) }),
      worktrees: others.map((each) => ({
        folder: each.folder,
        branch: each.branch ?? null,
        ...(each.isDefault && { default: true }),
      })),
    },
  };
}
