import { Brain, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useApi, useTool } from '../../api/queries';
import { TextFilter } from '../../components/form';
import { Link } from '../../components/links';
import { Card, Page } from '../../components/page';
import { Pager } from '../../components/pager';
import { Empty, Loaded, More, Notes } from '../../components/states';
import { queryOf, usePlace } from '../../lib/location';
import { useRepositoryPath } from '../../shell/workspace';
import { EntityPage, type Entity } from './entity';
import { entityHref, FactRows, type Fact } from './facts';
import './memory.css';

interface FactPage {
  readonly total: number;
  readonly truncated: boolean;
  readonly next: string | null;
  readonly facts: readonly Fact[];
}

const PAGE = 50;

function EntityRows({ entities }: { readonly entities: readonly Pick<Entity, 'name' | 'type'>[] }): ReactNode {
  return (
    <ul className="rows">
      {entities.map(({ name, type }) => (
        <li key={name} className="fact">
          <Link href={entityHref(name)} className="clipped" title={name}>
            {name}
          </Link>
          <span className="muted small">{type}</span>
        </li>
      ))}
    </ul>
  );
}

function FoundEntities({ query }: { readonly query: string }): ReactNode {
  const found = useTool<Answer & { readonly entities?: readonly Entity[] }>(
    'search_graph_nodes',
    { query },
    { keepsPrevious: true },
  );
  return (
    <div className="stack loose">
      <Card title="Entities" count={found.data?.totals?.entities}>
        <Loaded query={found}>
          {({ entities = [] }) =>
            entities.length > 0 ? <EntityRows entities={entities} /> : <p className="muted padded">None matches.</p>
          }
        </Loaded>
        <More query={found} />
      </Card>
      {found.data && <Notes of={found.data} />}
    </div>
  );
}

function Subjects({ facts }: { readonly facts: readonly Fact[] }): ReactNode {
  const types = new Map(facts.map(({ subject, subject_type }) => [subject, subject_type]));
  return (
    <Card title="Entities" description="What the facts on this page are about">
      <EntityRows entities={[...types].map(([name, type]) => ({ name, type }))} />
    </Card>
  );
}

function AllFacts(): ReactNode {
  const { q = '', after } = usePlace().params;
  const query = q.trim();
  // A search has one page.
  const asked = query === '' ? { after, limit: PAGE } : { q: query };
  const page = useApi<FactPage>(`${useRepositoryPath()}/memory${queryOf(asked)}`, { keepsPrevious: true });
  const { facts = [], total, truncated, next = null } = page.data ?? {};
  const empty =
    total === 0 ? (
      <Empty icon={Brain} title="Nothing is remembered yet">
        Ask an agent that has the memory toolset to remember something for this repository.
      </Empty>
    ) : (
      <Empty icon={SearchX} title="No fact matches">
        Try a name, an alias or a type.
      </Empty>
    );
  return (
    <Page
      title="Memory"
      description="What agents were asked to keep for this repository. A chat’s private memory is not shown."
      actions={<TextFilter param="q" label="Search memory" />}
    >
      <div className={query !== '' || facts.length > 0 ? 'with-aside narrow' : undefined}>
        <Card title="Facts" count={page.data && (query === '' ? total : facts.length)}>
          <Loaded query={page}>{() => (facts.length > 0 ? <FactRows facts={facts} /> : empty)}</Loaded>
          {query === '' ? (
            <Pager param="after" next={next} />
          ) : (
            truncated && <p className="more muted small">There may be more. Open an entity, or narrow the search.</p>
          )}
        </Card>
        {query === '' ? facts.length > 0 && <Subjects facts={facts} /> : <FoundEntities query={query} />}
      </div>
    </Page>
  );
}

export default function MemoryPage(): ReactNode {
  const { id } = usePlace().params;
  return id ? <EntityPage name={id} /> : <AllFacts />;
}
