/**
 * Names that may be a member, an extension or a free function, of a receiver that may be left unsaid. The candidates
 * are tried from the nearest outwards, and the first that the arguments fit is meant.
 */
import { Flag, SpecialName, type Declaration } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import { asAncestor } from '../ancestors.js';
import { annotationType } from '../annotations.js';
import { constructorsOf } from '../calls.js';
import { declaredType, typeOfBinding, typeOfLookup } from '../declared-types.js';
import { EMPTY, withSelf } from '../environment.js';
import type { Evaluator } from '../evaluator.js';
import { Inference } from '../inference.js';
import { isMiss, isNominalType, type Binding, type Lookup, type Miss } from '../lookup.js';
import { lookupDeclaredMember, lookupInherentMember } from '../members.js';
import { followAliases, resolveName, standardDeclarations } from '../names.js';
import { chooseClosest, costOfPassing, IMPOSSIBLE, NOT_KNOWN, UNLIKELY } from '../overloads.js';
import { lookupFullName, lookupInPackage } from './qualified-names.js';
import { signaturesOf } from '../signatures.js';
import { alternativesOf, EXTERNAL, intersectionOf, isBlank, isOwnType, isSameType, type Type } from '../types.js';
import { valueType } from '../values.js';

type Candidate = readonly Binding[];

// As the place that a lookup starts from, it is near to no file, so that every file's declarations are seen.
const ANYWHERE = '';

export function lookupApplicable(ev: Evaluator, expression: Expression): Lookup {
  return new Search(ev, expression).run();
}

function keeping(binding: Binding, keeps: (declaration: Declaration) => boolean): Binding[] {
  if (binding.declarations.every(keeps)) return [binding];
  const declarations = binding.declarations.filter(keeps);
  return declarations.length > 0 ? [{ ...binding, declarations }] : [];
}

function companionOf(ev: Evaluator, type: Type): Type | undefined {
  const found = type.kind === 'class' && lookupDeclaredMember(ev, type.of, SpecialName.companion, 'value');
  return found && !isMiss(found) ? typeOfLookup(ev, found) : undefined;
}

function withCompanion(ev: Evaluator, type: Type): Type[] {
  const companion = companionOf(ev, type);
  return companion ? [companion, type] : [type];
}

/** Alternatives have the members of the ancestors that they share. */
function commonTypeOf(ev: Evaluator, type: Type): Type {
  // What a test has narrowed a type to comes last, and is the nearer.
  if (type.kind === 'intersection') return intersectionOf(type.types.toReversed());
  if (type.kind !== 'union') return type;
  const known = type.types.filter((each) => !isBlank(each));
  const first = known.find((each) => each.kind === 'instance');
  if (!first) return type;
  const shared = ev.ancestries.get(first.declaration).order.flatMap((ancestor) => {
    const declaration = ancestor.type.kind === 'instance' ? ancestor.type.declaration : undefined;
    const views = declaration ? known.map((each) => asAncestor(ev, each, declaration)) : [];
    return views.includes(undefined) ? [] : (views.find((each) => !each?.args.some(isBlank)) ?? views[0] ?? []);
  });
  return shared.length > 0 ? intersectionOf(shared) : type;
}

/** Whatever receiver a dependency gives to a lambda is taken for one of its own. */
function implicitReceiver(ev: Evaluator, place: Expression): Type {
  const type = valueType(ev, place);
  const callee = type.kind === 'unknown' && place.op === 'parameter' ? place.declaration?.context?.of?.of : undefined;
  return callee && resolveName(ev, callee, 'value') === 'external' ? EXTERNAL : type;
}

function hasHiddenMembers(ev: Evaluator, type: Type): boolean {
  return type.kind === 'instance'
    ? ev.ancestries.get(type.declaration).hiddenBase !== undefined
    : type.kind === 'external';
}

class Search {
  readonly #names: readonly string[];
  readonly #call: Expression | undefined;
  readonly #implicit: readonly Expression[];
  #miss: Miss;
  /** What is meant when nothing fits. */
  #nearestMiss: Candidate | undefined;
  /** An extension that fits only if a dependency's type has a base which is not known. */
  #doubtful: Candidate | undefined;
  /** Whether a nearer receiver may have such a member, from a dependency. */
  #hasPassedDependency = false;
  #isImportBroken = false;
  readonly #free = new Map<string, Candidate[]>();

  constructor(
    private readonly ev: Evaluator,
    private readonly expression: Expression,
  ) {
    const { name, args, context, of } = expression;
    this.#names = [...new Set([name, args[2]?.name ?? name])];
    this.#call = context;
    this.#implicit = args[0]?.args ?? [];
    this.#miss = of ? 'no-such-member' : 'unbound-name';
  }

  run(): Lookup {
    const { of, name, origin } = this.expression;
    // An overload in another folder of the package is further away, but not hidden.
    const found = this.#search(origin.path) ?? (this.#call && !this.#doubtful ? this.#searchFurther() : undefined);
    const best = found ?? this.#doubtful ?? this.#nearestMiss;
    if (best) return best;
    // A receiver's property may have the name of an imported function.
    if (this.#isImportBroken && (this.#call || !of)) return 'missing-export';
    return !of && this.ev.rules.builtinNames.has(name) ? 'external' : this.#miss;
  }

  #searchFurther(): Candidate | undefined {
    const isDeclared = this.#freeCandidates(this.expression.origin.path).some(([first]) =>
      first?.declarations.some((each) => !this.ev.isStandard(each)),
    );
    return isDeclared ? this.#search(ANYWHERE) : undefined;
  }

  #search(from: string): Candidate | undefined {
    const { of } = this.expression;
    if (of) return this.#onReceiver(commonTypeOf(this.ev, valueType(this.ev, of)), from);
    for (const place of this.#implicit) {
      const receiver = implicitReceiver(this.ev, place);
      if (receiver === EXTERNAL) this.#note('external');
      const found = receiver.kind === 'nothing' || receiver === EXTERNAL ? undefined : this.#onReceiver(receiver, from);
      if (found) return found;
      this.#hasPassedDependency ||= hasHiddenMembers(this.ev, receiver);
    }
    return this.#firstFitting(this.#freeCandidates(from).map((each) => this.#plain(each)));
  }

  #onReceiver(receiver: Type, from: string): Candidate | undefined {
    const holders = withCompanion(this.ev, receiver);
    for (const holder of holders) {
      // Inside a class's nested ones, its instances' members are not in scope.
      const isStatic = holder.kind === 'class' && !this.expression.of;
      const members = this.#firstFitting(this.#membersOf(holder, true).map((each) => this.#plain(each, isStatic)));
      if (members) return members;
    }
    const [extended = receiver] = holders;
    if (isBlank(extended) || extended.kind === 'class' || extended.kind === 'package') return undefined;
    for (const place of this.#implicit) {
      const type = valueType(this.ev, place);
      const members = withCompanion(this.ev, type).flatMap((holder) => this.#membersOf(holder, false));
      const found = this.#firstExtension(members, extended);
      if (found) return found;
    }
    return this.#firstExtension(this.#freeCandidates(from), extended);
  }

  #note(miss: Miss): void {
    const isOpen = this.#miss === 'unknown-receiver' || this.#miss === 'limit';
    if (miss === 'unknown-receiver' || miss === 'limit' || (miss === 'external' && !isOpen)) this.#miss = miss;
  }

  #membersOf(holder: Type, notesMisses: boolean): Candidate[] {
    return this.#names.flatMap((name) => {
      const found = lookupInherentMember(this.ev, holder, name, 'value');
      if (!isMiss(found)) return [found];
      if (notesMisses) this.#note(holder.kind === 'package' ? 'external' : found);
      return [];
    });
  }

  /** What is imported, or declared in a namespace that is open here, and last what is standard. */
  #freeCandidates(from: string): Candidate[] {
    const { ev, expression } = this;
    let candidates = this.#free.get(from);
    if (candidates) return candidates;
    const named = expression.args.slice(3).map((each) => {
      const found =
        each.op === 'qualified' ? lookupFullName(ev, each.name, from, 'value') : resolveName(ev, each, 'value');
      if (found === 'external') this.#note(found);
      return found;
    });
    this.#isImportBroken = named.length > 0 && named.every((each) => each === 'missing-export');
    const opened = (expression.args[1]?.args ?? []).flatMap((place) => {
      const type = valueType(ev, place);
      return this.#names.map((name) => {
        if (type.kind === 'package') return lookupInPackage(ev, type.name, name, from, 'value');
        const found = type.kind === 'unknown' ? 'external' : lookupDeclaredMember(ev, type, name, 'value');
        if (found === 'external') this.#note(found);
        return found;
      });
    });
    const standard = this.#names.map((name) => {
      const declarations = standardDeclarations(ev, name);
      return declarations ? followAliases(ev, declarations, 'value') : 'no-such-member';
    });
    // What is imported by name from a dependency hides the rest, unless the receiver may tell them apart.
    const isHidden = named.includes('external') && !expression.of;
    candidates = (isHidden ? named : [...named, ...opened, ...standard]).flatMap((each) =>
      isMiss(each) ? [] : [each],
    );
    this.#free.set(from, candidates);
    return candidates;
  }

  #isVisible({ flags, origin }: Declaration): boolean {
    return !(flags & Flag.Foreign) && (!(flags & Flag.Private) || origin.path === this.expression.origin.path);
  }

  #plain(candidate: Candidate, isStatic = false): Candidate {
    const isInScope = (each: Declaration): boolean =>
      !isStatic || (each.flags & Flag.Static) !== 0 || isNominalType(each) || this.ev.isStandard(each);
    return candidate.flatMap((binding) =>
      keeping(binding, (each) => !each.receiver && this.#isVisible(each) && isInScope(each)),
    );
  }

  #firstExtension(candidates: readonly Candidate[], receiver: Type): Candidate | undefined {
    for (const [binding] of candidates) {
      if (!binding) continue;
      const costed = binding.declarations
        .map((declaration) => ({ declaration, cost: this.#costOfReceiver(declaration, binding, receiver) }))
        .filter(({ cost }) => cost < IMPOSSIBLE)
        .sort((a, b) => a.cost - b.cost);
      const [nearest, next] = costed;
      if (!nearest) continue;
      const isKnown = nearest.cost < NOT_KNOWN;
      const receiverOf = ({ receiver: written }: Declaration): Type =>
        annotationType(this.ev, written ?? this.expression, EMPTY);
      if (
        !isKnown &&
        next?.cost === nearest.cost &&
        !isSameType(receiverOf(nearest.declaration), receiverOf(next.declaration))
      ) {
        this.#note('unknown-receiver');
        continue;
      }
      const likely =
        nearest.declaration.kind === 'function' ? costed.filter(({ cost }) => !isKnown || cost < NOT_KNOWN) : [nearest];
      const declarations = likely.map(({ declaration }) => declaration);
      // Where the receiver's type is in doubt, it may have a member that fits better.
      const fitting = this.#fitting([this.#applied({ ...binding, declarations, mayHaveMore: !isKnown }, receiver)]);
      if (fitting && nearest.cost < UNLIKELY) return fitting;
      this.#doubtful ??= fitting;
    }
    return undefined;
  }

  #costOfReceiver(declaration: Declaration, { environment }: Binding, receiver: Type): number {
    const { ev } = this;
    ev.readDeclaration(declaration);
    if (!declaration.receiver || !this.#isVisible(declaration)) return IMPOSSIBLE;
    const wanted = annotationType(ev, declaration.receiver, environment);
    const known = alternativesOf(receiver).filter((each) => !isBlank(each));
    const cost = Math.max(...known.map((each) => costOfPassing(ev, each, wanted)));
    if (ev.isStandard(declaration)) return cost < NOT_KNOWN ? cost : IMPOSSIBLE;
    return cost >= UNLIKELY && wanted.kind === 'instance' && isOwnType({ ...wanted, args: [] }) ? IMPOSSIBLE : cost;
  }

  /** A property has no call to decide its type parameters. */
  #applied(binding: Binding, receiver: Type): Binding {
    const [first] = binding.declarations;
    const environment = withSelf(binding.environment, receiver);
    if (!first?.receiver || first.kind === 'function') return { ...binding, environment };
    const inference = new Inference(this.ev, first.typeParameters);
    inference.match(annotationType(this.ev, first.receiver, EMPTY), receiver);
    return { ...binding, environment: inference.finish(environment) };
  }

  #firstFitting(candidates: readonly Candidate[]): Candidate | undefined {
    for (const candidate of candidates) {
      const fitting = candidate.length > 0 ? this.#fitting(candidate) : undefined;
      if (fitting) return fitting;
    }
    return undefined;
  }

  #fitting(candidate: Candidate): Candidate | undefined {
    const { ev } = this;
    const [call, [first]] = [this.#call, candidate];
    if (!call || !first)
      return first?.declarations[0]?.name === this.#names[1] ? this.#asAccessors(candidate) : candidate;
    const type = typeOfBinding(ev, first);
    const signatures = type.kind === 'class' ? constructorsOf(ev, type.of) : signaturesOf(ev, type, 'call');
    const fits = chooseClosest(ev, signatures, call)?.fits;
    if (fits && type.kind === 'function') return candidate;
    const isMade = type.kind === 'class' && fits && signatures.some(({ declaration }) => this.#isVisible(declaration));
    const called = isMade ? [] : this.#callOperatorOf(companionOf(ev, type) ?? type, call);
    if (called.length > 0) return type.kind === 'class' ? called : [...candidate, ...called];
    if (fits ?? type.kind === 'class') return candidate;
    // A dependency may have the overload that fits. A value may be of a type that can be called.
    const mayBeMeant =
      signatures.length > 0 || type.kind === 'unknown' || (type.kind === 'external' && type.name.includes('Function'));
    if (mayBeMeant && !first.mayHaveMore && !this.#hasPassedDependency) this.#nearestMiss ??= candidate;
    else if (signatures.length > 0) this.#note('external');
    return undefined;
  }

  #callOperatorOf(type: Type, call: Expression): Candidate {
    const found = type.kind === 'instance' && lookupDeclaredMember(this.ev, type, SpecialName.call, 'value');
    if (!found || isMiss(found) || !found[0]?.declarations[0]?.symbolKey) return [];
    return chooseClosest(this.ev, signaturesOf(this.ev, type, 'call'), call)?.fits ? found : [];
  }

  /** Where a method stands in for a property, the one with the fewest parameters is its getter or setter. */
  #asAccessors(candidate: Candidate): Candidate {
    return candidate.map((binding) => {
      const [method] = binding.declarations.toSorted((a, b) => a.parameters.length - b.parameters.length);
      if (method?.kind !== 'function') return binding;
      const type = declaredType(this.ev, method.parameters[0] ?? method, binding.environment);
      return { ...binding, declarations: [method], type, isAccessor: true };
    });
  }
}
