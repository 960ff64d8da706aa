/** Where the dashboard shows a review. */
import type { Fact } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { isAt } from '../identity/endpoints.js';

/** Undefined for a local server's own root, which a link need not name. */
export async function linkedRepositoryOf({ project, repositories }: ToolContext): Promise<string | undefined> {
  const own = (await repositories()).repositories.find((each) => isAt(project.root, each));
  return own && (own.revision !== undefined || !own.isDefault) ? own.name : undefined;
}

export function pageFact(id: string, repo: string | undefined): Fact {
  const page = `/ui/review?${new URLSearchParams({ id, ...(repo !== undefined && { repo }) }).toString()}`;
  return { text: `  page: ${page}`, data: { page } };
}
