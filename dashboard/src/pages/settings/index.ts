import { Cpu, Database, FolderGit2, FolderOpen } from 'lucide-react';
import { lazy } from 'react';
import type { PageEntry } from '../page';

const LOCAL: Partial<PageEntry> = { needsRepository: false, isOffered: ({ server }) => server.mode === 'local' };

export const SETTINGS_PAGES: readonly PageEntry[] = [
  { name: 'repositories', title: 'Repositories', icon: FolderGit2, component: lazy(() => import('./repositories')) },
  { name: 'models', title: 'Models', icon: Cpu, component: lazy(() => import('./models')) },
  { name: 'folders', title: 'Allowed folders', icon: FolderOpen, component: lazy(() => import('./folders')) },
  { name: 'database', title: 'Database', icon: Database, component: lazy(() => import('./database')) },
].map((entry) => ({ ...LOCAL, ...entry }));
