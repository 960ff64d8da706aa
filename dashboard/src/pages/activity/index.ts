import { ChartColumn, FileStack, MessagesSquare } from 'lucide-react';
import type { Workspace } from '../../shell/workspace';
import { onDemand } from '../on-demand';
import type { PageEntry } from '../page';

// Calls belong to a machine or an organisation, whichever repository they were about.
const OF_CALLS = {
  needsRepository: false,
  isOffered: ({ server, organisation }: Workspace) => server.mode === 'local' || organisation !== undefined,
};

export const ACTIVITY_PAGES: readonly PageEntry[] = [
  {
    ...OF_CALLS,
    name: 'sessions',
    title: 'Sessions',
    icon: MessagesSquare,
    component: onDemand(() => import('./sessions')),
  },
  {
    ...OF_CALLS,
    name: 'session',
    title: 'Session',
    icon: MessagesSquare,
    under: 'sessions',
    component: onDemand(() => import('./session')),
  },
  {
    ...OF_CALLS,
    name: 'statistics',
    title: 'Statistics',
    icon: ChartColumn,
    component: onDemand(() => import('./statistics')),
  },
  { name: 'ingestion', title: 'Ingestion', icon: FileStack, component: onDemand(() => import('./ingestion')) },
];
