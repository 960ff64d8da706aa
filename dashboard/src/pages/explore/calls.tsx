import { Code, Crosshair } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useTool } from '../../api/queries';
import { EvidenceBadge } from '../../components/badges';
import { Button, CopyButton } from '../../components/buttons';
import { SelectFilter, ToggleFilter } from '../../components/form';
import { Link, symbolHref } from '../../components/links';
import { NothingNamed } from '../../components/nothing-named';
import { Page } from '../../components/page';
import { Loaded } from '../../components/states';
import { GraphCanvas } from '../../graph/canvas';
import { NodeList } from '../../graph/node-list';
import { counted, partsOfId, sentence } from '../../lib/format';
import { hrefWith, navigate, usePlace } from '../../lib/location';
import { promptAbout } from '../../lib/prompts';
import { callsOf, type CallGraph } from './call-drawing';

const LISTS = { Callers: 'caller', Tests: 'test', Callees: 'callee' } as const;
const DIRECTIONS = { both: 'Callers and callees', callers: 'Callers', callees: 'Callees' };
const DEPTHS = { 1: '1 step', 2: '2 steps', 3: '3 steps', 4: '4 steps' };

function captionOf({ totals = {}, more = [], notes = [] }: CallGraph, undrawn: number, showsTests: boolean): string {
  const unlisted = more
    .filter(({ list }) => list === 'callers' || list === 'callees')
    .reduce((sum, { omitted }) => sum + omitted, 0);
  const leftOut = [
    undrawn > 0 && `${counted(undrawn, 'symbol')} in the list`,
    unlisted > 0 && counted(unlisted, 'further call'),
    !showsTests && totals.test_callers && `${counted(totals.test_callers, 'call')} from tests`,
    totals.possible_callers && counted(totals.possible_callers, 'possible caller'),
    totals.unresolved_calls && counted(totals.unresolved_calls, 'unresolved call'),
    totals.broken_calls && counted(totals.broken_calls, 'broken call'),
    totals.value_uses && `${counted(totals.value_uses, 'use')} as a value`,
  ].filter(Boolean);
  return [
    'A dashed call is likely, not proven.',
    leftOut.length > 0 ? `Not drawn: ${leftOut.join(', ')}.` : '',
    ...notes.map(sentence),
  ].join(' ');
}

function Calls({ graph, showsTests }: { readonly graph: CallGraph; readonly showsTests: boolean }): ReactNode {
  const { nodes, drawing } = useMemo(() => callsOf(graph, showsTests), [graph, showsTests]);
  const [chosenId, choose] = useState<string>();
  const { id, evidence, side } = nodes.find((node) => node.id === chosenId) ?? { id: graph.symbol.id, side: 'subject' };
  const { file, name } = partsOfId(id);
  const centre = (next: string): void => navigate(hrefWith({ id: next }));
  return (
    <div className="card graph-frame">
      <GraphCanvas label="Call graph" drawing={drawing} chosen={chosenId} onChoose={choose} onOpen={centre} />
      <p className="graph-caption" role="status">
        {captionOf(graph, nodes.length - drawing.nodes.length, showsTests)}
      </p>
      <div className="graph-aside">
        <div className="graph-lists">
          {Object.entries(LISTS).map(([title, listed]) => (
            <NodeList
              key={title}
              title={title}
              nodes={nodes
                .filter((node) => node.side === listed)
                .map((node) => ({
                  id: node.id,
                  name: partsOfId(node.id).name,
                  aside: node.depth > 1 ? `${node.depth} steps` : '',
                  opens: true,
                }))}
              chosen={chosenId}
              onChoose={choose}
              onOpen={centre}
            />
          ))}
          {nodes.length === 1 && (
            <p className="muted padded">No call resolves to or from it. Its source page lists its other uses.</p>
          )}
        </div>
        <section className="graph-details stack" aria-label="Chosen symbol">
          <h2>
            {name} {evidence && <EvidenceBadge evidence={evidence} />}
          </h2>
          <p className="muted small">{file}</p>
          <div className="row">
            {side !== 'subject' && (
              <Button small variant="primary" icon={Crosshair} onClick={() => centre(id)}>
                Centre
              </Button>
            )}
            <Link href={symbolHref(id)} className="button small">
              <Code aria-hidden />
              Source
            </Link>
            <CopyButton small text={promptAbout({ id, kind: id === file ? 'file' : 'symbol' })}>
              Copy as a prompt
            </CopyButton>
          </div>
        </section>
      </div>
    </div>
  );
}

export default function CallsPage(): ReactNode {
  const { id, direction = 'both', depth = '1', tests } = usePlace().params;
  const graph = useTool<CallGraph>(
    'get_call_graph',
    { symbol: id, direction, depth },
    { enabled: !!id, keepsPrevious: true },
  );
  if (!id) return <NothingNamed title="Call graph" />;
  const actions = (
    <>
      <ToggleFilter param="tests" label="Tests" />
      <SelectFilter param="direction" label="Direction" options={DIRECTIONS} usual="both" />
      <SelectFilter param="depth" label="Depth" options={DEPTHS} usual="1" />
    </>
  );
  return (
    <Page title={`Calls of ${partsOfId(id).name}`} actions={actions} fills>
      <Loaded query={graph}>{(data) => <Calls graph={data} showsTests={tests === 'true'} />}</Loaded>
    </Page>
  );
}
