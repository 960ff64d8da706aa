/**
 * Takes the preprocessor's lines out of a file. All branches of a conditional stay where each is whole by itself.
 * Otherwise the grammar could read only one, and that of a default build stays.
 */
import { evaluate, valueOfMacro } from './conditions.js';
import type { Token } from './tokens.js';

export interface Include {
  /** Angle brackets are kept, and quotes are not. */
  readonly specifier: string;
  readonly at: number;
}

export interface Macro {
  readonly start: number;
  readonly name: Token;
  /** Undefined for a macro that takes none. */
  readonly parameters: readonly Token[] | undefined;
  readonly headEnd: number;
  readonly body: readonly Token[];
  /** Defined only if it is not yet. */
  readonly isDefault: boolean;
  readonly followsUndef: boolean;
}

export interface Directives {
  readonly code: Token[];
  /** Code that the grammar does not get: conditions, and the branches that did not stay. */
  readonly aside: Token[];
  readonly includes: Include[];
  readonly macros: Macro[];
  readonly offsets: number[];
}

interface Branch {
  readonly from: number;
  readonly isTaken: boolean;
  /** As `#if 0`, which is a way to write a comment. */
  readonly isDead: boolean;
}

const CPP_VERSION = 201_703;

class Reader implements Directives {
  readonly code: Token[] = [];
  readonly aside: Token[] = [];
  readonly includes: Include[] = [];
  readonly macros: Macro[] = [];
  readonly offsets: number[] = [];
  readonly #open: Branch[][] = [];
  readonly #defined = new Map<string, number>();
  readonly #undefined = new Set<string>();
  #untaken = 0;
  #isDead = false;
  /** The name that the line before asked to be undefined. */
  #guard = '';

  constructor(
    private readonly text: string,
    isCpp: boolean,
  ) {
    if (isCpp) this.#defined.set('__cplusplus', CPP_VERSION);
  }

  addCode(token: Token): void {
    token.untaken = this.#untaken;
    if (!this.#isDead) this.code.push(token);
  }

  addDirective(hash: Token, [keyword, ...rest]: readonly Token[]): void {
    const [word, guard] = [keyword?.text ?? '', this.#guard];
    this.offsets.push(hash.start);
    this.#guard = '';
    if (word === 'endif') this.#close();
    else if (/^(?:(?:el)?if(?:n?def)?|else)$/.test(word)) this.#branch(word, rest);
    else if (this.#isDead || !rest[0]) return;
    else if (word === 'define') this.#define(hash, rest[0], rest.slice(1), guard);
    else if (word === 'undef' && this.#untaken === 0) {
      this.#defined.delete(rest[0].text);
      this.#undefined.add(rest[0].text);
    } else if (word === 'include' || word === 'import') {
      const written = /^(?:"(.+?)"|(<.+?>))/.exec(this.text.slice(rest[0].start, rest.at(-1)?.end));
      if (written) this.includes.push({ specifier: written[1] ?? written[0], at: rest[0].start + 1 });
    }
  }

  #define(hash: Token, name: Token, rest: readonly Token[], guard: string): void {
    const close = rest[0]?.text === '(' && rest[0].start === name.end ? rest.findIndex(({ text }) => text === ')') : -1;
    const body = rest.slice(close + 1);
    if (this.#untaken === 0) this.#defined.set(name.text, body.length > 0 ? evaluate(body, this.#defined) : 1);
    if (name.kind !== 'name' || (name.text === guard && rest.length === 0 && this.code.length === 0)) return;
    name.untaken = this.#untaken;
    const parameters = close < 0 ? undefined : rest.slice(0, close).filter(({ kind }) => kind === 'name');
    this.macros.push({
      start: hash.start,
      name,
      parameters,
      headEnd: (rest[close] ?? name).end,
      body,
      isDefault: name.text === guard,
      followsUndef: this.#undefined.has(name.text),
    });
  }

  #branch(word: string, condition: readonly Token[]): void {
    if (word.startsWith('if')) this.#open.push([]);
    const branches = this.#open.at(-1);
    if (!branches) return;
    const name = condition.find(({ kind, text }) => kind === 'name' && text !== 'defined')?.text ?? '';
    const holds = word.endsWith('def')
      ? (valueOfMacro(name, this.#defined) === undefined) === word.endsWith('ndef')
      : word === 'else' || evaluate(condition, this.#defined) !== 0;
    const isTaken = holds && !branches.some((branch) => branch.isTaken);
    branches.push({ from: this.code.length, isTaken, isDead: condition.length === 1 && condition[0]?.text === '0' });
    if (isTaken) this.#guard = name;
    this.#update();
    if (this.#isDead) return;
    for (const token of condition) if (token.kind === 'name' && token.text !== 'defined') this.aside.push(token);
  }

  #close(): void {
    const branches = this.#open.pop() ?? [];
    this.#update();
    const parts = branches.map(({ from }, at) => this.code.slice(from, branches[at + 1]?.from));
    const filled = parts.filter((part) => part.length > 0);
    if (filled.every((part) => isBalanced(part) && (filled.length === 1 || endsItem(part)))) return;
    const taken = parts[branches.findIndex(({ isTaken }) => isTaken)];
    const kept = taken ?? filled.find(isBalanced);
    this.code.length = branches[0]?.from ?? 0;
    for (const part of parts) for (const token of part) (part === kept ? this.code : this.aside).push(token);
  }

  #update(): void {
    this.#untaken = this.#open.filter((branches) => !branches.at(-1)?.isTaken).length;
    this.#isDead = this.#open.some((branches) => branches.at(-1)?.isDead);
  }
}

function isBalanced(tokens: readonly Token[]): boolean {
  let depth = 0;
  for (const { kind, text } of tokens) {
    if (kind === 'mark' && '([{'.includes(text)) depth++;
    else if (kind === 'mark' && ')]}'.includes(text)) depth--;
  }
  return depth === 0;
}

/** A long branch that ends otherwise ends in a macro. */
function endsItem(tokens: readonly Token[]): boolean {
  return ';},'.includes(tokens.at(-1)?.text ?? '') || tokens.some(({ text }) => text === '}');
}

export function readDirectives(text: string, tokens: readonly Token[], isCpp: boolean): Directives {
  const reader = new Reader(text, isCpp);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.text !== '#' || !token.startsLine) {
      reader.addCode(token);
      continue;
    }
    const from = at + 1;
    while (tokens[at + 1]?.startsLine === false) at++;
    reader.addDirective(token, tokens.slice(from, at + 1));
  }
  return reader;
}
