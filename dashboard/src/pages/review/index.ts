import { GitCompareArrows, MessageSquareText } from 'lucide-react';
import { lazy } from 'react';
import type { PageEntry } from '../page';

export const REVIEW_PAGES: readonly PageEntry[] = [
  { name: 'change', title: 'Change', icon: GitCompareArrows, component: lazy(() => import('./change')) },
  { name: 'reviews', title: 'Reviews', icon: MessageSquareText, component: lazy(() => import('./reviews')) },
  {
    name: 'review',
    title: 'Review',
    icon: MessageSquareText,
    under: 'reviews',
    component: lazy(() => import('./review')),
  },
];
