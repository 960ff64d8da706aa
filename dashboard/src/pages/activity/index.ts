import { ChartColumn, FileStack, MessagesSquare } from 'lucide-react';
import { lazy } from 'react';
import type { Workspace } from '../../shell/workspace';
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
    component: lazy(() => import('./sessions')),
  },
  {
    ...OF_CALLS,
    name: 'session',
    title: 'Session',
    icon: MessagesSquare,
    under: 'sessions',
    component: lazy(() => import('./session')),
  },
  {
    ...OF_CALLS,
    name: 'statistics',
    title: 'Statistics',
    icon: ChartColumn,
    component: lazy(() => import('./statistics')),
  },
  { name: 'ingestion', title: 'Ingestion', icon: FileStack, component: lazy(() => import('./ingestion')) },
];
