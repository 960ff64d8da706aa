/**
 * Copies a tree-sitter tree into plain objects by reading its structs from the WebAssembly heap, which avoids the
 * several calls into WebAssembly that a cursor makes for each node.
 *
 * Invariant: the offsets below are those of the pinned web-tree-sitter (`subtree.h`) and of grammar ABI 14 and 15
 * (`parser.h`), on wasm32. A test compares the result with a cursor's, and fails when an upgrade moves them.
 */
import type { Language, Tree } from 'web-tree-sitter';
import type { SyntaxNode, SyntaxTree } from './syntax-node.js';

// Indexes of 32-bit words in `TSLanguage`.
const LANGUAGE_PRODUCTION_COUNT = 7;
const LANGUAGE_MAX_PRODUCTION_LENGTH = 9;
const LANGUAGE_FIELD_SLICES = 16;
const LANGUAGE_FIELD_ENTRIES = 17;
const LANGUAGE_ALIAS_SEQUENCES = 21;

// A `Subtree` is two words: a small leaf packed inline, or a pointer. A parent's children lie just before it.
const SUBTREE_WORDS = 2;
const INLINE = 1;
const INLINE_VISIBLE = 1 << 1;
const INLINE_EXTRA = 1 << 3;
const INLINE_MISSING = 1 << 5;

// Indexes of 32-bit words in `SubtreeHeapData`, and the bits of its flags.
const HEAP_PADDING = 1;
const HEAP_SIZE = 4;
const HEAP_CHILD_COUNT = 9;
const HEAP_SYMBOL = 10;
const HEAP_FLAGS = 11;
const HEAP_PRODUCTION = 16;
const HEAP_VISIBLE = 1;
const HEAP_EXTRA = 1 << 2;
const HEAP_MISSING = 1 << 9;

const ERROR_SYMBOL = 0xffff;

// What becomes of a visible node.
const KEEP_IN_FIELD = 0;
const KEEP = 1;
const COMMENT = 2;
const DROP = 3;

const NO_CHILDREN: readonly SyntaxNode[] = [];

type OpenNode = { -readonly [Key in keyof SyntaxNode]: SyntaxNode[Key] };

export interface GrammarTables {
  readonly types: readonly string[];
  readonly treatments: Uint8Array;
  readonly productionLength: number;
  /** By `production * productionLength + child`, where extras do not count as children. */
  readonly aliases: Uint16Array;
  readonly fields: readonly string[];
}

/** Where to resume among a parent's siblings once its children are read. */
interface Frame {
  slot: number;
  endSlot: number;
  /** The next sibling's index into `aliases` and `fields`, or -1 for a production that has neither. */
  step: number;
  /** The field that hidden ancestors hand down to the siblings. */
  field: string;
  /** Undefined for a hidden parent, whose children join its own siblings. */
  node: OpenNode | undefined;
  firstChild: number;
}

function wordIndexOf(handle: Language | Tree): number {
  return Number(Reflect.get(handle, 0)) >>> 2;
}

export function readGrammarTables(language: Language, heap: Int32Array, keptTokens: readonly string[]): GrammarTables {
  const wordAt = (index: number): number => heap[wordIndexOf(language) + index]! >>> 0;
  const bytes = new DataView(heap.buffer);
  const productionCount = wordAt(LANGUAGE_PRODUCTION_COUNT);
  const productionLength = wordAt(LANGUAGE_MAX_PRODUCTION_LENGTH) & 0xffff;
  const stepCount = productionCount * productionLength;
  const aliases = new Uint16Array(heap.buffer, wordAt(LANGUAGE_ALIAS_SEQUENCES), stepCount).slice();

  const fields = Array.from({ length: stepCount }, () => '');
  for (let production = 0; language.fieldCount > 0 && production < productionCount; production++) {
    const slice = wordAt(LANGUAGE_FIELD_SLICES) + production * 4;
    const first = bytes.getUint16(slice, true);
    for (let index = first; index < first + bytes.getUint16(slice + 2, true); index++) {
      const entry = wordAt(LANGUAGE_FIELD_ENTRIES) + index * 4;
      // An inherited entry repeats what a hidden child's own production says.
      if (bytes.getUint8(entry + 3) !== 0) continue;
      const name = language.fields[bytes.getUint16(entry, true)] ?? '';
      fields[production * productionLength + bytes.getUint8(entry + 2)] ||= internalized(name);
    }
  }

  const types = Array.from(language.types, (type: string | undefined) => internalized(type ?? ''));
  const treatments = Uint8Array.from(types, (type, symbol) => {
    if (/^(?:(?:line|block|multiline)_)?comment$/.test(type)) return COMMENT;
    if (type === 'line_continuation') return DROP;
    return language.nodeTypeIsNamed(symbol) || keptTokens.includes(type) ? KEEP : KEEP_IN_FIELD;
  });
  return { types, treatments, productionLength, aliases, fields };
}

/** A property key is the engine's one copy of its text, so extractors compare it with a literal by address. */
function internalized(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}

/** Grammars make up a hidden line break in `const (a = 1)`, in `class A {val b = 1}` and at the end of a file. */
function needsNoTerminator(text: string, offset: number): boolean {
  const closer = /\s*([)}]|$)/y;
  closer.lastIndex = offset;
  return closer.test(text);
}

/** Uses no recursion: a long chain of operators is a tree as deep as it is long. */
export function copyTree(tree: Tree, text: string, heap: Int32Array, tables: GrammarTables): SyntaxTree {
  const { types, treatments, productionLength, aliases, fields } = tables;
  const comments: SyntaxNode[] = [];
  const errors: number[] = [];
  // The children so far of every open node, end to end, so that each node gets an array of its exact size.
  const pending: SyntaxNode[] = [];
  let pendingCount = 0;
  const frames: Frame[] = [];
  let depth = 0;
  let slot = wordIndexOf(tree);
  let endSlot = slot + SUBTREE_WORDS;
  let step = -1;
  let parentField = '';
  // In bytes of UTF-16: the end of the last leaf.
  let offset = 0;

  for (;;) {
    if (slot === endSlot) {
      if (depth === 0) return { root: pending[0]!, comments, errors };
      const frame = frames[--depth]!;
      if (frame.node !== undefined && pendingCount > frame.firstChild) {
        frame.node.children =
          pendingCount === frame.firstChild + 1
            ? [pending[frame.firstChild]!]
            : pending.slice(frame.firstChild, pendingCount);
        pendingCount = frame.firstChild;
      }
      ({ slot, endSlot, step, field: parentField } = frame);
      continue;
    }

    const head = heap[slot]!;
    const data = head >>> 2;
    let symbol: number, start: number, end: number, isVisible: boolean, isExtra: boolean, isMissing: boolean;
    let childCount = 0;
    if ((head & INLINE) !== 0) {
      const lengths = heap[slot + 1]!;
      symbol = (head >>> 8) & 0xff;
      start = offset + ((lengths >>> 16) & 0xff);
      end = start + (lengths >>> 24);
      isVisible = (head & INLINE_VISIBLE) !== 0;
      isExtra = (head & INLINE_EXTRA) !== 0;
      isMissing = (head & INLINE_MISSING) !== 0;
    } else {
      const flags = heap[data + HEAP_FLAGS]!;
      symbol = heap[data + HEAP_SYMBOL]! & 0xffff;
      start = offset + heap[data + HEAP_PADDING]!;
      end = start + heap[data + HEAP_SIZE]!;
      childCount = heap[data + HEAP_CHILD_COUNT]!;
      isVisible = (flags & HEAP_VISIBLE) !== 0;
      isExtra = (flags & HEAP_EXTRA) !== 0;
      isMissing = (flags & HEAP_MISSING) !== 0;
    }
    slot += SUBTREE_WORDS;

    let field = isExtra ? '' : parentField;
    if (!isExtra && step >= 0) {
      const alias = aliases[step]!;
      const ownField = fields[step++]!;
      if (ownField !== '') field = ownField;
      if (alias !== 0) {
        symbol = alias;
        isVisible = true;
      }
    }

    const isError = symbol === ERROR_SYMBOL;
    if (isError || (isMissing && (isVisible || !needsNoTerminator(text, start >> 1)))) errors.push(start >> 1);
    let node: OpenNode | undefined;
    if (isVisible) {
      const treatment = isError ? KEEP : treatments[symbol]!;
      const isKept = treatment === KEEP || (treatment === KEEP_IN_FIELD && field !== '');
      if (isKept || treatment === COMMENT || childCount > 0) {
        const type = isError ? 'ERROR' : types[symbol]!;
        node = { type, field, start: start >> 1, end: end >> 1, children: NO_CHILDREN };
        if (isKept) pending[pendingCount++] = node;
        else if (treatment === COMMENT) comments.push(node);
      }
    }

    if (childCount === 0) {
      offset = end;
      continue;
    }
    const frame = (frames[depth++] ??= { slot, endSlot, step, field, node, firstChild: 0 });
    frame.slot = slot;
    frame.endSlot = endSlot;
    frame.step = step;
    frame.field = parentField;
    frame.node = node;
    frame.firstChild = pendingCount;
    const production = heap[data + HEAP_PRODUCTION]! >>> 16;
    slot = data - childCount * SUBTREE_WORDS;
    endSlot = data;
    step = production === 0 ? -1 : production * productionLength;
    parentField = isVisible ? '' : field;
  }
}
