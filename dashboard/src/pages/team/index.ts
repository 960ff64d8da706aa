import {
  Building2,
  CircleUser,
  Contact,
  FolderGit2,
  KeyRound,
  LockKeyhole,
  ScrollText,
  User,
  Users,
} from 'lucide-react';
import { isManager, type Workspace } from '../../shell/workspace';
import { onDemand } from '../on-demand';
import type { PageEntry } from '../page';
import { isInsider, runsPlatform } from './roles';

const administers = (workspace: Workspace): boolean => workspace.administers;

const PAGES: readonly PageEntry[] = [
  {
    name: 'repositories',
    title: 'Repositories',
    icon: FolderGit2,
    isOffered: administers,
    component: onDemand(() => import('./repositories/list')),
  },
  {
    name: 'repository',
    title: 'Repository',
    icon: FolderGit2,
    under: 'repositories',
    isOffered: administers,
    component: onDemand(() => import('./repositories/repository')),
  },
  {
    name: 'members',
    title: 'Members',
    icon: User,
    isOffered: isInsider,
    component: onDemand(() => import('./members')),
  },
  { name: 'teams', title: 'Teams', icon: Users, isOffered: isInsider, component: onDemand(() => import('./teams')) },
  {
    name: 'grants',
    title: 'Access',
    icon: LockKeyhole,
    isOffered: (workspace) => isInsider(workspace) && workspace.administers,
    component: onDemand(() => import('./grants')),
  },
  {
    name: 'keys',
    title: 'Keys',
    icon: KeyRound,
    isOffered: ({ organisation }) => organisation !== undefined,
    component: onDemand(() => import('./keys')),
  },
  {
    name: 'audit',
    title: 'Audit log',
    icon: ScrollText,
    isOffered: (workspace) => isManager(workspace) || runsPlatform(workspace),
    component: onDemand(() => import('./audit')),
  },
  {
    name: 'account',
    title: 'Account',
    icon: CircleUser,
    isOffered: ({ me }) => me !== undefined,
    component: onDemand(() => import('./account')),
  },
  {
    name: 'organisations',
    title: 'Organisations',
    icon: Building2,
    isOffered: runsPlatform,
    component: onDemand(() => import('./organisations')),
  },
  {
    name: 'users',
    title: 'Users',
    icon: Contact,
    isOffered: runsPlatform,
    component: onDemand(() => import('./users')),
  },
];

export const TEAM_PAGES = PAGES.map((entry): PageEntry => ({ ...entry, needsRepository: false }));
