/** Respells the uses of macros that no grammar can read, so that what stands around them parses. */
import { Heads, type Place } from './heads.js';
import { pairBrackets, type Token } from './tokens.js';
import { ANNOTATION, CONTROL_WORDS, looksLikeMacro, PRIMITIVES, QUALIFIERS, SPECIFIERS, wordsOf } from './words.js';

/** A macro in the place of a function's head, as `TEST(Store, Saves) {`. */
export interface Definer {
  readonly name: Token;
  readonly args: readonly (readonly Token[])[];
  readonly end: number;
}

const ACCESS = wordsOf('public protected private signals Q_SIGNALS');
const BEFORE_VALUE = wordsOf('return else do case throw new co_return co_await co_yield');
const ASSEMBLY = wordsOf('asm __asm __asm__');
// No real file nests namespaces and classes so deeply, and each level is a call.
const MAX_DEPTH = 100;

/** Valid C++ that the grammar lacks: `new T*[n]`, `delete[] *p`, `T::*member`, `object->*member` and `(a = b, c)`. */
function hideRareForm(list: Heads, at: number): void {
  const [before, { text }, next] = [list.at(at - 1), list.at(at), list.at(at + 1)];
  if (text === '*' && next.text === '[') list.hide(at);
  else if (text === 'delete' && next.text === '[' && before.text !== 'operator') list.hide(at + 1, at + 3);
  else if (text === '::' && next.text === '*' && before.kind === 'name') list.hide(at - 1, at + 1);
  else if ((text === '->' || text === '.') && next.text === '*') list.hide(at);
  else if (text === '(' && list.at(at + 2).text === '=' && before.kind === 'mark' && !')]>'.includes(before.text))
    for (const [, comma] of list.partsOf(at).slice(0, -1)) list.at(comma).shown = '+';
}

/** As in `EXPORT(void start(int how));`. */
function wrapsFunctionHead(list: Heads, at: number): boolean {
  const close = list.at(at + 1).text === '(' ? list.at(at + 1).partner : -1;
  if (close < 0 || !';{}'.includes(list.at(at - 1).text) || !looksLikeMacro(list.at(at))) return false;
  const parameters = list.at(close - 1).text === ')' ? list.at(close - 1).partner : -1;
  const head = list.tokens.slice(at + 2, Math.max(parameters, 0));
  const [first, second] = head;
  if (!first || !second || BEFORE_VALUE.has(first.text) || /^(?:sizeof|not|delete)$/.test(first.text)) return false;
  return (
    head.every(({ kind, text }) => kind === 'name' || text === '*') && (second.kind === 'name' || !list.isName(at + 2))
  );
}

/** Leaves out what is hidden wherever it stands. */
function withoutAnnotations(tokens: readonly Token[], isCpp: boolean): Token[] {
  pairBrackets(tokens);
  const list = new Heads(tokens, false);
  for (let at = 0; at < tokens.length; at++) {
    const { kind, text } = list.at(at);
    if (text === '[' && list.at(at + 1).text === '[') list.hide(at, list.after(at));
    if (isCpp) hideRareForm(list, at);
    if (kind !== 'name') continue;
    if (wrapsFunctionHead(list, at)) for (const each of [at, at + 1, list.at(at + 1).partner]) list.hide(each);
    else if (ASSEMBLY.has(text)) list.hide(at, list.after(list.find(at, at + 3, '(', '{')));
    else if (ANNOTATION.test(text))
      list.hide(at, /attr|spec|ragma|lignas/.test(text) && list.at(at + 1).text === '(' ? list.after(at + 1) : at + 1);
  }
  const rest = tokens.filter(({ shown }) => shown !== '');
  for (const token of rest) token.partner = -1;
  return rest;
}

export class Unmasker extends Heads {
  /** By the offset of the macro's name. */
  readonly definers = new Map<number, Definer>();
  /** The macros that stand for fields, by the offset of the brace that opens their struct. */
  readonly fieldMacros = new Map<number, Token[]>();
  /** The first bracket that has no partner. */
  readonly unpaired: Token | undefined;
  #depth = 0;

  constructor(tokens: readonly Token[], isCpp: boolean) {
    super(withoutAnnotations(tokens, isCpp), isCpp);
    this.unpaired = pairBrackets(this.tokens);
  }

  declarations(from: number, to: number, place: Place, recordName = ''): void {
    if (++this.#depth <= MAX_DEPTH) {
      for (let at = from; at < to;) {
        const next = this.#label(at, place) ?? this.#macroAlone(at, to, place, recordName, from - 1);
        at = Math.max(next ?? this.#declaration(at, to, place), at + 1);
      }
    }
    this.#depth--;
  }

  #label(at: number, place: Place): number | undefined {
    const { text } = this.at(at);
    const colon = this.find(at, at + 3, ':');
    if (text === ';' || text === '}') {
      // A semicolon after a function or a hidden macro is no member.
      if (text === ';') this.hide(at);
      return at + 1;
    }
    if (place !== 'record' || !this.isCpp || !ACCESS.has(text) || colon > at + 2) return undefined;
    if (this.isName(at)) this.hide(at, colon + 1);
    else this.hide(at + 1, colon);
    return colon + 1;
  }

  #macroAlone(at: number, to: number, place: Place, recordName: string, open: number): number | undefined {
    const name = this.at(at);
    if (!this.isName(at) || name.text === recordName || name.text === 'main') return undefined;
    const hasArguments = this.at(at + 1).text === '(';
    const end = hasArguments ? this.after(at + 1) : at + 1;
    const next = this.at(end);
    if (hasArguments && next.text === '{' && name.text.length > 2) {
      const args = this.partsOf(at + 1).map(([from, until]) => this.tokens.slice(from, until));
      this.definers.set(name.start, { name, args, end: this.at(end - 1).end });
      name.shown = 'T f';
      this.hide(at + 2, end - 1);
      this.statements(end, this.after(end));
      return this.after(end);
    }
    const namesNext =
      this.isName(end) &&
      !looksLikeMacro(next) &&
      ['(', ';', '[', '=', ',', ':'].includes(this.at(this.afterName(end)).text);
    const endsLine =
      next.startsLine && next.kind === 'name' && !namesNext && !(hasArguments && next.text === 'override');
    const isType =
      !hasArguments && looksLikeMacro(next) && ['(', ';'].includes(this.at(end + 1).text) && place === 'file';
    if (end < to && next.text !== ';' && !(endsLine && looksLikeMacro(name) && !isType)) return undefined;
    this.hide(at, end);
    if (place === 'record' && !hasArguments) {
      const { start } = this.at(open);
      this.fieldMacros.set(start, [...(this.fieldMacros.get(start) ?? []), name]);
    }
    return end;
  }

  /** Returns the position after the declaration that starts at `start`. */
  #declaration(start: number, to: number, place: Place): number {
    let from = start;
    while (this.isCpp && this.at(from).text === 'template') from = this.afterAngles(from + 1) ?? from + 1;
    let end = this.find(from, to, ';', '{', '=', 'operator');
    if (this.at(end).text === 'operator') end = this.find(this.afterName(end), to, ';', '{', '=');
    if (this.isCpp && this.at(from).text === 'using') return this.find(from, to, ';') + 1;
    if (this.at(end).text === '{') {
      const close = this.at(end).partner < 0 ? to : this.at(end).partner;
      const namespace = this.isCpp ? this.find(from, end, 'namespace') : end;
      if (namespace < end || this.at(end - 1).kind === 'string') {
        for (let at = from; at < namespace && this.isName(at); at++) this.hide(at);
        if (namespace < end) this.hideTrailing(this.afterName(namespace + 1), end);
        this.declarations(end + 1, close, 'file');
        return close + 1;
      }
      const afterRecord = this.#record(from, end, to);
      if (afterRecord !== undefined) return afterRecord;
    }
    if (
      this.isRecordKey(from) &&
      end === from + 3 &&
      looksLikeMacro(this.at(from + 1)) &&
      this.at(from).text === 'class'
    )
      this.hide(from + 1);
    const afterParameters = end > from ? this.tidy(from, end, place) : from;
    if (this.at(end).text === ';') return this.#oldStyleDefinition(from, afterParameters ?? end, to) ?? end + 1;
    let last = end;
    if (afterParameters === undefined || this.at(end).text === '=') last = this.find(end, to, ';');
    else if (this.find(afterParameters, end, ':') < end) {
      // The braces of `: size{0}` are not the body.
      while (last < to && (this.isName(last - 1) || this.at(last - 1).text === '>'))
        last = this.find(this.after(last), to, '{');
    }
    this.statements(end, this.after(last));
    return this.after(last);
  }

  /** `char *name(a) int a; { ... }`, which the grammar reads only without the star. */
  #oldStyleDefinition(from: number, afterParameters: number, to: number): number | undefined {
    const { kind, shown } = this.at(afterParameters);
    if (this.isCpp || kind !== 'name' || shown === '') return undefined;
    const open = this.find(afterParameters, to, '{');
    if (open === to || this.at(open - 1).text !== ';') return undefined;
    for (let at = from; at < afterParameters; at++) if (this.at(at).text === '*') this.hide(at);
    this.statements(open, this.after(open));
    return this.after(open);
  }

  /** If the brace at `open` is that of a struct, class or enum, returns the position after its declaration. */
  #record(from: number, open: number, to: number): number | undefined {
    let key = from;
    while (key < open && !this.isRecordKey(key)) key = this.after(key);
    if (key >= open) return undefined;
    const names: [from: number, to: number][] = [];
    let at = key + (this.isRecordKey(key + 1) ? 2 : 1);
    while (this.isName(at) && this.at(at).text !== 'final') {
      const hasArguments = looksLikeMacro(this.at(at)) && this.at(at + 1).text === '(';
      names.push([at, (at = hasArguments ? this.after(at + 1) : this.afterName(at))]);
    }
    if (at !== open && this.at(at).text !== ':' && this.at(at).text !== 'final') return undefined;
    const name =
      names.findLast(([first]) => !looksLikeMacro(this.at(first))) ??
      names.findLast(([first]) => this.at(first + 1).text !== '(');
    for (const each of names) if (each !== name) this.hide(...each);
    for (let before = from; before < key; before = this.after(before))
      if (!SPECIFIERS.has(this.at(before).text)) this.hide(before, this.after(before));
    const close = this.at(open).partner < 0 ? to : this.at(open).partner;
    if (this.at(key).text === 'enum') this.#enumerators(open, close);
    else this.declarations(open + 1, close, 'record', name && this.at(this.#lastNameIn(...name)).text);
    const end = this.find(close + 1, to, ';', '=');
    const isPacked = /PACK|ALIGN|ATTR/.test(this.at(close + 1).text) && looksLikeMacro(this.at(close + 1));
    if (isPacked && (this.at(from).text !== 'typedef' || this.at(close + 2).text !== ';'))
      this.hide(close + 1, this.at(close + 2).text === '(' ? this.after(close + 2) : close + 2);
    else if (this.isName(close + 1) && looksLikeMacro(this.at(close + 2))) this.hideTrailing(close + 2, end);
    const last = this.find(end, to, ';');
    this.statements(end, last);
    return last + 1;
  }

  #lastNameIn(from: number, to: number): number {
    return this.find(from, to, '<') - 1;
  }

  /** A macro that stands for several enumerators is hidden with its comma. */
  #enumerators(open: number, close: number): void {
    for (let at = open + 1; at < close;) {
      const comma = this.find(at, close, ',');
      if (this.at(at + 1).text === '(' || (this.isName(at + 1) && this.at(at + 1).startsLine)) {
        const end = this.at(at + 1).text === '(' ? this.after(at + 1) : at + 1;
        this.hide(at, end === comma && comma < close ? end + 1 : end);
        at = end === comma ? end + 1 : end;
      } else {
        this.hideTrailing(at + 1, this.find(at, comma, '='));
        at = comma + 1;
      }
    }
  }

  /** For a function's body, an initial value, or the body of a macro. */
  statements(from: number, to: number): void {
    let before = from - 1;
    for (let at = from; at < to && at < this.tokens.length; at++) {
      const token = this.at(at);
      if (token.kind === 'string') this.#joinStrings(at);
      else if (token.kind === 'number' && looksLikeMacro(this.at(at + 1))) this.hide(at + 1);
      else if (token.kind === 'name' && token.shown !== '') {
        const starts = before < from ? from === 0 : this.#startsStatement(before);
        const open = starts && this.#mayStartRecord(at) ? this.find(at, to, ';', '{', '=', '(') : at;
        const afterRecord = this.at(open).text === '{' ? this.#record(at, open, to) : undefined;
        if (afterRecord !== undefined) at = afterRecord - 1;
        else if (starts) this.#statement(at, to);
        if (this.isName(at) && this.at(at + 1).text === '(' && token.shown !== '') this.#call(at, before);
      }
      if (this.at(at).shown !== '') before = at;
    }
  }

  #mayStartRecord(at: number): boolean {
    return this.#depth < MAX_DEPTH && [at, at + 1, at + 2].some((each) => this.isRecordKey(each));
  }

  #startsStatement(before: number): boolean {
    const { text, partner } = this.at(before);
    if (text === ')') return ['if', 'for', 'while'].includes(this.at(partner - 1).shown);
    return text === ';' || text === '{' || text === '}' || text === ':' || text === 'else';
  }

  #statement(at: number, to: number): void {
    const token = this.at(at);
    if (this.isName(at) && this.at(at + 1).text === '(') return this.#statementMacro(at, to);
    const next = this.at(at + 1);
    const declaresNext = this.isName(at + 1) && ['=', ';', ',', '['].includes(this.at(at + 2).text);
    if (
      looksLikeMacro(token) &&
      (next.text === '{' ? !this.isCpp || next.startsLine : next.startsLine && next.kind === 'name' && !declaresNext)
    )
      return this.hide(at);
    if (!this.isName(at) && !SPECIFIERS.has(token.text) && !PRIMITIVES.has(token.text)) return;
    const end = this.find(at, to, ';', '=', '(', '{', '[', ',', ':');
    const hasOnlyWords = this.tokens
      .slice(at, end)
      .every(({ kind, text }) => (kind === 'name' && !CONTROL_WORDS.has(text)) || text === '*');
    if (
      hasOnlyWords &&
      end - at > 2 &&
      this.at(at + 1).kind === 'name' &&
      this.tokens.slice(at, end).some(looksLikeMacro)
    )
      this.tidy(at, end, 'inner');
    if (this.isCpp) this.#directInitializer(at);
  }

  /** `for_each(item, list) { ... }` is read as `if (item, list) { ... }`. */
  #statementMacro(at: number, to: number): void {
    const [name, end] = [this.at(at), this.after(at + 1)];
    const next = this.at(end);
    const isMacro = looksLikeMacro(name) || /each/i.test(name.text);
    if (isMacro && next.text === '}' && next.startsLine) return this.hide(at, end);
    if (end >= to || (next.text !== '{' && !(isMacro && next.kind === 'name'))) return;
    const isInList = next.kind === 'name' && this.at(this.find(end, to, ';', '}', ',')).text !== ';';
    const declaresNext = this.isName(end) && this.isName(end + 1);
    if (
      isInList ||
      declaresNext ||
      /^(?:case|default)$/.test(next.text) ||
      end === at + 3 ||
      name.text.length < 2 ||
      SPECIFIERS.has(next.text) ||
      PRIMITIVES.has(next.text)
    )
      this.hide(at, end);
    else name.shown = 'if';
  }

  /** The grammar reads `Lock guard(mutex);` as a prototype, and `Lock guard{mutex};` as what it is. */
  #directInitializer(from: number): void {
    let at = from;
    while (SPECIFIERS.has(this.at(at).text)) at++;
    if (!this.isName(at)) return;
    const open = this.afterName(at) + 1;
    const close = this.at(open).partner;
    if (!this.isName(open - 1) || this.at(open).text !== '(' || close <= open + 1) return;
    if (![';', ','].includes(this.at(close + 1).text) || this.#isNoValue(open + 1, this.find(open + 1, close, ',')))
      return;
    [this.at(open).shown, this.at(close).shown] = ['{', '}'];
  }

  /** A macro's arguments may be types, operators or statements. */
  #call(name: number, before: number): void {
    const { kind, text } = this.at(before);
    if (kind === 'name' && !BEFORE_VALUE.has(text)) return;
    // The grammar has a rule of its own for this one, which wants the type.
    if (this.at(name).text === 'offsetof') this.at(name).shown = 'OFFSETOF';
    const parts = this.partsOf(name + 1, this.isCpp);
    for (const [from, to] of parts) {
      if (from === to) {
        if (parts.length > 1) this.hide(this.at(to).text === ',' ? to : from - 1);
      } else if (this.#isNoValue(from, to)) {
        this.hide(from, to);
        this.at(from).shown = '0';
      }
    }
  }

  #isNoValue(from: number, to: number): boolean {
    const [first, last] = [this.at(from), this.at(to - 1)];
    if (PRIMITIVES.has(first.text)) return this.at(from + 1).text !== '(' && this.at(from + 1).text !== '{';
    if (this.isRecordKey(from) || (SPECIFIERS.has(first.text) && !this.isName(from) && first.text !== 'typename'))
      return true;
    if (CONTROL_WORDS.has(first.text)) return !/sizeof|lignof|Generic/.test(first.text);
    if (first.text === '{') return this.find(from + 1, first.partner, ';') < first.partner;
    const isStep = (last.text === '+' || last.text === '-') && to - from > 2;
    const endsOpen =
      last.kind === 'mark' &&
      !isStep &&
      !(to - from > 1 && first.text !== '>' && [')', ']', '}', '>', '...'].includes(last.text));
    return endsOpen || (this.isName(from) && from + 1 < to && this.isName(from + 1)) || this.find(from, to, ';') < to;
  }

  /** Macros between strings are strings too. */
  #joinStrings(at: number): void {
    if (this.at(at).shown === '') return;
    for (let from = at; ;) {
      const name = this.at(from - 1).text === ')' ? this.at(from - 1).partner - 1 : from - 1;
      if (!this.isName(name) || this.at(name).shown !== this.at(name).text || QUALIFIERS.has(this.at(name).text)) break;
      this.hide(name, from);
      from = name;
    }
    let end = at + 1;
    while (this.at(end).kind === 'string' || this.isName(end))
      end = this.isName(end) && this.at(end + 1).text === '(' ? this.after(end + 1) : end + 1;
    this.hide(at + 1, end);
  }
}
