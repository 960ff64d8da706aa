import { GitCompareArrows, MessageSquareText } from 'lucide-react';
import { onDemand } from '../on-demand';
import type { PageEntry } from '../page';

export const REVIEW_PAGES: readonly PageEntry[] = [
  { name: 'change', title: 'Change', icon: GitCompareArrows, component: onDemand(() => import('./change')) },
  { name: 'reviews', title: 'Reviews', icon: MessageSquareText, component: onDemand(() => import('./reviews')) },
  {
    name: 'review',
    title: 'Review',
    icon: MessageSquareText,
    under: 'reviews',
    component: onDemand(() => import('./review')),
  },
];
