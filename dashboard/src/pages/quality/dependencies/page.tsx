import type { ReactNode } from 'react';
import { Page, Tabs } from '../../../components/page';
import { Licences } from './licences';
import { Packages } from './packages';
import { DependencyReview } from './review';
import { Sbom } from './sbom';
import '../quality.css';

const TABS = [
  { name: 'packages', title: 'Packages and advisories', content: <Packages /> },
  { name: 'licences', title: 'Licences', content: <Licences /> },
  { name: 'sbom', title: 'SBOM', content: <Sbom /> },
  { name: 'review', title: 'Dependency review', content: <DependencyReview /> },
];

export default function DependenciesPage(): ReactNode {
  return (
    <Page title="Dependencies" description="What the lock files resolve to. No package manager is run.">
      <Tabs tabs={TABS} />
    </Page>
  );
}
