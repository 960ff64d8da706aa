import { Braces, FileCode, LayoutDashboard, Map, Search, Workflow } from 'lucide-react';
import { onDemand } from '../on-demand';
import type { PageEntry } from '../page';

export const EXPLORE_PAGES: readonly PageEntry[] = [
  { name: 'overview', title: 'Overview', icon: LayoutDashboard, component: onDemand(() => import('./overview')) },
  { name: 'search', title: 'Search', icon: Search, component: onDemand(() => import('./search')) },
  { name: 'map', title: 'Map', icon: Map, component: onDemand(() => import('./map')) },
  { name: 'symbol', title: 'Symbol', icon: Braces, under: 'search', component: onDemand(() => import('./symbol')) },
  { name: 'file', title: 'File', icon: FileCode, under: 'search', component: onDemand(() => import('./file')) },
  { name: 'calls', title: 'Call graph', icon: Workflow, under: 'search', component: onDemand(() => import('./calls')) },
];
