import { Copy, DoorOpen, HeartPulse, Package, ShieldCheck } from 'lucide-react';
import { lazy } from 'react';
import type { PageEntry } from '../page';

export const QUALITY_PAGES: readonly PageEntry[] = [
  { name: 'security', title: 'Security', icon: ShieldCheck, component: lazy(() => import('./security/page')) },
  {
    name: 'attack-surface',
    title: 'Attack surface',
    icon: DoorOpen,
    component: lazy(() => import('./security/attack-surface')),
  },
  { name: 'dependencies', title: 'Dependencies', icon: Package, component: lazy(() => import('./dependencies/page')) },
  { name: 'health', title: 'Code health', icon: HeartPulse, component: lazy(() => import('./health/page')) },
  {
    name: 'merge-plan',
    title: 'Merge plan',
    icon: Copy,
    under: 'health',
    component: lazy(() => import('./health/merge-plan')),
  },
];
