/** Parses YAML, and mends what is broken, since an unclosed quote or bracket would take the rest of the file with it. */
import { isCollection, isScalar, parseAllDocuments, visit, type Document, type YAMLError } from 'yaml';
import { lineFinder } from '../drafts.js';

export interface ParsedYaml {
  readonly documents: readonly Document.Parsed[];
  /** The text that the documents' offsets are in. It has the lines of the original. */
  readonly text: string;
  readonly errorLines: readonly number[];
}

// Each repair parses the file again.
const MAX_REPAIRS = 12;
const MAX_REPARSED_CHARACTERS = 1_500_000;
// With more than this, the text is not YAML with a few slips, and errors are slow to make.
const MAX_MENDED_ERRORS = 2000;
// With this schema every scalar is a string, so `on` and `1.10` stay as they are written.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, logLevel: 'silent' } as const;
// Most parsers accept these under their key, where the specification wants them indented.
const CLOSING_BRACKETS = /^ *[\]}][\]}, ]*(?:#.*)?$/gm;
const KEY_OF_LINE = /^ *(?:- +)*[\w./-]+:(?= )/;

/** The parser complains where an unclosed value ends, and the mistake is where it starts. */
function causeOf(document: Document.Parsed, { code, pos: [offset] }: YAMLError): number {
  let cause = offset;
  if (code === 'RESOURCE_EXHAUSTION') return cause;
  visit(document, (_, node) => {
    const isDelimited = isScalar(node) ? node.type?.startsWith('QUOTE') : isCollection(node) && node.flow;
    const range = isDelimited && (isScalar(node) || isCollection(node)) ? node.range : undefined;
    if (!range || range[0] > offset || offset > range[2] + 1) return undefined;
    cause = range[0];
    return visit.BREAK;
  });
  return cause;
}

export function parseYaml(original: string): ParsedYaml {
  const lines = original.replace(CLOSING_BRACKETS, ' $&').split('\n');
  const errorLines = new Set<number>();
  let repairs = Math.min(MAX_REPAIRS, Math.floor(MAX_REPARSED_CHARACTERS / (original.length + 1)));
  for (let attempt = 0; ; attempt++) {
    const text = lines.join('\n');
    const documents = [...parseAllDocuments(text, OPTIONS)];
    const broken = documents.filter(({ errors }) => errors.length > 0);
    const isLast = broken.length === 0 || attempt > repairs;
    if (isLast) return { documents, text, errorLines: [...errorLines].sort((a, b) => a - b) };
    if (broken.some(({ errors }) => errors.length > MAX_MENDED_ERRORS)) repairs = attempt;
    const lineAt = lineFinder(text);
    // The last repair takes every line with an error, so that no broken value is read as a key.
    const offsets = broken.flatMap((document) =>
      attempt < repairs
        ? causeOf(document, document.errors[0] as YAMLError)
        : document.errors.map(({ pos: [offset] }) => offset),
    );
    for (let line of new Set(offsets.map(lineAt))) {
      while (line < lines.length && lines[line - 1]?.trim() === '') line++;
      const key = errorLines.has(line) ? undefined : KEY_OF_LINE.exec(lines[line - 1] ?? '')?.[0];
      lines[line - 1] = key ?? '';
      errorLines.add(line);
    }
  }
}
