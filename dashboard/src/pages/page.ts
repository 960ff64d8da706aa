import type { LucideIcon } from 'lucide-react';
import type { Workspace } from '../shell/workspace';
import type { OnDemand } from './on-demand';

export interface PageEntry {
  /** The last part of its link. */
  readonly name: string;
  readonly title: string;
  readonly icon: LucideIcon;
  readonly component: OnDemand;
  /** For a page that is reached by links alone: the entry of the menu that it belongs under. */
  readonly under?: string;
  /** Whether it is about the chosen repository. The default is true. */
  readonly needsRepository?: boolean;
  readonly isOffered?: (workspace: Workspace) => boolean;
}

export interface PageGroup {
  readonly title: string;
  readonly pages: readonly PageEntry[];
}
