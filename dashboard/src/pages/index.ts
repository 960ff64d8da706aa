/** Every page. The menu, the links and the palette derive from this. */
import type { Workspace } from '../shell/workspace';
import { EXPLORE_PAGES } from './explore';
import type { PageGroup } from './page';
import { QUALITY_PAGES } from './quality';
import { REVIEW_PAGES } from './review';

const GROUPS: readonly PageGroup[] = [
  // A line a group.
  { title: 'Explore', pages: EXPLORE_PAGES },
  { title: 'Review', pages: REVIEW_PAGES },
  { title: 'Quality', pages: QUALITY_PAGES },
];

export function groupsFor(workspace: Workspace): PageGroup[] {
  return GROUPS.map(({ title, pages }) => ({
    title,
    pages: pages.filter(({ isOffered }) => isOffered?.(workspace) ?? true),
  })).filter(({ pages }) => pages.length > 0);
}
