/**
 * The standard types, as far as they pass other types on. A member that is not listed is external.
 * An iterator's `"@step"` stands for `next().value`.
 */
export const PRELUDE = `
interface Object { toString(): string; hasOwnProperty(key: any): boolean; valueOf(): this; constructor: any;
  toLocaleString(): string; isPrototypeOf(value: any): boolean; propertyIsEnumerable(key: any): boolean }
interface Function extends Object {
  bind<F>(this: F, ...rest: any[]): F;
  call<R>(this: (...args: any[]) => R, ...rest: any[]): R;
  apply<R>(this: (...args: any[]) => R, ...rest: any[]): R;
  name: string; length: number;
}
interface String extends Iterable<string> {
  [index: number]: string; length: number; split(by: any, limit?: number): string[];
  slice(...range: any[]): string; substring(...range: any[]): string; trim(): string; toLowerCase(): string;
  toUpperCase(): string; replace(what: any, by: any): string; replaceAll(what: any, by: any): string;
  charAt(at: number): string; repeat(count: number): string; padStart(...how: any[]): string;
  padEnd(...how: any[]): string; trimStart(): string; trimEnd(): string; match(pattern: any): string[];
}
interface Number { toFixed(digits?: number): string }
interface Boolean { valueOf(): boolean }
interface Symbol { description: string }
interface RegExp { exec(text: string): string[]; source: string }
interface Error { message: string; name: string; stack: string }
interface ImportMeta { url: string }
declare var Error: { new (...details: any[]): Error; (...details: any[]): Error };
declare var RegExp: { new (...source: any[]): RegExp; (...source: any[]): RegExp };

interface Iterator<T, R = any, N = any> { "@step"(): T; next(...sent: any[]): IteratorResult<T, R> }
interface IteratorResult<T, R = any> { value: T; done: boolean }
interface Iterable<T, R = any, N = any> { [Symbol.iterator](): Iterator<T, R> }
interface IterableIterator<T, R = any, N = any> extends Iterator<T, R>, Iterable<T, R> {
  toArray(): T[]; map<U>(change: (value: T) => U): IterableIterator<U>;
  filter(test: (value: T) => any): IterableIterator<T>; find(test: (value: T) => any): T;
  forEach(visit: (value: T) => void): void;
}
interface Generator<T, R = any, N = any> extends IterableIterator<T, R> {}
interface AsyncIterator<T, R = any, N = any> { "@step"(): T; next(...sent: any[]): Promise<IteratorResult<T, R>> }
interface AsyncIterable<T, R = any, N = any> { [Symbol.asyncIterator](): AsyncIterator<T, R> }
interface AsyncIterableIterator<T, R = any, N = any> extends AsyncIterator<T, R>, AsyncIterable<T, R> {}
interface AsyncGenerator<T, R = any, N = any> extends AsyncIterableIterator<T, R> {}
type ArrayIterator<T> = IterableIterator<T>;
type SetIterator<T> = IterableIterator<T>;
type MapIterator<T> = IterableIterator<T>;

interface ArrayLike<T> { [index: number]: T; length: number }
interface Array<T> extends Iterable<T>, ArrayLike<T> {
  at(index: number): T; pop(): T; shift(): T; push(...items: T[]): number; unshift(...items: T[]): number;
  slice(...range: any[]): T[]; splice(start: number, count?: number, ...items: T[]): T[]; concat(...more: any[]): T[];
  reverse(): T[]; toReversed(): T[]; toSpliced(...how: any[]): T[]; with(index: number, item: T): T[];
  fill(item: T): T[]; join(by?: string): string; flat(depth?: number): (T extends (infer U)[] ? U : T)[];
  sort(compare?: (a: T, b: T) => number): T[]; toSorted(compare?: (a: T, b: T) => number): T[];
  forEach(visit: (item: T, index: number, all: T[]) => void): void;
  map<U>(change: (item: T, index: number, all: T[]) => U): U[];
  flatMap<U>(change: (item: T, index: number, all: T[]) => U | U[]): U[];
  filter<S extends T>(test: (item: T, index: number, all: T[]) => item is S): S[];
  find<S extends T>(test: (item: T, index: number, all: T[]) => item is S): S;
  findLast<S extends T>(test: (item: T, index: number, all: T[]) => item is S): S;
  findIndex(test: (item: T, index: number) => any): number; findLastIndex(test: (item: T, index: number) => any): number;
  some(test: (item: T, index: number) => any): boolean; every(test: (item: T, index: number) => any): boolean;
  reduce(fold: (sum: T, item: T, index: number) => T): T;
  reduce<U>(fold: (sum: U, item: T, index: number) => U, start: U): U;
  reduceRight(fold: (sum: T, item: T, index: number) => T): T;
  reduceRight<U>(fold: (sum: U, item: T, index: number) => U, start: U): U;
  values(): IterableIterator<T>; keys(): IterableIterator<number>; entries(): IterableIterator<[number, T]>;
}
type ReadonlyArray<T> = Array<T>;
declare var Array: {
  new <T>(...items: any[]): T[]; <T>(...items: any[]): T[]; of<T>(...items: T[]): T[];
  isArray(value: any): value is any[];
  from<T>(source: Iterable<T> | ArrayLike<T>): T[];
  from<T, U>(source: Iterable<T> | ArrayLike<T>, change: (item: T, index: number) => U): U[];
};

interface Map<K, V> extends Iterable<[K, V]> {
  get(key: K): V; set(key: K, value: V): this; forEach(visit: (value: V, key: K) => void): void;
  keys(): IterableIterator<K>; values(): IterableIterator<V>; entries(): IterableIterator<[K, V]>;
}
interface WeakMap<K, V> { get(key: K): V; set(key: K, value: V): this }
interface Set<T> extends Iterable<T> {
  add(value: T): this; forEach(visit: (value: T, again: T) => void): void;
  keys(): IterableIterator<T>; values(): IterableIterator<T>; entries(): IterableIterator<[T, T]>;
}
interface WeakSet<T> { add(value: T): this }
interface WeakRef<T> { deref(): T }
type ReadonlyMap<K, V> = Map<K, V>;
type ReadonlySet<T> = Set<T>;
declare var Map: { new <K, V>(entries?: Iterable<[K, V]>): Map<K, V>;
  groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> };
declare var WeakMap: { new <K, V>(entries?: Iterable<[K, V]>): WeakMap<K, V> };
declare var Set: { new <T>(values?: Iterable<T>): Set<T> };
declare var WeakSet: { new <T>(values?: Iterable<T>): WeakSet<T> };
declare var WeakRef: { new <T>(target: T): WeakRef<T> };
declare var Proxy: { new <T>(target: T, handler: any): T };

interface PromiseLike<T> {
  then<U = T>(fulfilled?: (value: T) => U | PromiseLike<U>, rejected?: (reason: any) => any): Promise<U>;
}
interface Promise<T> extends PromiseLike<T> { catch(rejected: (reason: any) => any): Promise<T>; finally(run: () => void): Promise<T> }
declare var Promise: {
  new <T>(run: (resolve: (value: T) => void, reject: (reason?: any) => void) => void): Promise<T>;
  resolve<T>(value?: T): Promise<Awaited<T>>;
  all<A, B>(values: [A, B]): Promise<[Awaited<A>, Awaited<B>]>;
  all<A, B, C>(values: [A, B, C]): Promise<[Awaited<A>, Awaited<B>, Awaited<C>]>;
  all<A, B, C, D>(values: [A, B, C, D]): Promise<[Awaited<A>, Awaited<B>, Awaited<C>, Awaited<D>]>;
  all<T>(values: Iterable<T>): Promise<Awaited<T>[]>;
  race<T>(values: Iterable<T>): Promise<Awaited<T>>; any<T>(values: Iterable<T>): Promise<Awaited<T>>;
  allSettled<T>(values: Iterable<T>): Promise<{ value: Awaited<T> }[]>;
};

declare var Object: {
  freeze<T>(value: T): T; seal<T>(value: T): T; create(prototype: any, properties?: any): any;
  defineProperty<T>(target: T, key: any, how: any): T; defineProperties<T>(target: T, how: any): T;
  setPrototypeOf<T>(target: T, prototype: any): T; getPrototypeOf(value: any): any;
  assign<T, A, B, C>(target: T, a: A, b?: B, c?: C): T & A & B & C;
  keys(value: any): string[]; values<T>(value: { [key: string]: T }): T[];
  entries<T>(value: { [key: string]: T }): [string, T][];
  fromEntries<T>(entries: Iterable<[any, T]>): { [key: string]: T };
};
declare var JSON: { parse(text: string, revive?: any): any; stringify(...what: any[]): string };
declare var globalThis: any;
declare function structuredClone<T>(value: T): T;

type Record<K, V> = { [key: string]: V };
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T extends U ? never : T;
type Extract<T, U> = T extends U ? T : never;
type Awaited<T> = T extends PromiseLike<infer U> ? U : T;
type ReturnType<F> = F extends (...args: any[]) => infer R ? R : any;
type InstanceType<C> = C extends new (...args: any[]) => infer R ? R : any;
type Parameters<F> = F extends (a: infer A, b: infer B, c: infer C, d: infer D) => any ? [A, B, C, D] : any;
`;
