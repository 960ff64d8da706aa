import { Brain, Landmark, ScrollText } from 'lucide-react';
import { lazy } from 'react';
import type { PageEntry } from '../page';

export const KNOWLEDGE_PAGES: readonly PageEntry[] = [
  { name: 'architecture', title: 'Architecture', icon: Landmark, component: lazy(() => import('./architecture')) },
  {
    name: 'decision',
    title: 'Decision',
    icon: ScrollText,
    under: 'architecture',
    component: lazy(() => import('./decision')),
  },
  {
    name: 'memory',
    title: 'Memory',
    icon: Brain,
    isOffered: ({ server }) => !server.switched_off.includes('memory'),
    component: lazy(() => import('./memory')),
  },
];
