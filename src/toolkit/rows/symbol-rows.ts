/** How a symbol appears in an answer. */
import { Trait } from '../../facts/symbol.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Data, Fact, Part } from '../report.js';
import type { Subject } from '../symbol-lookup.js';
import { clipped, tagsOf } from '../wording.js';

const MAX_LABEL_LENGTH = 56;

export function rangeOf({ startLine, endLine }: Pick<CodeSymbol, 'startLine' | 'endLine'>): string {
  return startLine === endLine ? `${startLine}` : `${startLine}-${endLine}`;
}

export function placeOf(symbol: CodeSymbol): string {
  return `${symbol.file.path}:${rangeOf(symbol)}`;
}

/** A short name. What is inside a test goes without its container, which is a chain of titles. */
export function labelOf({ kind, name, qualifiedName, traits, container }: CodeSymbol): string {
  if (kind === 'test' && /\W/.test(name)) return `"${clipped(name, MAX_LABEL_LENGTH)}"`;
  const isUnderTitle = (traits & Trait.Test) !== 0 && /\s/.test(container);
  return kind === 'module' ? qualifiedName : clipped(isUnderTitle ? name : qualifiedName, MAX_LABEL_LENGTH + 24);
}

/** For a symbol that is shown without its file. A package's name is what tells its `Writer` from the others. */
export function packagedLabelOf(symbol: CodeSymbol): string {
  const { packageName } = symbol.file.header;
  return packageName === '' || symbol.kind === 'module' ? labelOf(symbol) : `${packageName}.${labelOf(symbol)}`;
}

export function labelsOf(symbol: CodeSymbol): string[] {
  const { file } = symbol;
  return [
    symbol.isTest && 'test',
    file.isGenerated && 'generated',
    file.isVendored && 'vendored',
    symbol.visibility === 'local' && 'local',
    (symbol.traits & Trait.Deprecated) !== 0 && 'deprecated',
  ].filter((label) => label !== false);
}

/** Enough to find the symbol and to ask about it. */
export function symbolData(symbol: CodeSymbol): Data {
  const labels = labelsOf(symbol);
  return {
    id: symbol.id,
    name: symbol.name,
    kind: symbol.kind,
    file: symbol.file.path,
    line: symbol.line,
    start_line: symbol.startLine,
    end_line: symbol.endLine,
    ...(labels.length > 0 && { labels }),
  };
}

const DECLARING_WORD =
  /^(?:[a-z]+(?:\([\w: ]+\))? )*?@?(?:class|interface|type|enum|namespace|function|func|def|const|let|var|struct|union|record|trait|impl|object|module|mod|fn|fun|val|typedef|typealias)\b|^#define|^macro_rules/;

/** The signature, with the kind before it unless the signature shows that itself. */
export function declarationOf({ kind, signature, name }: CodeSymbol): string {
  const isPlain = DECLARING_WORD.test(signature) || kind === 'test' || kind === 'method' || kind === 'constructor';
  if (isPlain && kind !== 'property') return signature;
  const modifier = kind === 'function' && signature.startsWith('async ') ? 'async ' : '';
  return `${modifier}${kind} ${signature.slice(modifier.length) || name}`;
}

export function symbolLine(symbol: CodeSymbol): string {
  const tags = tagsOf(labelsOf(symbol));
  if (symbol.kind === 'module') return `${placeOf(symbol)}  file${tags}`;
  if (symbol.kind === 'test') return `${labelOf(symbol)}  ${placeOf(symbol)}${tags}`;
  return `${labelOf(symbol)}  ${placeOf(symbol)}  ${declarationOf(symbol)}${tags}`;
}

export function signedData(symbol: CodeSymbol): Data {
  return { ...symbolData(symbol), signature: symbol.signature };
}

/** The lines that open an answer about a symbol. */
export function headerOf({ symbol, declarations, notices }: Subject, key = 'symbol'): Part[] {
  const merged = declarations.filter((other) => other !== symbol);
  const others = merged.map((other) => `${other.kind} at ${rangeOf(other)}`);
  const header: Fact = {
    text: `${symbolLine(symbol)}${others.length > 0 ? `  (also ${others.join(', ')})` : ''}`,
    data: { [key]: { ...signedData(symbol), ...(merged.length > 0 && { merged_with: merged.map(symbolData) }) } },
    brief: { text: `${labelOf(symbol)}  ${placeOf(symbol)}`, data: { [key]: { id: symbol.id } } },
  };
  return [header, ...notices];
}
