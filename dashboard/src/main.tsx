import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries';
import { takeKeyFromLink } from './api/request';
import { placeOf } from './lib/location';
import { preloadPage } from './pages';
import { App } from './shell/app';
import { applyTheme } from './shell/theme';
import './styles/index.css';

takeKeyFromLink();
// A new link that is pasted into this tab may differ only in its fragment, which loads nothing.
addEventListener('hashchange', () => takeKeyFromLink() && location.reload());
preloadPage(placeOf(location.href).page);
applyTheme();
createRoot(document.querySelector('#app') as Element).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
