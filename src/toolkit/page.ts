/** The rows of one listing that an answer shows. */
import type { Listing, Row, Section } from './report.js';

export interface PlacedRow extends Row {
  readonly section: Section;
}

export class Page {
  readonly total: number;
  readonly rows: PlacedRow[] = [];

  constructor(
    readonly listing: Listing,
    readonly offset: number,
    private readonly limit: number,
    /** False for a listing that is only counted, because the call asked for another. */
    readonly isAsked: boolean,
    /** Whether the call that continues it has to name it. */
    readonly needsName: boolean,
  ) {
    this.total = listing.sections.reduce((sum, { count }) => sum + count, 0);
  }

  /** The offset of the next page. */
  get end(): number {
    return this.offset + this.rows.length;
  }

  get isCut(): boolean {
    return this.isAsked && this.end < this.total;
  }

  /** The row that would come next, if the call allows another. */
  peek(): PlacedRow | undefined {
    if (!this.isAsked || this.rows.length >= this.limit) return undefined;
    let position = this.end;
    for (const section of this.listing.sections) {
      if (position < section.count) {
        const { group, isInline, text, data } = section.rowAt(position);
        return { group, isInline, text, data, section };
      }
      position -= section.count;
    }
    return undefined;
  }
}

/** The text that a row adds after the row before it, with its line break. */
export function textOfRow(row: PlacedRow, previous: PlacedRow | undefined): string {
  const continues = previous?.section === row.section && previous.group === row.group;
  const group = row.group === undefined || continues ? '' : `\n${row.group}`;
  if (row.isInline) return `${group}${continues || row.group !== undefined ? ' ' : '\n  '}${row.text}`;
  return `${group}\n${row.group === undefined ? '' : '  '}${row.text}`;
}
