import { Copy, DoorOpen, HeartPulse, Package, ShieldCheck } from 'lucide-react';
import { onDemand } from '../on-demand';
import type { PageEntry } from '../page';

export const QUALITY_PAGES: readonly PageEntry[] = [
  { name: 'security', title: 'Security', icon: ShieldCheck, component: onDemand(() => import('./security/page')) },
  {
    name: 'attack-surface',
    title: 'Attack surface',
    icon: DoorOpen,
    component: onDemand(() => import('./security/attack-surface')),
  },
  {
    name: 'dependencies',
    title: 'Dependencies',
    icon: Package,
    component: onDemand(() => import('./dependencies/page')),
  },
  { name: 'health', title: 'Code health', icon: HeartPulse, component: onDemand(() => import('./health/page')) },
  {
    name: 'merge-plan',
    title: 'Merge plan',
    icon: Copy,
    under: 'health',
    component: onDemand(() => import('./health/merge-plan')),
  },
];
