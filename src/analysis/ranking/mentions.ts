/** What a task spells out: stack frames, paths, identifiers, messages and requests. Nothing here knows the repository. */

export interface PathMention {
  /** With forward slashes. It may be absolute, or from another machine. */
  readonly path: string;
  readonly line: number | undefined;
  /** The function that a stack frame or `file:name` gives, after its type if that is given too. */
  readonly name: string | undefined;
  readonly isFrame: boolean;
}

export interface IdentifierMention {
  /** Dotted where it was qualified. */
  readonly text: string;
  readonly isInTitle: boolean;
  readonly isCalled: boolean;
}

export interface RequestMention {
  /** In upper case. */
  readonly method: string | undefined;
  readonly path: string;
}

export interface Mentions {
  /** Stack frames come in order, that of the failure first. */
  readonly paths: readonly PathMention[];
  readonly identifiers: readonly IdentifierMention[];
  readonly messages: readonly string[];
}

type Place = Omit<PathMention, 'isFrame'>;

// Each costs one lookup. Only a megabyte of logs has more.
const MAX_OF_A_KIND = 10_000;
const MAX_MESSAGES = 12;
const MIN_MESSAGE_WORDS = 3;
const MAX_REQUESTS = 4;

const PYTHON_FRAME = /File "([^"]+)", line (\d+)(?:, in (\w+))?/;
const FRAME_OPENING = /^\s*(?:at|\u276F) (?:async |new )?(?:([\w$.<>#]+) (?:\[as \w+\] )?)?/;
const GO_FRAME = /^\s+\S+\.go:\d+/;
const GO_RECEIVER = /\(\*?(\w+)(?:\[[^\]]*\])?\)\./g;
const GO_CALL = /(\w+\.\w+?)(?:\.func\d+(?:\.\d+)*)?(?:\[\.\.\.\])?\([^()]*\)\s*$/;
const PATH =
  /(?<![\p{L}\p{N}_@$+~./-])([\p{L}\p{N}_@$+~./-]+\.[A-Za-z]\w{0,5})(?![\w/])(?:\?[\w=&]*)?(?:(?::|#L|\(|[`"]?,? (?:at |on )?lines? )(\d+)|(?:::?|#)([A-Za-z_][\w.]*\w))?/gu;
const LINE_BEFORE_PATH = /\blines? (\d+)(?:-\d+)? (?:of|in) `?$/;
const IDENTIFIER =
  /(?<![\p{L}\p{M}\p{N}_$/.-])[\p{L}_$][\p{L}\p{M}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{M}\p{N}_$]*)*/gu;
const CODE_SHAPE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_|\w[.:#]+\w{2}/;
const QUOTED = /"[^"]+"|(?<!\w)'[^']+'(?!\w)|`[^`]+`|\u201C[^\u201D]+\u201D/g;
const AFTER_LABEL = /(?:error|exception|warning|panic|fatal|failed|denied|note)\w*\]?: +(.+)/i;
// A link to another host is to a tracker or a manual, unless a method stands before it.
const REQUEST =
  /(?<![^\s`'"(])(?:(GET|POST|PUT|PATCH|DELETE) +[`'"]?(?:https?:\/\/[^\s/]+)?|https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\d+)?)?(\/[A-Za-z][\w.~@%:<>{}/-]*)/g;
const FILE_SYSTEM_PATH =
  /^\/(?:usr|home|tmp|etc|var|opt|dev|proc|bin|lib|mnt|root|private|Users)\/|\.[a-z]\w{0,5}(?::\d+)*$/;

function isFrame(line: string): boolean {
  return PYTHON_FRAME.test(line) || GO_FRAME.test(line) || (FRAME_OPENING.test(line) && /:\d/.test(line));
}

function placesOn(line: string, previous: string): Place[] {
  const [, file, number, inside] = PYTHON_FRAME.exec(line) ?? [];
  if (file !== undefined) return [{ path: file, line: Number(number), name: inside }];
  const written = GO_FRAME.test(line) ? GO_CALL.exec(previous.replace(GO_RECEIVER, '$1.')) : FRAME_OPENING.exec(line);
  const caller = written?.[1]?.includes('<') ? undefined : written?.[1];
  return [...line.matchAll(PATH)].map(({ 1: path = '', 2: after, 3: name, index }) => {
    const at = after ?? LINE_BEFORE_PATH.exec(line.slice(Math.max(index - 30, 0), index))?.[1];
    return { path, line: at ? Number(at) : undefined, name: name ?? (at ? caller : undefined) };
  });
}

function pathsIn(lines: readonly string[]): PathMention[] {
  const plain: Place[] = [];
  const outermostFirst: Place[] = [];
  const innermostFirst: Place[] = [];
  for (const [at, raw] of lines.entries()) {
    const line = raw.replace(/\\+/g, '/');
    const frames = PYTHON_FRAME.test(line) ? outermostFirst : innermostFirst;
    for (const place of placesOn(line, lines[at - 1] ?? '')) (isFrame(line) && place.line ? frames : plain).push(place);
  }
  return [
    ...plain.slice(0, MAX_OF_A_KIND).map((place) => ({ ...place, isFrame: false })),
    ...[...outermostFirst.reverse(), ...innermostFirst]
      .slice(0, MAX_OF_A_KIND)
      .map((place) => ({ ...place, isFrame: true })),
  ];
}

function identifiersIn(lines: readonly string[]): IdentifierMention[] {
  const found = new Map<string, IdentifierMention>();
  for (const [at, raw] of lines.entries()) {
    if (isFrame(raw) || GO_FRAME.test(lines[at + 1] ?? '')) continue;
    const line = raw.replace(GO_RECEIVER, '$1.');
    for (const { 0: written, index } of line.matchAll(IDENTIFIER)) {
      const [before, after] = [line[index - 1], line[index + written.length]];
      const isCalled =
        (after === '(' && !line.startsWith('(s)', index + written.length)) || (at === 0 && written === line.trim());
      const isCode = isCalled || CODE_SHAPE.test(written) || (before === '`' && after === '`');
      const text = written.replace(/::|#/g, '.');
      if (isCode && after !== '/' && !found.has(text) && found.size < MAX_OF_A_KIND)
        found.set(text, { text, isInTitle: at === 0, isCalled });
    }
  }
  return [...found.values()];
}

function messagesIn(lines: readonly string[]): string[] {
  const labelled = lines.flatMap((line) => AFTER_LABEL.exec(line)?.[1] ?? []);
  const quoted = lines.flatMap((line) => (line.match(QUOTED) ?? []).map((text) => text.slice(1, -1)));
  // A message is often pasted with nothing around it.
  const bare = lines.length <= 3 ? lines : [];
  // What a message quotes is a value, which its source does not have.
  const messages = [...labelled, ...quoted, ...bare].map((text) => text.replace(QUOTED, ' ').trim());
  return [...new Set(messages.filter((text) => text.split(/\s+/).length >= MIN_MESSAGE_WORDS))].slice(0, MAX_MESSAGES);
}

export function requestsIn(lines: readonly string[]): RequestMention[] {
  const found = new Map<string, RequestMention>();
  for (const line of lines) {
    for (const [, method, written = ''] of line.matchAll(REQUEST)) {
      const path = written.replace(/[.:]+$/, '');
      if (found.size < MAX_REQUESTS && (method || !FILE_SYSTEM_PATH.test(path)))
        found.set(`${method} ${path}`, { method, path });
    }
  }
  return [...found.values()];
}

export function mentionsIn(lines: readonly string[]): Mentions {
  return { paths: pathsIn(lines), identifiers: identifiersIn(lines), messages: messagesIn(lines) };
}
