import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries';
import { takeKeyFromLink } from './api/request';
import { App } from './shell/app';
import { applyTheme } from './shell/theme';
import './styles/index.css';

takeKeyFromLink();
applyTheme();
createRoot(document.querySelector('#app') as Element).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
