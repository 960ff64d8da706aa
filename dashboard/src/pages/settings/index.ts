import { Cpu, Database, FolderGit2, FolderOpen } from 'lucide-react';
import { onDemand } from '../on-demand';
import type { PageEntry } from '../page';

const LOCAL: Partial<PageEntry> = { needsRepository: false, isOffered: ({ server }) => server.mode === 'local' };

export const SETTINGS_PAGES: readonly PageEntry[] = [
  {
    name: 'repositories',
    title: 'Repositories',
    icon: FolderGit2,
    component: onDemand(() => import('./repositories')),
  },
  { name: 'models', title: 'Models', icon: Cpu, component: onDemand(() => import('./models')) },
  { name: 'folders', title: 'Allowed folders', icon: FolderOpen, component: onDemand(() => import('./folders')) },
  { name: 'database', title: 'Database', icon: Database, component: onDemand(() => import('./database')) },
].map((entry) => ({ ...LOCAL, ...entry }));
