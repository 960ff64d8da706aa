import { Code } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MapNode, MapView } from '../../../../src/analysis/map/model';
import { useApi } from '../../api/queries';
import { ApiError } from '../../api/request';
import { fileHref, Link, symbolHref } from '../../components/links';
import { Page } from '../../components/page';
import { Empty, Loaded } from '../../components/states';
import { hrefOf, hrefWith, navigate, queryOf, usePlace } from '../../lib/location';
import { MapExplorer } from '../../map/explorer';
import { mapRequestOf } from '../../map/request';
import { useRepositoryPath, useWorkspace } from '../../shell/workspace';

function sourceLinkOf({ id, kind }: MapNode): ReactNode {
  return (
    kind !== 'folder' && (
      <Link href={kind === 'file' ? fileHref(id) : symbolHref(id)} className="button small">
        <Code aria-hidden />
        Source
      </Link>
    )
  );
}

export default function MapPage(): ReactNode {
  const request = mapRequestOf(usePlace().params);
  const name = useWorkspace().repository?.label ?? '';
  const map = useApi<MapView>(`${useRepositoryPath()}/map${queryOf({ ...request })}`, { keepsPrevious: true });
  return (
    <Page title="Map" fills>
      {map.error instanceof ApiError && map.error.code === 'unknown_path' ? (
        <Empty title="The map has no such place">
          It may have been moved or deleted. <Link href={hrefOf('map')}>Start from the root</Link>.
        </Empty>
      ) : (
        <Loaded query={map}>
          {(view) => (
            <MapExplorer
              name={name}
              view={view}
              request={request}
              onRequest={(next) => navigate(hrefWith({ ...next }))}
              linksOf={sourceLinkOf}
            />
          )}
        </Loaded>
      )}
    </Page>
  );
}
