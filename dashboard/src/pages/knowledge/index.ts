import { Brain, Landmark, ScrollText } from 'lucide-react';
import { onDemand } from '../on-demand';
import type { PageEntry } from '../page';

export const KNOWLEDGE_PAGES: readonly PageEntry[] = [
  { name: 'architecture', title: 'Architecture', icon: Landmark, component: onDemand(() => import('./architecture')) },
  {
    name: 'decision',
    title: 'Decision',
    icon: ScrollText,
    under: 'architecture',
    component: onDemand(() => import('./decision')),
  },
  {
    name: 'memory',
    title: 'Memory',
    icon: Brain,
    isOffered: ({ server }) => !server.switched_off.includes('memory'),
    component: onDemand(() => import('./memory')),
  },
];
