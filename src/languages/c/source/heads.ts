/** Hides the macros in the head of a declaration, which leaves one type and one name: `API int CALL f(int x UNUSED) PURE`. */
import { TokenList, type Token } from './tokens.js';
import { isKeyword, looksLikeMacro, PRIMITIVES, QUALIFIERS, SPECIFIERS, TYPE_OPERATORS } from './words.js';

/** A name with its qualifiers and template arguments, a macro with its arguments, or a type that a keyword starts. */
interface Unit {
  readonly from: number;
  readonly to: number;
  readonly form: 'keyword' | 'name' | 'macro' | 'call';
  readonly followsPointer: boolean;
}

/** A function's name may be in parentheses. The name that follows a type in any other place is a pointer's. */
export type Place = 'file' | 'record' | 'inner';

const DECORATION = /API|EXPORT|EXTERN|IMPORT|INLINE|CALL|PUBLIC|STATIC|ATTR|UNUSED|DEPRECATED|CONSTEXPR|DECL|^_/;
const POINTERS = new Set(['*', '&', '&&', '^']);

export class Heads extends TokenList {
  constructor(
    tokens: readonly Token[],
    readonly isCpp: boolean,
  ) {
    super(tokens);
  }

  isName(position: number): boolean {
    const { kind, text } = this.at(position);
    return kind === 'name' && !isKeyword(text, this.isCpp);
  }

  isRecordKey(position: number): boolean {
    const { text } = this.at(position);
    return text === 'struct' || text === 'union' || text === 'enum' || (this.isCpp && text === 'class');
  }

  /** The position after `a::b<c>::d`. An operator's name runs up to its parameters. */
  afterName(from: number): number {
    let at = from;
    do {
      if (this.at(at).text === '::') at++;
      if (this.isCpp && this.at(at).text === 'operator') return this.find(at + 2, this.tokens.length, '(', ';');
      if (this.at(at).text === '~' || (this.isCpp && this.at(at).text === 'template')) at++;
      if (this.at(at).kind !== 'name') return at;
      at = (this.isCpp ? this.afterAngles(at + 1) : undefined) ?? at + 1;
    } while (this.at(at).text === '::');
    return at;
  }

  /** Returns the position after the parameters, if the head has any. */
  tidy(from: number, to: number, place: Place): number | undefined {
    const units: Unit[] = [];
    let followsPointer = false;
    let at = from;
    const add = (end: number, form: Unit['form']): void => {
      units.push({ from: at, to: end, form, followsPointer });
      at = end;
    };
    while (at < to) {
      const { text, kind } = this.at(at);
      if (POINTERS.has(text)) [followsPointer, at] = [true, at + 1];
      else if (kind === 'string' || text === '...' || (SPECIFIERS.has(text) && !this.isName(at))) at++;
      else if (PRIMITIVES.has(text)) add(at + 1, 'keyword');
      else if (TYPE_OPERATORS.has(text)) add(this.after(at + 1), 'keyword');
      else if (this.isRecordKey(at)) add(this.afterName(at + (this.isRecordKey(at + 1) ? 2 : 1)), 'keyword');
      else if (text === '(') return this.#finish(units, this.#afterGroupedName(at, place), to);
      else if (!this.isName(at) && text !== '::' && text !== '~' && text !== 'operator') break;
      else {
        const end = this.afterName(at);
        const isMacro = end === at + 1 && looksLikeMacro(this.at(at));
        if (end >= to || this.at(end).text !== '(' || this.at(end).partner < 0) add(end, isMacro ? 'macro' : 'name');
        else if (this.#isPrefixCall(at, end, to, units)) add(this.after(end), 'call');
        else if (isMacro && this.#unwrapsDeclarator(at, units, place === 'file' && this.at(from).text !== 'typedef'))
          return this.#finish(units, this.at(at + 2).text === '(' ? at + 2 : this.after(end), to);
        else if (this.#groupsName(end) && !this.#isOperator(at, end)) add(end, isMacro ? 'macro' : 'name');
        else if (isMacro && this.#hasTypeAndName(units, place)) break;
        else return this.#finish(this.#needsNoType(at, end) ? this.#hideAll(units) : units, end, to);
      }
    }
    this.#finishVariable(units, at, to);
    return undefined;
  }

  /** Hides the names up to the first token that ends a declarator. */
  hideTrailing(from: number, to: number): void {
    for (let at = from; at < to && !['->', ':', ',', 'requires'].includes(this.at(at).text); at = this.after(at)) {
      const { kind, text } = this.at(at);
      if (kind !== 'name' || QUALIFIERS.has(text)) continue;
      // The parameters of an old-style definition are declared here.
      if (!this.isName(at) || (!looksLikeMacro(this.at(at)) && (this.isName(at + 1) || this.at(at + 1).text === '*')))
        return;
      this.hide(at, this.at(at + 1).text === '(' ? this.after(at + 1) : at + 1);
    }
  }

  #isOperator(from: number, to: number): boolean {
    return this.isCpp && this.find(from, to, 'operator') < to;
  }

  #needsNoType(from: number, to: number): boolean {
    const operator = this.find(from, to, 'operator');
    if (!this.isCpp || operator === to) return this.find(from, to, '~') < to;
    const { kind, text } = this.at(operator + 1);
    return kind === 'name' && text !== 'new' && text !== 'delete';
  }

  #hideAll(units: readonly Unit[]): Unit[] {
    for (const { from, to } of units) this.hide(from, to);
    return [];
  }

  #hasTypeAndName(units: readonly Unit[], place: Place): boolean {
    const plain = units.filter(({ form }) => form === 'name' || form === 'keyword');
    return units.at(-1)?.form === 'name' && (place === 'record' ? units : plain).length > 1;
  }

  /** As in `EXTERN(int) f(void)` and `DEPRECATED("no") int f(void)`. */
  #isPrefixCall(name: number, open: number, to: number, units: readonly Unit[]): boolean {
    const [next, isMacro] = [this.after(open), looksLikeMacro(this.at(name))];
    if (open !== name + 1 || next >= to || (!isMacro && units.length > 0)) return false;
    if (this.at(next).text === '*' || (isMacro && this.at(next).text === '~')) return true;
    for (let at = next; at < to && (this.at(at).kind === 'name' || this.at(at).text === '('); at = this.after(at)) {
      const token = this.at(at);
      if (token.kind !== 'name') {
        if (at > next && isMacro && units.length === 0) return true;
      } else if (!QUALIFIERS.has(token.text) && !looksLikeMacro(token)) return true;
    }
    return false;
  }

  /** As in `int f OF((int a))` and `int CALLBACK(done)(int a)`. */
  #unwrapsDeclarator(name: number, units: Unit[], isFunction: boolean): boolean {
    const close = this.at(name + 1).partner;
    if (units.length > 1 && units.at(-1)?.form === 'name' && this.at(name + 2).partner === close - 1) {
      units.pop();
      this.hide(name, name + 2);
      this.hide(close);
      return true;
    }
    if (close !== name + 3 || this.at(close + 1).text !== '(' || !units.some(({ form }) => form !== 'macro'))
      return false;
    this.at(name).shown = isFunction ? '(' : '(*';
    this.hide(name + 1);
    return true;
  }

  /** Whether parentheses hold a declarator, and not parameters. */
  #groupsName(open: number): boolean {
    const next = this.after(open);
    return POINTERS.has(this.at(open + 1).text) || this.at(next).text === '(' || this.at(next).text === '[';
  }

  #afterGroupedName(open: number, place: Place): number {
    // `f(T *a, void (*b)())` could be a call as well, and `f(T *a, void b())` means the same.
    const isCallback =
      this.at(open + 1).text === '*' && this.after(open) === open + 4 && this.at(open + 4).text === '(';
    if (this.isCpp && place === 'inner' && isCallback) for (const at of [open, open + 1, open + 3]) this.hide(at);
    if (this.isName(open + 1) && (this.at(open + 2).text === '*' || this.isName(open + 2))) this.hide(open + 1);
    return this.after(open);
  }

  #finish(types: readonly Unit[], open: number, to: number): number | undefined {
    const hasParameters = this.at(open).text === '(' && this.at(open).partner > 0;
    this.#keepOneType(types, hasParameters);
    if (!hasParameters) return undefined;
    for (const [from, end] of this.partsOf(open, this.isCpp)) this.tidy(from, this.find(from, end, '='), 'inner');
    this.hideTrailing(this.after(open), to);
    return this.after(open);
  }

  #finishVariable(units: Unit[], end: number, to: number): void {
    while (units.length > 2 && units.at(-1)?.form === 'macro' && units.at(-2)?.form === 'name') {
      if (units.length === 3 && units[0]?.form === 'macro' && DECORATION.test(this.at(units[0].from).text)) break;
      this.#hideAll(units.splice(-1));
    }
    const last = units.at(-1);
    const isNamed = units.length > 1 && last?.form !== 'keyword' && !POINTERS.has(this.at(last?.to ?? 0).text);
    this.#keepOneType(isNamed ? units.slice(0, -1) : units, false);
    if (isNamed) this.hideTrailing(end, to);
  }

  #keepOneType(units: readonly Unit[], isResult: boolean): void {
    const rankOf = ({ form, from, followsPointer }: Unit): number => {
      if (form === 'keyword') return 5;
      if (followsPointer) return 0;
      const isDecoration = DECORATION.test(this.at(from).text);
      return form === 'name' ? 4 : form === 'macro' ? (isDecoration ? 1 : 3) : 2;
    };
    const best = Math.max(...units.map(rankOf));
    const kept = units.findLast((unit) => rankOf(unit) === best);
    this.#hideAll(units.filter((unit) => unit !== kept && unit.form !== 'keyword'));
    if (kept?.form !== 'call') return;
    const { from, to } = kept;
    const holdsType =
      (isResult || DECORATION.test(this.at(from).text)) &&
      this.at(from + 2).kind === 'name' &&
      this.partsOf(from + 1, this.isCpp).length === 1;
    if (holdsType) for (const at of [from, from + 1, to - 1]) this.hide(at);
    else this.hide(from + 1, to);
  }
}
