import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { hrefOf } from '../lib/location';
import { Link } from './links';
import { Page } from './page';
import { Empty } from './states';

interface Props {
  readonly title: string;
  /** The title and the link of the page on which one can be chosen. */
  readonly list?: readonly [string, string];
}

/** For a page about one thing, whose link has lost its `id`. */
export function NothingNamed({ title, list: [label, href] = ['Search', hrefOf('search')] }: Props): ReactNode {
  return (
    <Page title={title}>
      <Empty icon={Search} title="This link names nothing">
        Find what you want under <Link href={href}>{label}</Link>.
      </Empty>
    </Page>
  );
}
