import { Braces, FileCode, LayoutDashboard, Map, Search, Workflow } from 'lucide-react';
import { lazy } from 'react';
import type { PageEntry } from '../page';

export const EXPLORE_PAGES: readonly PageEntry[] = [
  { name: 'overview', title: 'Overview', icon: LayoutDashboard, component: lazy(() => import('./overview')) },
  { name: 'search', title: 'Search', icon: Search, component: lazy(() => import('./search')) },
  { name: 'map', title: 'Map', icon: Map, component: lazy(() => import('./map')) },
  { name: 'symbol', title: 'Symbol', icon: Braces, under: 'search', component: lazy(() => import('./symbol')) },
  { name: 'file', title: 'File', icon: FileCode, under: 'search', component: lazy(() => import('./file')) },
  { name: 'calls', title: 'Call graph', icon: Workflow, under: 'search', component: lazy(() => import('./calls')) },
];
