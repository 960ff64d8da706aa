/** The bill of materials, which is also the one whole list of packages. */
import { Download, Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi, type Query } from '../../../api/queries';
import { Button } from '../../../components/buttons';
import { Card, Facts } from '../../../components/page';
import { Empty, Loaded, Notice } from '../../../components/states';
import { number, sentence } from '../../../lib/format';
import { queryOf } from '../../../lib/location';
import { useRepositoryPath, useWorkspace } from '../../../shell/workspace';

interface Property {
  readonly value: string;
}

export interface Component {
  readonly 'bom-ref': string;
  readonly name: string;
  readonly version?: string;
  readonly scope: 'required' | 'excluded';
  readonly licenses?: readonly { readonly expression?: string; readonly license?: { readonly name: string } }[];
  /** Its lock files. */
  readonly properties: readonly Property[];
}

export interface Bom {
  readonly specVersion: string;
  readonly metadata: { readonly component: { readonly name: string }; readonly properties?: readonly Property[] };
  readonly components: readonly Component[];
  /** The first is the repository's. */
  readonly dependencies: readonly { readonly dependsOn: readonly string[] }[];
}

const MAX_PROBLEMS_SHOWN = 5;

export function useBom(): Query<Bom> {
  return useApi(`${useRepositoryPath()}/sbom${queryOf({ name: useWorkspace().repository?.label })}`);
}

export function NoPackages(): ReactNode {
  return (
    <Empty icon={Package} title="No locked package was found">
      Commit a lock file, such as <code>package-lock.json</code>, <code>uv.lock</code> or <code>go.mod</code>, and its
      packages appear here.
    </Empty>
  );
}

export function Uncovered({ bom: { metadata } }: { readonly bom: Bom }): ReactNode {
  const { properties = [] } = metadata;
  if (properties.length === 0) return null;
  return (
    <Notice tone="warning">
      <p>Some dependencies are not listed.</p>
      {properties.slice(0, MAX_PROBLEMS_SHOWN).map(({ value }) => (
        <p key={value}>{sentence(value)}</p>
      ))}
      {properties.length > MAX_PROBLEMS_SHOWN && <p>The Licences tab has all {number(properties.length)} causes.</p>}
    </Notice>
  );
}

/** A plain link could not carry the key or the organisation. */
function download(bom: Bom): void {
  const href = URL.createObjectURL(
    new Blob([`${JSON.stringify(bom, undefined, 2)}\n`], { type: 'application/vnd.cyclonedx+json' }),
  );
  const name = `${bom.metadata.component.name.replace(/[^\w.-]+/g, '-')}.cdx.json`;
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function Sbom(): ReactNode {
  return (
    <Loaded query={useBom()}>
      {(bom) => {
        const { components, dependencies, specVersion } = bom;
        const files = new Set(components.flatMap(({ properties }) => properties.map(({ value }) => value)));
        const button = (
          <Button variant="primary" icon={Download} onClick={() => download(bom)}>
            Download CycloneDX
          </Button>
        );
        return (
          <>
            <Uncovered bom={bom} />
            <Card
              title="Software bill of materials"
              description="It describes the lock files, not a built artifact."
              actions={button}
              padded
            >
              {components.length === 0 ? (
                <NoPackages />
              ) : (
                <Facts
                  facts={{
                    Format: `CycloneDX ${specVersion}, as JSON`,
                    Components: number(components.length),
                    Declared: number(dependencies[0]?.dependsOn.length ?? 0),
                    'For development only': number(components.filter(({ scope }) => scope === 'excluded').length),
                    'With a licence': number(components.filter(({ licenses }) => licenses).length),
                    'Lock files': [...files].sort().join(', '),
                    'In a script': <code>sextant sbom &gt; bom.cdx.json</code>,
                  }}
                />
              )}
            </Card>
          </>
        );
      }}
    </Loaded>
  );
}
