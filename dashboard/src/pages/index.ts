/** Every page. The menu, the links and the palette derive from this. */
import type { Workspace } from '../shell/workspace';
import { ACTIVITY_PAGES } from './activity';
import { EXPLORE_PAGES } from './explore';
import { KNOWLEDGE_PAGES } from './knowledge';
import type { PageGroup } from './page';
import { QUALITY_PAGES } from './quality';
import { REVIEW_PAGES } from './review';
import { SETTINGS_PAGES } from './settings';
import { TEAM_PAGES } from './team';

const GROUPS: readonly PageGroup[] = [
  // A line a group.
  { title: 'Explore', pages: EXPLORE_PAGES },
  { title: 'Review', pages: REVIEW_PAGES },
  { title: 'Quality', pages: QUALITY_PAGES },
  { title: 'Knowledge', pages: KNOWLEDGE_PAGES },
  { title: 'Activity', pages: ACTIVITY_PAGES },
  { title: 'Settings', pages: [...SETTINGS_PAGES, ...TEAM_PAGES] },
];

export function groupsFor(workspace: Workspace): PageGroup[] {
  return GROUPS.map(({ title, pages }) => ({
    title,
    pages: pages.filter(({ isOffered }) => isOffered?.(workspace) ?? true),
  })).filter(({ pages }) => pages.length > 0);
}

/** So that a link's page loads while the server is still being asked who is there. */
export function preloadPage(name: string): void {
  for (const page of GROUPS.flatMap(({ pages }) => pages)) if (page.name === name) void page.component.preload();
}
