/** One entity of memory, and the facts around it. */
import { useMemo, useState, type ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useTool } from '../../api/queries';
import { ApiError } from '../../api/request';
import { SelectFilter } from '../../components/form';
import { Link } from '../../components/links';
import { Card, Page } from '../../components/page';
import { Empty, Loaded, More, Notes } from '../../components/states';
import { GraphCanvas } from '../../graph/canvas';
import type { Drawing } from '../../graph/drawing';
import { NodeList } from '../../graph/node-list';
import { hrefOf, navigate, usePlace } from '../../lib/location';
import { entityHref, FactRows, Forget, verbOf, type Fact } from './facts';

export interface Entity {
  readonly name: string;
  readonly type: string;
  readonly aliases: readonly string[];
}

interface Subgraph extends Answer {
  readonly entities?: readonly Entity[];
  readonly facts?: readonly Fact[];
}

const DEPTHS = { 1: '1 step', 2: '2 steps' };
const MAX_LABEL = 30;

/** The start of a name says the most, where the canvas would keep its end. */
function shortened(text: string): string {
  return text.length > MAX_LABEL ? `${text.slice(0, MAX_LABEL - 1)}…` : text;
}

function drawingOf(centre: string, facts: readonly Fact[]): Drawing {
  const sides = facts.flatMap(({ subject, subject_type, object, object_type }) => [
    [subject, subject_type] as const,
    [object, object_type] as const,
  ]);
  return {
    // A column for each step stays readable only while it is short.
    shape: facts.length > 16 ? 'web' : 'flow',
    nodes: [...new Map(sides)].map(([name, type]) => ({
      id: name,
      label: shortened(name),
      caption: shortened(type),
      tone: name === centre ? 'accent' : type ? 'violet' : 'neutral',
      emphasis: name === centre ? 'strong' : undefined,
    })),
    edges: facts.map((fact) => ({
      from: fact.subject,
      to: fact.object,
      label: shortened(verbOf(fact)),
      weight: 0.1,
      isUncertain: fact.code.some(({ state }) => state !== 'unchanged'),
    })),
  };
}

function Neighbourhood({ centre, facts }: { readonly centre: string; readonly facts: readonly Fact[] }): ReactNode {
  const drawing = useMemo(() => drawingOf(centre, facts), [centre, facts]);
  const [chosen, choose] = useState<string>();
  const open = (name: string): void => navigate(entityHref(name));
  const nodes = drawing.nodes.map(({ id, caption }) => ({ id, name: id, aside: caption, opens: id !== centre }));
  return (
    <div className="card graph-frame neighbourhood">
      <GraphCanvas label={`Facts around ${centre}`} drawing={drawing} chosen={chosen} onChoose={choose} onOpen={open} />
      <p className="graph-caption">Each arrow is a fact. A dashed one is about code that has changed or gone since.</p>
      <div className="graph-aside">
        <div className="graph-lists">
          <NodeList title="Entities" nodes={nodes} chosen={chosen} onChoose={choose} onOpen={open} />
        </div>
      </div>
    </div>
  );
}

export function EntityPage({ name }: { readonly name: string }): ReactNode {
  const { depth = '1' } = usePlace().params;
  const around = useTool<Subgraph>('query_subgraph', { entities: [name], depth }, { keepsPrevious: true });
  const { name: centre = name, type = '', aliases = [] } = around.data?.entities?.[0] ?? {};
  const nothing = (
    <Empty title="Nothing is remembered about it">
      It may have been forgotten. <Link href={hrefOf('memory')}>See all facts</Link>.
    </Empty>
  );
  if (around.error instanceof ApiError && around.error.code === 'unknown_entity')
    return <Page title={name}>{nothing}</Page>;
  const actions = (
    <>
      <SelectFilter param="depth" label="Depth" options={DEPTHS} usual="1" />
      <Forget
        label="Forget entity"
        title="Forget this entity?"
        which={{ entity: centre }}
        onDone={() => navigate(hrefOf('memory'))}
      >
        Every fact that names {centre} is deleted.
      </Forget>
    </>
  );
  const description = [type || 'Entity', aliases.length > 0 && `also called ${aliases.join(', ')}`];
  return (
    <Page title={centre} description={description.filter(Boolean).join(', ')} actions={actions}>
      <Loaded query={around}>
        {({ facts = [], ...answer }) =>
          facts.length === 0 ? (
            nothing
          ) : (
            <>
              <Notes of={answer} />
              <Neighbourhood centre={centre} facts={facts} />
              <Card title="Facts" count={answer.totals?.facts}>
                <FactRows facts={facts} />
                <More query={around} list="facts" />
              </Card>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
