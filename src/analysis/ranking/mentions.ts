/** What a task spells out: stack frames, paths, identifiers and messages. Nothing here knows the repository. */

export interface PathMention {
  /** With forward slashes. It may be absolute, or from another machine. */
  readonly path: string;
  readonly line: number | undefined;
  /** The function that a stack frame names. */
  readonly name: string | undefined;
  readonly isFrame: boolean;
}

type Place = Omit<PathMention, 'isFrame'>;

export interface Mentions {
  /** Stack frames come in order, that of the failure first. */
  readonly paths: readonly PathMention[];
  /** Dotted where they were qualified. */
  readonly identifiers: readonly { readonly text: string; readonly isInTitle: boolean }[];
  readonly messages: readonly string[];
}

// A report of any length has said what it is about by then.
const MAX_OF_A_KIND = 200;
const MAX_MESSAGES = 12;
// Minified code and encoded data name nothing, and would make the patterns below slow.
const MAX_LINE_LENGTH = 2000;
const MAX_RUN_LENGTH = 300;

const PYTHON_FRAME = /File "([^"]+)", line (\d+)(?:, in (\w+))?/;
const FRAME_OPENING = /^\s*(?:at|\u276F) (?:async |new )?(?:([\w$.<>#]+) (?:\[as \w+\] )?)?/;
const GO_CALL = /(\w+)(?:\.func\d+)*(?:\[\.\.\.\])?\([^()]*\)$/;
const PATH =
  /(?<![\p{L}\p{N}_@$+~./-])([\p{L}\p{N}_@$+~./-]+\.[A-Za-z]\w{0,5})(?![\w/])(?:\?[\w=&]*)?(?:(?::|#L|\(|", line )(\d+))?/gu;
const IDENTIFIER = /(?<![\w$/.-])[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*/g;
const CODE_SHAPE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_|\w[.:#]+\w{2}/;
const QUOTED = /"([^"]+)"|(?<!\w)'([^']+)'(?!\w)|`([^`]+)`|\u201C([^\u201D]+)\u201D/g;
const AFTER_LABEL = /(?:error|exception|warning|panic|fatal|failed|denied|note)\w*\]?: +(.+)/i;
const MIN_MESSAGE_WORDS = 3;

function pathsOn(line: string, previous: string): Place[] {
  const [, file, number, name] = PYTHON_FRAME.exec(line) ?? [];
  if (file !== undefined) return [{ path: file, line: Number(number), name }];
  const caller =
    FRAME_OPENING.exec(line)?.[1]?.split('.').at(-1) ??
    (/\.go:\d+/.test(line) ? GO_CALL.exec(previous.trim())?.[1] : undefined);
  return [...line.matchAll(PATH)].map(([, path = '', at]) => ({
    path,
    line: at ? Number(at) : undefined,
    name: at ? caller : undefined,
  }));
}

function pathsIn(lines: readonly string[]): PathMention[] {
  const plain: Place[] = [];
  const outermostFirst: Place[] = [];
  const innermostFirst: Place[] = [];
  for (const [at, raw] of lines.entries()) {
    const line = raw.replace(/\\+/g, '/');
    const isFrame = FRAME_OPENING.test(line) || /^\s+\S+\.go:\d+/.test(line);
    for (const mention of pathsOn(line, lines[at - 1] ?? ''))
      (PYTHON_FRAME.test(line) ? outermostFirst : isFrame && mention.line ? innermostFirst : plain).push(mention);
  }
  const frames = [...outermostFirst.reverse(), ...innermostFirst].slice(0, MAX_OF_A_KIND);
  return [
    ...plain.slice(0, MAX_OF_A_KIND).map((mention) => ({ ...mention, isFrame: false })),
    ...frames.map((mention) => ({ ...mention, isFrame: true })),
  ];
}

function identifiersIn(lines: readonly string[]): Mentions['identifiers'] {
  const found = new Map<string, boolean>();
  for (const [at, line] of lines.entries()) {
    if (PYTHON_FRAME.test(line) || (FRAME_OPENING.test(line) && /:\d/.test(line))) continue;
    for (const { 0: written, index } of line.matchAll(IDENTIFIER)) {
      const [before, after] = [line[index - 1], line[index + written.length]];
      const isCode =
        CODE_SHAPE.test(written) || after === '(' || (before === '`' && after === '`') || written === line.trim();
      const text = written.replace(/::|#/g, '.');
      if (isCode && after !== '/' && !found.has(text) && found.size < MAX_OF_A_KIND) found.set(text, at === 0);
    }
  }
  return [...found].map(([text, isInTitle]) => ({ text, isInTitle }));
}

function messagesIn(lines: readonly string[]): string[] {
  const labelled = lines.flatMap((line) => AFTER_LABEL.exec(line)?.[1] ?? []);
  const quoted = lines.flatMap((line) => [...line.matchAll(QUOTED)].map((match) => match[0].slice(1, -1)));
  // A message is often pasted with nothing around it.
  const bare = lines.length <= 3 ? lines : [];
  const isSentence = (text: string): boolean => text.trim().split(/\s+/).length >= MIN_MESSAGE_WORDS;
  return [...new Set([...labelled, ...quoted, ...bare].filter(isSentence))].slice(0, MAX_MESSAGES);
}

export function mentionsIn(task: string): Mentions {
  const lines = task
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => line.slice(0, MAX_LINE_LENGTH).replace(/\S+/g, (run) => (run.length > MAX_RUN_LENGTH ? '' : run)))
    .filter((line) => line.trim() !== '');
  return { paths: pathsIn(lines), identifiers: identifiersIn(lines), messages: messagesIn(lines) };
}
