import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '../../components/links';
import { Page } from '../../components/page';
import { Empty } from '../../components/states';
import { hrefOf } from '../../lib/location';

/** For a page about one symbol or file, whose link has lost its `id`. */
export function NothingNamed({ title }: { readonly title: string }): ReactNode {
  return (
    <Page title={title}>
      <Empty icon={Search} title="This link names nothing">
        <Link href={hrefOf('search')}>Search</Link> for a symbol or a file.
      </Empty>
    </Page>
  );
}
