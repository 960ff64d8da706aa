/** Finds what type parameters stand for by laying a pattern over an actual type. */
import { Flag, type Declaration } from '../facts/declaration.js';
import { apparentType, asAncestor } from './ancestors.js';
import { annotationType } from './annotations.js';
import { constructedType } from './calls.js';
import { elementType } from './containers.js';
import { declaredType, typeOfLookup } from './declared-types.js';
import { bind, EMPTY, mayMentionParameters, substitute } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { isMiss } from './lookup.js';
import { allOwnMembers, lookupDeclaredMember } from './members.js';
import { parameterTypeAt, signaturesOf, type Signature } from './signatures.js';
import { alternativesOf, isBlank, unionOf, UNKNOWN, type Environment, type InstanceType, type Type } from './types.js';

// Comparing member by member is for option bags and small protocols. Large types are related by ancestry.
const MAX_STRUCTURAL_MEMBERS = 24;
const MAX_STRUCTURAL_DEPTH = 2;

export class Inference {
  readonly #decided = new Map<Declaration, Type>();
  /** What is used only when nothing better turns up. */
  readonly #weak = new Map<Declaration, Type>();
  /** What the current match has found. */
  #found = new Map<Declaration, Type>();
  #structuralDepth = 0;

  constructor(
    private readonly ev: Evaluator,
    private readonly open: readonly Declaration[],
  ) {}

  get hasCandidates(): boolean {
    return this.#decided.size > 0;
  }

  offer(parameter: Declaration, type: Type): void {
    if (!this.#decided.has(parameter)) this.#decided.set(parameter, type);
  }

  /** The first match to say something about a parameter decides it, unless later ones are asked to add to it. */
  match(pattern: Type, actual: Type, addsUp = false): void {
    for (const [parameter, type] of this.#collect(pattern, actual)) {
      const known = this.#decided.get(parameter);
      if (!known || isBlank(known)) this.#decided.set(parameter, type);
      else if (addsUp) this.#decided.set(parameter, unionOf([known, type]));
    }
  }

  matchWeakly(pattern: Type, actual: Type): void {
    for (const [parameter, type] of this.#collect(pattern, actual)) this.#weak.set(parameter, type);
  }

  /** A parameter that nothing decided gets its default, then its bound. */
  finish(outer: Environment): Environment {
    const parameters = [...new Set([...this.open, ...this.#decided.keys(), ...this.#weak.keys()])];
    const types: Type[] = [];
    for (const parameter of parameters) {
      const found = this.#current(parameter);
      const fallback = parameter.kind === 'typeParameter' ? (parameter.values[0] ?? parameter.type) : undefined;
      types.push(
        found ?? (fallback ? annotationType(this.ev, fallback, bind(parameters, [...types], outer)) : UNKNOWN),
      );
    }
    return bind(parameters, types, outer);
  }

  #current(parameter: Declaration): Type | undefined {
    const decided = this.#decided.get(parameter);
    return decided && !isBlank(decided) ? decided : (this.#weak.get(parameter) ?? decided);
  }

  #collect(pattern: Type, actual: Type): Map<Declaration, Type> {
    this.#found = new Map();
    this.#walk(pattern, actual);
    return this.#found;
  }

  #isOpen(type: Type): type is Extract<Type, { kind: 'parameter' }> {
    return (
      type.kind === 'parameter' && (this.open.includes(type.declaration) || (type.declaration.flags & Flag.Free) !== 0)
    );
  }

  #walk(pattern: Type, actual: Type): void {
    if (actual.kind === 'unknown' || !mayMentionParameters(pattern) || !this.ev.tracker.enter()) return;
    if (this.#isOpen(pattern)) this.#walkParameter(pattern.declaration, actual);
    else if (pattern.kind === 'union') this.#walkUnion(pattern.types, actual);
    else if (pattern.kind === 'intersection') for (const part of pattern.types) this.#walk(part, actual);
    else for (const member of alternativesOf(actual)) this.#walkStructure(pattern, member);
    this.ev.tracker.leave();
  }

  #walkParameter(parameter: Declaration, actual: Type): void {
    const known = this.#found.get(parameter);
    this.#found.set(parameter, known ? unionOf([known, actual]) : actual);
    if (!known && parameter.type && this.ev.rules.infersThroughBounds) {
      this.#walk(this.ev.declaredTypes.get(parameter), actual);
    }
  }

  /** A bare parameter takes only what the other members of the pattern leave. */
  #walkUnion(patterns: readonly Type[], actual: Type): void {
    const bare = patterns.find((pattern) => this.#isOpen(pattern));
    for (const member of alternativesOf(actual)) {
      const before = new Map(this.#found);
      const related = patterns.filter(
        (pattern) => pattern.kind === 'instance' && asAncestor(this.ev, member, pattern.declaration),
      );
      for (const pattern of related.length > 0 ? related : patterns) {
        // An unrelated value is not taken apart when it could be the bare parameter as a whole.
        if (pattern !== bare && (related.length > 0 || !bare || pattern.kind === 'function'))
          this.#walk(pattern, member);
      }
      const isTaken =
        related.length > 0 || [...this.#found].some(([parameter, type]) => before.get(parameter) !== type);
      if (bare && !isTaken) this.#walk(bare, member);
    }
  }

  #walkStructure(pattern: Type, actual: Type): void {
    const { ev } = this;
    switch (pattern.kind) {
      case 'instance':
        return this.#walkInstance(pattern, actual);
      case 'class':
        return this.#walk(pattern.of, constructedType(ev, actual));
      case 'tuple': {
        const element = actual.kind === 'tuple' ? UNKNOWN : elementType(ev, actual);
        for (const [index, part] of pattern.types.entries()) {
          this.#walk(part, actual.kind === 'tuple' ? (actual.types[index] ?? UNKNOWN) : element);
        }
        return;
      }
      case 'function':
        return this.#walkSignatures(pattern, actual);
      case 'object':
        this.#walkSignatures(pattern, actual);
        return this.#walkMembers(pattern, pattern.declaration, actual);
      default:
    }
  }

  #walkInstance(pattern: InstanceType, actual: Type): void {
    const { ev } = this;
    const pairUp = (patterns: readonly Type[], actuals: readonly Type[]): void => {
      for (const [index, part] of patterns.entries()) this.#walk(part, actuals[index] ?? UNKNOWN);
    };
    const ancestor = asAncestor(ev, actual, pattern.declaration);
    if (ancestor) return pairUp(pattern.args, ancestor.args);
    const apparent = apparentType(ev, actual);
    if (apparent.kind === 'union') return this.#walk(pattern, apparent);
    const asActual = apparent.kind === 'instance' && asAncestor(ev, pattern, apparent.declaration);
    if (asActual) return pairUp(asActual.args, apparent.args);
    if (pattern.declaration.kind !== 'interface') return;
    this.#walkSignatures(pattern, actual);
    this.#walkMembers(pattern, pattern.declaration, actual);
  }

  #walkMembers(pattern: Type, holder: Declaration, actual: Type): void {
    const { ev } = this;
    if (this.#structuralDepth >= MAX_STRUCTURAL_DEPTH || actual.kind === 'function') return;
    const members = allOwnMembers(ev, holder);
    if (members.length > MAX_STRUCTURAL_MEMBERS) return;
    this.#structuralDepth++;
    for (const name of new Set(members.map((member) => member.name))) {
      const found = lookupDeclaredMember(ev, actual, name, 'value');
      if (isMiss(found)) continue;
      const wanted = typeOfLookup(ev, lookupDeclaredMember(ev, pattern, name, 'value'));
      if (mayMentionParameters(wanted)) this.#walk(wanted, typeOfLookup(ev, found));
    }
    this.#structuralDepth--;
  }

  #walkSignatures(pattern: Type, actual: Type): void {
    const { ev } = this;
    if (actual.kind === 'class') {
      const [wanted] = [...signaturesOf(ev, pattern, 'construct'), ...signaturesOf(ev, pattern, 'call')];
      if (wanted) this.#walk(declaredType(ev, wanted.declaration, wanted.environment), actual.of);
      return;
    }
    for (const form of ['call', 'construct'] as const) {
      const wanted = signaturesOf(ev, pattern, form).at(-1);
      const offered = wanted ? signaturesOf(ev, actual, form) : [];
      const count = wanted?.declaration.parameters.length;
      const chosen = offered.findLast(({ declaration }) => declaration.parameters.length === count) ?? offered.at(-1);
      if (wanted && chosen) this.#walkSignature(wanted, this.#instantiate(chosen, wanted));
    }
  }

  #walkSignature(wanted: Signature, offered: Signature): void {
    const { ev } = this;
    for (const [position, parameter] of offered.declaration.parameters.entries()) {
      // A parameter without an annotation only repeats what the pattern gave it.
      if (!parameter.type) continue;
      const pattern = parameterTypeAt(ev, wanted, position);
      const undecided = !this.#isOpen(pattern) || !this.#decided.has(pattern.declaration);
      if (undecided) this.#walk(pattern, parameterTypeAt(ev, offered, position));
    }
    const [pattern, actual] = [wanted.declaration.type, offered.declaration.type];
    if (pattern?.op === 'predicate' && actual?.op === 'predicate' && pattern.of && actual.of) {
      return this.#walk(
        annotationType(ev, pattern.of, wanted.environment),
        annotationType(ev, actual.of, offered.environment),
      );
    }
    const result = declaredType(ev, wanted.declaration, wanted.environment);
    if (mayMentionParameters(result)) this.#walk(result, declaredType(ev, offered.declaration, offered.environment));
  }

  /** A generic function that is passed as an argument gets its type arguments from what it will be called with. */
  #instantiate(offered: Signature, wanted: Signature): Signature {
    const { declaration, environment } = offered;
    if (declaration.typeParameters.length === 0) return offered;
    const soFar = bind(
      this.open,
      this.open.map((parameter) => this.#current(parameter) ?? UNKNOWN),
      EMPTY,
    );
    const inner = new Inference(this.ev, declaration.typeParameters);
    for (const position of declaration.parameters.keys()) {
      inner.match(
        parameterTypeAt(this.ev, offered, position),
        substitute(parameterTypeAt(this.ev, wanted, position), soFar),
      );
    }
    return { declaration, environment: inner.finish(environment) };
  }
}
