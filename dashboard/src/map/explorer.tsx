/** The map. It asks for nothing itself, so a server's page and the offline file share it. */
import { ChevronRight, Crosshair, FolderOpen, Map as MapIcon, X } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { MapNode, MapRequest, MapView } from '../../../src/analysis/map/model';
import { Badge, toneOfKind } from '../components/badges';
import { Button, CopyButton } from '../components/buttons';
import { Toggle } from '../components/form';
import { Empty } from '../components/states';
import { GraphCanvas } from '../graph/canvas';
import type { Drawing } from '../graph/drawing';
import { NodeList, type ListedNode } from '../graph/node-list';
import { compact, counted, words } from '../lib/format';
import { promptAbout } from '../lib/prompts';

interface Props {
  readonly name: string;
  readonly view: MapView;
  readonly request: MapRequest;
  readonly onRequest: (request: MapRequest) => void;
  /** Further ways to see a node. */
  readonly linksOf?: (node: MapNode) => ReactNode;
}

function drawingOf({ nodes, edges, folded_edges, focus }: MapView, foldsHubs: boolean): Drawing {
  const heaviest = Math.log(Math.max(2, ...[...edges, ...folded_edges].map(({ references }) => references)));
  return {
    shape: 'web',
    nodes: nodes.map(({ id, name, kind, hub, outside, used_by }) => {
      const isFolded = hub && foldsHubs && focus === null;
      return {
        id,
        label: kind === 'folder' ? `${name}/` : name,
        caption: isFolded ? `used by ${used_by}` : '',
        tone: toneOfKind(kind),
        emphasis: id === focus || (isFolded && !outside) ? 'strong' : outside ? 'faint' : undefined,
      };
    }),
    edges: [...edges, ...folded_edges].map(({ from, to, references }, at) => ({
      from,
      to,
      weight: (Math.log(references) / heaviest) ** 2,
      isFolded: at >= edges.length,
    })),
  };
}

function captionOf({ nodes, edges, omitted }: MapView): string {
  const leftOut = [
    omitted.nodes > 0 && counted(omitted.nodes, 'lesser part'),
    omitted.test_nodes > 0 && `${counted(omitted.test_nodes, 'part')} of only tests`,
    omitted.hub_edges > 0 && `${counted(omitted.hub_edges, 'edge')} to hubs`,
    omitted.weak_edges > 0 && counted(omitted.weak_edges, 'weak edge'),
  ].filter(Boolean);
  const drawn = `${counted(nodes.length, 'part')} and ${counted(edges.length, 'edge')}; an arrow points at what is used.`;
  return leftOut.length > 0 ? `${drawn} Not drawn: ${leftOut.join(', ')}.` : drawn;
}

function listed(nodes: readonly MapNode[]): ListedNode[] {
  return nodes.map((node) => ({ ...node, aside: compact(node.lines) }));
}

export function MapExplorer({ name, view, request, onRequest, linksOf }: Props): ReactNode {
  const [chosenId, choose] = useState<string>();
  const [filter, setFilter] = useState('');
  const drawing = useMemo(() => drawingOf(view, !request.hubs), [view, request.hubs]);
  const all = [...view.nodes, ...view.others];
  const chosen = all.find(({ id }) => id === chosenId);
  const detailed = chosen ?? all.find(({ id }) => id === view.focus);
  const go = (id: string): void => {
    choose(undefined);
    setFilter('');
    onRequest({ ...request, path: id, focus: undefined });
  };
  const path = view.trail.at(-1)?.id;
  const focusOn = (focus: string | undefined): void => onRequest({ ...request, path, focus });
  const here = useRef<HTMLButtonElement>(null);
  const shown = useRef(`${path} ${view.focus}`);
  useEffect(() => {
    // The button that led here has gone with the view that it was in.
    if (shown.current !== `${path} ${view.focus}` && document.activeElement === document.body) here.current?.focus();
    shown.current = `${path} ${view.focus}`;
  }, [path, view.focus]);
  const unlisted = view.omitted.nodes - view.others.length;
  const open = (id: string): void => (all.find((node) => node.id === id)?.opens ? go(id) : focusOn(id));
  const matching = (nodes: readonly MapNode[]): ListedNode[] =>
    listed(nodes.filter((node) => node.name.toLowerCase().includes(filter.trim().toLowerCase())));
  const lists = {
    'Parts, and their lines': matching(view.nodes.filter(({ outside }) => !outside)),
    'Neighbours outside': matching(view.nodes.filter(({ outside }) => outside)),
    'Not drawn': matching(view.others),
  };
  // A package often lies in a folder of its repository's name.
  const trail = [{ id: '', name: name === view.trail[0]?.name ? 'root' : name }, ...view.trail];
  return (
    <>
      <div className="row spread">
        <nav aria-label="Place on the map">
          <ol className="trail">
            {trail.map((place, at) => (
              <li key={place.id}>
                {at > 0 && <ChevronRight aria-hidden />}
                <Button
                  ref={at === trail.length - 1 ? here : undefined}
                  variant="quiet"
                  small
                  aria-current={at === trail.length - 1 ? 'location' : undefined}
                  onClick={() => go(place.id)}
                >
                  {place.name}
                </Button>
              </li>
            ))}
          </ol>
        </nav>
        <div className="row">
          {view.focus !== null && (
            <Button small icon={X} onClick={() => focusOn(undefined)}>
              Leave the neighbourhood
            </Button>
          )}
          <Toggle
            label="Tests"
            checked={request.tests ?? false}
            onChange={() => onRequest({ ...request, tests: !request.tests })}
          />
          <Toggle
            label="Edges to hubs"
            checked={request.hubs ?? false}
            onChange={() => onRequest({ ...request, hubs: !request.hubs })}
          />
          <input
            type="search"
            aria-label="Filter the list"
            placeholder="Filter the list"
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        </div>
      </div>
      {view.nodes.length === 0 ? (
        <Empty icon={MapIcon} title="There is nothing to draw here">
          {view.trail.length > 0
            ? 'It declares nothing. Go up a level, or show tests.'
            : 'No source file is indexed. Add code in a supported language.'}
        </Empty>
      ) : (
        <div className="card graph-frame">
          <GraphCanvas
            label={`Map of ${trail.at(-1)?.name}`}
            drawing={drawing}
            chosen={chosen?.id}
            onChoose={choose}
            onOpen={open}
          />
          <p className="graph-caption" role="status">
            {captionOf(view)}
          </p>
          <div className="graph-aside">
            <div className="graph-lists">
              {Object.entries(lists).map(([title, nodes]) => (
                <NodeList key={title} title={title} nodes={nodes} chosen={chosen?.id} onChoose={choose} onOpen={go} />
              ))}
              {Object.values(lists).flat().length === 0 && (
                <p className="muted padded">No part here has that in its name.</p>
              )}
              {unlisted > 0 && (
                <p className="muted small padded">
                  {counted(unlisted, 'lesser part')} not listed or filtered. Search finds them.
                </p>
              )}
            </div>
            {detailed ? (
              <section className="graph-details stack" aria-label="Chosen part">
                <h2>
                  {detailed.name} {detailed.hub && <Badge tone="accent">hub</Badge>}
                </h2>
                <p className="muted small">
                  {words(detailed.kind)} · {detailed.files !== undefined && `${counted(detailed.files, 'file')} · `}
                  {counted(detailed.lines, 'line')}
                  <br />
                  uses {detailed.uses} · used by {detailed.used_by}
                </p>
                <div className="row">
                  {detailed.opens && (
                    <Button small variant="primary" icon={FolderOpen} onClick={() => go(detailed.id)}>
                      Open
                    </Button>
                  )}
                  {detailed.id !== view.focus && (
                    <Button small icon={Crosshair} onClick={() => focusOn(detailed.id)}>
                      Focus
                    </Button>
                  )}
                  {linksOf?.(detailed)}
                  <CopyButton small text={promptAbout(detailed)}>
                    Copy as a prompt
                  </CopyButton>
                </div>
              </section>
            ) : (
              <p className="graph-details muted small">
                Click a part to see all its edges. Double-click to go into it.
              </p>
            )}
          </div>
        </div>
      )}
    </>
  );
}
