import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Kind } from '../components/badges';
import { IconButton } from '../components/buttons';

export interface ListedNode {
  readonly id: string;
  readonly name: string;
  readonly kind?: string;
  readonly aside: string;
  readonly opens: boolean;
}

interface Props {
  readonly title: string;
  readonly nodes: readonly ListedNode[];
  readonly chosen: string | undefined;
  readonly onChoose: (id: string) => void;
  readonly onOpen: (id: string) => void;
}

/** The nodes of a drawing, as buttons. */
export function NodeList({ title, nodes, chosen, onChoose, onOpen }: Props): ReactNode {
  if (nodes.length === 0) return null;
  return (
    <div className="node-list">
      <h2>{title}</h2>
      <ul aria-label={title}>
        {nodes.map(({ id, name, kind, aside, opens }) => (
          <li key={id} data-chosen={id === chosen}>
            <button
              type="button"
              aria-pressed={id === chosen}
              title={id}
              onClick={() => onChoose(id)}
              onDoubleClick={() => opens && onOpen(id)}
            >
              {kind && <Kind kind={kind} />}
              <span className="clipped">{name}</span>
              <small>{aside}</small>
            </button>
            {opens && <IconButton icon={ChevronRight} small label={`Open ${name}`} onClick={() => onOpen(id)} />}
          </li>
        ))}
      </ul>
    </div>
  );
}
