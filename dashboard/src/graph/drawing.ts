/** What the canvas draws, whatever it stands for. */
import type { Tone } from '../components/badges';

export interface DrawnNode {
  readonly id: string;
  readonly label: string;
  /** A second line. */
  readonly caption: string;
  readonly tone: Tone;
  /** `strong` is the subject or a hub, and `faint` is there only for context. */
  readonly emphasis?: 'strong' | 'faint' | undefined;
}

export interface DrawnEdge {
  readonly from: string;
  readonly to: string;
  readonly label?: string;
  /** From 0 to 1. */
  readonly weight: number;
  readonly isUncertain?: boolean;
  /** It shows only while one of its ends is chosen, and has no say in where they go. */
  readonly isFolded?: boolean;
}

export interface Drawing {
  readonly nodes: readonly DrawnNode[];
  readonly edges: readonly DrawnEdge[];
  /** `flow` runs from left to right. `web` puts what belongs together near each other. */
  readonly shape: 'flow' | 'web';
}
