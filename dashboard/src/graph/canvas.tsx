/** Draws a graph. All that it shows is also in a list beside it, for the keyboard and for screen readers. */
import cytoscape, { type Core, type EventObjectNode } from 'cytoscape';
import { Maximize, Minus, Plus } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { IconButton } from '../components/buttons';
import { useTheme } from '../shell/theme';
import { arrange } from './arrange';
import type { Drawing } from './drawing';
import { edgesOf, elementsOf, stylesheet } from './style';
import './graph.css';

interface Props {
  readonly label: string;
  /** It must keep its identity between renders. */
  readonly drawing: Drawing;
  readonly chosen: string | undefined;
  readonly onChoose: (id: string | undefined) => void;
  readonly onOpen: (id: string) => void;
}

const PADDING = 28;
const MAX_FITTED_ZOOM = 1.15;
const ZOOM_STEP = 1.25;
const PAN_BY_KEY: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

function fit(graph: Core): void {
  graph.resize().fit(undefined, PADDING);
  if (graph.zoom() > MAX_FITTED_ZOOM) graph.zoom(MAX_FITTED_ZOOM).center();
}

function highlight(graph: Core, drawing: Drawing, id: string | undefined): void {
  const node = graph.nodes().filter((each) => each.data('key') === id);
  graph.batch(() => {
    graph.remove('.folded');
    graph.add(edgesOf(drawing, ({ from, to, isFolded = false }) => isFolded && (from === id || to === id)));
    graph.elements().removeClass('chosen dimmed incoming outgoing');
    if (node.empty()) return;
    graph.elements().difference(node.closedNeighborhood()).addClass('dimmed');
    node.addClass('chosen').incomers('edge').addClass('incoming');
    node.outgoers('edge').addClass('outgoing');
  });
}

export function GraphCanvas({ label, drawing, chosen, onChoose, onOpen }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const current = useRef<Core>(null);
  const theme = useTheme();
  const styledFor = useRef(theme);
  const choose = useEffectEvent(onChoose);
  const open = useEffectEvent(onOpen);
  useEffect(() => {
    const container = frame.current;
    if (!container) return undefined;
    const graph = cytoscape({
      container,
      elements: elementsOf(drawing),
      style: stylesheet(),
      layout: { name: 'preset' },
      minZoom: 0.2,
      maxZoom: 2.5,
      boxSelectionEnabled: false,
      autounselectify: true,
    });
    current.current = graph;
    arrange(graph, drawing.shape);
    fit(graph);
    const keyOf = ({ target }: EventObjectNode): string => target.data('key') as string;
    graph.on('tap', (event) => choose(event.target === graph ? undefined : keyOf(event)));
    graph.on('dbltap', 'node', (event) => open(keyOf(event)));
    graph.on(
      'mouseover mouseout',
      'node',
      ({ type }) => (container.style.cursor = type === 'mouseover' ? 'pointer' : ''),
    );
    graph.one('render', () => (container.dataset.drawnNodes = String(graph.nodes().length)));
    const observer = new ResizeObserver(() => fit(graph));
    observer.observe(container);
    return () => {
      observer.disconnect();
      delete container.dataset.drawnNodes;
      graph.destroy();
    };
  }, [drawing]);
  useEffect(() => {
    if (styledFor.current !== theme) current.current?.style(stylesheet());
    styledFor.current = theme;
  }, [theme]);
  useEffect(() => {
    if (current.current) highlight(current.current, drawing, chosen);
  }, [drawing, chosen]);

  const zoomBy = (factor: number): void => {
    const graph = current.current;
    graph?.zoom({ level: graph.zoom() * factor, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const pan = PAN_BY_KEY[event.key];
    if (pan) current.current?.panBy({ x: pan[0], y: pan[1] });
    else if (['+', '=', '-'].includes(event.key)) zoomBy(event.key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (event.key === 'Escape') onChoose(undefined);
    else return;
    event.preventDefault();
  };
  return (
    <div className="graph">
      {/* With an element of this id in the page, the library adds no style sheet, which the security policy would refuse. */}
      <span id="__________cytoscape_stylesheet" hidden />
      <div
        ref={frame}
        className="graph-canvas"
        role="img"
        aria-label={`${label}. Arrow keys move it; plus and minus zoom.`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      />
      <div className="graph-zoom">
        <IconButton icon={Plus} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon={Minus} label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit to the window" onClick={() => current.current && fit(current.current)} />
      </div>
    </div>
  );
}
