import { File, Folder } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Evidence } from '../api/answers';
import { words } from '../lib/format';

export type Tone = 'neutral' | 'accent' | 'good' | 'warning' | 'bad' | 'violet';

interface BadgeProps {
  readonly tone?: Tone | undefined;
  readonly title?: string | undefined;
  readonly children: ReactNode;
}

export function Badge({ tone = 'neutral', title, children }: BadgeProps): ReactNode {
  return (
    <span className={`badge tone-${tone}`} title={title}>
      {children}
    </span>
  );
}

const LEVEL_TONES: Readonly<Record<string, Tone>> = { critical: 'bad', high: 'bad', medium: 'warning' };

/** A severity, or a level of risk. */
export function Level({ level, children }: { readonly level: string; readonly children?: ReactNode }): ReactNode {
  return <Badge tone={LEVEL_TONES[level]}>{children ?? level}</Badge>;
}

const EVIDENCE: Readonly<Record<Evidence, readonly [Tone, string]>> = {
  typed: ['good', 'A compiler said so'],
  syntactic: ['neutral', 'Resolved through declarations, imports and types'],
  dataflow: ['accent', 'A function value, followed to what it may hold'],
  inferred: ['warning', 'A guess from the name; check it in the code'],
};

export function EvidenceBadge({ evidence }: { readonly evidence: Evidence }): ReactNode {
  const [tone, meaning] = EVIDENCE[evidence];
  return (
    <Badge tone={tone} title={meaning}>
      {evidence}
    </Badge>
  );
}

const TYPE_KINDS = new Set(['class', 'interface', 'struct', 'enum', 'type', 'extension', 'namespace']);
const CODE_KINDS = new Set(['function', 'method', 'constructor', 'callback', 'macro']);

export function toneOfKind(kind: string): Tone {
  if (kind === 'folder') return 'accent';
  if (kind === 'test') return 'warning';
  return TYPE_KINDS.has(kind) ? 'violet' : CODE_KINDS.has(kind) ? 'good' : 'neutral';
}

/** A small mark for a kind of symbol, a file or a folder. */
export function Kind({ kind }: { readonly kind: string }): ReactNode {
  const Icon = kind === 'folder' ? Folder : kind === 'file' || kind === 'module' ? File : undefined;
  return (
    <span className={`kind tone-${toneOfKind(kind)}`} role="img" aria-label={words(kind)} title={words(kind)}>
      {Icon ? <Icon aria-hidden /> : kind.charAt(0).toUpperCase()}
    </span>
  );
}

/** Is read out once a form has been saved. */
export function Saved({ isShown }: { readonly isShown: boolean }): ReactNode {
  return <span role="status">{isShown && <Badge tone="good">saved</Badge>}</span>;
}

export function Tested({ isTested }: { readonly isTested: boolean }): ReactNode {
  return isTested ? <Badge>tested</Badge> : <Badge tone="warning">untested</Badge>;
}
