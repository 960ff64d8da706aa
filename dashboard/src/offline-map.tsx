/** The map of `sextant map`. It makes its views from the atlas in its own file, and keeps its place in the fragment. */
import { useMemo, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import type { Atlas, Interior, SavedAtlas } from '../../src/analysis/map/model';
import { viewOf } from '../../src/analysis/map/view';
import { Page } from './components/page';
import { Empty } from './components/states';
import { queryOf, useHref } from './lib/location';
import { MapExplorer } from './map/explorer';
import { mapRequestOf } from './map/request';
import { applyTheme } from './shell/theme';
import { ThemeButton } from './shell/theme-button';
import './styles/index.css';

const { name, files, interiors } = JSON.parse(document.querySelector('#atlas')?.textContent ?? '') as SavedAtlas;
const atlas: Atlas = { files, interiorOf: (file) => interiors[file] as Interior };

function OfflineMap(): ReactNode {
  const { hash } = new URL(useHref());
  const request = useMemo(() => mapRequestOf(Object.fromEntries(new URLSearchParams(hash.slice(1)))), [hash]);
  const view = useMemo(() => viewOf(atlas, request), [request]);
  return (
    <main className="alone">
      <Page title={`Map of ${name}`} actions={<ThemeButton />} fills>
        {view ? (
          <MapExplorer
            name={name}
            view={view}
            request={request}
            onRequest={(next) => (location.hash = queryOf({ ...next }).slice(1))}
          />
        ) : (
          <Empty title="This map has no such place">
            <a href="#">Start from the root</a>, or write the map again with <code>sextant map</code>.
          </Empty>
        )}
      </Page>
    </main>
  );
}

applyTheme();
createRoot(document.querySelector('#app') as Element).render(<OfflineMap />);
