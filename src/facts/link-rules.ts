/** How one language differs from the others, as far as the shared evaluator needs to know. */
import type { DependencyResolverFactory } from './dependencies.js';
import type { ModuleHost, ModuleResolver } from './modules.js';

/**
 * Orders a type's ancestors for member lookup, given the finished order of each direct base, that base first.
 * `depth` counts the steps from the type; entries with one `identity` are the same ancestor.
 */
export type AncestorOrder = <T extends { readonly identity: object; readonly depth: number }>(
  baseOrders: readonly (readonly T[])[],
) => T[];

/** For languages in which each overload is a symbol of its own. Standard and external types go by their simple names. */
export interface OverloadRules {
  /** Whether a type's overloads join those of its ancestors, or hide them. */
  readonly areInherited: boolean;
  /** Whether members and extension functions are one set of overloads, in which a member that fits comes first. */
  readonly ranksExtensions?: boolean;
  /** Whether a named function that is passed must take exactly the parameters wanted, and a lambda's result counts too. */
  readonly matchesFunctionsClosely?: boolean;
  /**
   * The cost of passing one type for another: 1 for a step to a supertype, up to 39 for a conversion that is tried
   * last, Infinity where it cannot be done, and undefined where that is not known. `null` goes by that name, and a type
   * of the repository by the empty one.
   */
  readonly conversionCost: (from: string, to: string, isTypeArgument: boolean) => number | undefined;
  /** The type of arithmetic on these. An operand about which nothing is known has the empty name. */
  readonly arithmeticResult: (operands: readonly string[]) => string | undefined;
}

export interface LinkRules {
  readonly createResolver: (host: ModuleHost) => ModuleResolver;
  /** Without it, installed dependencies are never read. */
  readonly createDependencyResolver?: DependencyResolverFactory;
  /** The path under which the description of the standard containers is indexed. */
  readonly preludePath: string;
  /** The prelude's name for an export of a standard module, or for a member of a namespace that no file declares. */
  readonly preludeNameOf?: (specifier: string, name: string) => string;
  /** Standard names that the prelude does not describe. They are external, not missing. */
  readonly builtinNames: ReadonlySet<string>;
  /** Whether a wildcard import or re-export takes this name, from a module that lists none. */
  readonly isWildcardExport: (name: string) => boolean;
  /** The name that an external package most likely gives itself, for imports that do not name it. */
  readonly guessPackageName?: (specifier: string) => string;
  /** The export that stands for the whole module when the module does not declare it. */
  readonly defaultExportName?: string;
  readonly ancestorOrder: AncestorOrder;
  /** Whether declarations of one name add up to one thing, or are alternatives. */
  readonly mergesDeclarations: boolean;
  /** Whether a class and its instances have different members. */
  readonly separatesStaticMembers: boolean;
  /** Whether methods may be declared apart from their type, anywhere in its package. */
  readonly hasDetachedMethods: boolean;
  /** What calling a type does. */
  readonly callingType: 'constructs' | 'converts';
  /** Whether an annotated variable takes the type of what was last assigned, or only drops union members. */
  readonly assignmentNarrows: 'always' | 'unions';
  /** Whether a parameter without an annotation passes its argument's type on to the result. */
  readonly infersThroughParameters: boolean;
  /** Whether a bound such as `S ~[]E` decides the type parameters that it mentions. */
  readonly infersThroughBounds: boolean;
  /** Whether a call of a static member decides the type arguments that its type was named without. */
  readonly infersOwnerArguments?: boolean;
  /** Whether a dependency's function commonly hands back a value that it was given, with its type unchanged. */
  readonly dependenciesReturnOwnTypes: boolean;
  readonly overloads?: OverloadRules;
  /** Whether a file can use another without importing it, so that each file that it uses counts as imported. */
  readonly dependsByUse?: boolean;
  /** Members that the language calls on its own. */
  readonly protocol: {
    readonly initializer?: string;
    readonly call?: string;
    readonly index?: string;
    /** Runs when a member is read through a class attribute that has it. */
    readonly descriptor?: string;
    /** Gives the value that is asked for a member which the receiver lacks. */
    readonly dereference?: string;
    /** The method that starts a loop, and the one that steps it. */
    readonly iterate?: readonly [start: string, step: string];
    readonly iterateAsync?: readonly [start: string, step: string];
  };
  /** Types of the prelude that the evaluator builds on its own. */
  readonly builtins: {
    /** What a tuple has for members. */
    readonly sequence: string;
    /** What every object has for members. */
    readonly object?: string;
    readonly function?: string;
    /** What an asynchronous function returns. Its first type argument is the awaited value. */
    readonly promise?: string;
    /** What `await` unwraps: `promise` or an ancestor of it. */
    readonly awaitable?: string;
    readonly generator?: string;
    readonly asyncGenerator?: string;
  };
}
