import type { ReactNode } from 'react';
import { Page, Tabs } from '../../../components/page';
import { CleanupPlan } from './cleanup';
import { Duplicates } from './duplicates';
import { Identities } from './identities';
import { UnusedCode } from './unused';
import '../quality.css';

const TABS = [
  { name: 'plan', title: 'Cleanup plan', content: <CleanupPlan /> },
  { name: 'unused', title: 'Unused code', content: <UnusedCode /> },
  { name: 'duplicates', title: 'Duplicates', content: <Duplicates /> },
  { name: 'identity', title: 'Identity and reuse', content: <Identities /> },
];

export default function HealthPage(): ReactNode {
  return (
    <Page title="Code health" description="What to delete, merge and test, and where code came from.">
      <Tabs tabs={TABS} />
    </Page>
  );
}
