/** What the prelude describes of Vue, Pinia and Svelte: the containers that hold the repository's values. */
import type { Expression } from '../../../facts/expression.js';
import { named } from '../../common/build.js';

/** A module's export is declared as `module$name`. Svelte's runes are globals. */
export const LIBRARY_PRELUDE = `
interface vue$Ref<T, S = any> { value: T }
type vue$ShallowRef<T> = vue$Ref<T>;
type vue$ComputedRef<T> = vue$Ref<T>;
type vue$WritableComputedRef<T> = vue$Ref<T>;
type vue$UnwrapRef<T> = T extends vue$Ref<infer V> ? V : T;
type vue$ShallowUnwrapRef<T> = { [K in keyof T]: vue$UnwrapRef<T[K]> };
type vue$PropType<T> = { "@prop": T };
interface vue$InjectionKey<T> { "@injected": T }
declare function vue$ref<T>(value?: T): vue$Ref<T>;
declare function vue$shallowRef<T>(value?: T): vue$Ref<T>;
declare function vue$useTemplateRef<T>(name: string): vue$Ref<T>;
declare function vue$defineModel<T>(...how: any[]): vue$Ref<T>;
declare function vue$computed<T>(getter: (() => T) | { get(): T }): vue$Ref<T>;
declare function vue$toRefs<T>(source: T): { [K in keyof T]: vue$Ref<T[K]> };
declare function vue$unref<T>(source: T): vue$UnwrapRef<T>;
declare function vue$reactive<T>(source: T): T;
declare function vue$shallowReactive<T>(source: T): T;
declare function vue$readonly<T>(source: T): T;
declare function vue$markRaw<T>(source: T): T;
declare function vue$toRaw<T>(source: T): T;
declare function vue$inject<T>(key: vue$InjectionKey<T>, ...otherwise: any[]): T;

declare function pinia$defineStore<T>(id: string, setup: () => T, options?: any): () => vue$ShallowUnwrapRef<T>;
declare function pinia$defineStore<S, G, A>(id: string, options: { state?: () => S; getters?: G; actions?: A }):
  () => A & { [K in keyof G]: ReturnType<G[K]> } & S;
declare function pinia$storeToRefs<T>(store: T): { [K in keyof T]: vue$Ref<T[K]> };

interface svelte$Readable<T> { subscribe(run: (value: T) => void): () => void }
interface svelte$Writable<T> extends svelte$Readable<T> { set(value: T): void; update(change: (value: T) => T): void }
declare function svelte$readable<T>(value?: T, start?: any): svelte$Readable<T>;
declare function svelte$writable<T>(value?: T, start?: any): svelte$Writable<T>;
declare function svelte$derived<S, T>(store: svelte$Readable<S>, derive: (value: S) => T, start?: any): svelte$Readable<T>;
declare function svelte$get<T>(store: svelte$Readable<T>): T;
declare function svelte$getContext<T>(key: any): T;
declare function svelte$setContext<T>(key: any, value: T): T;
declare var $state: { <T>(value?: T): T; raw<T>(value?: T): T; snapshot<T>(value: T): T };
declare var $derived: { <T>(value: T): T; by<T>(derive: () => T): T };
declare function $bindable<T>(fallback?: T): T;
`;

const LIBRARIES: Readonly<Record<string, string>> = {
  vue: 'vue',
  pinia: 'pinia',
  svelte: 'svelte',
  'svelte/store': 'svelte',
};

let described: ReadonlySet<string> | undefined;

/** The prelude's stand-in for an export of a library, where it has one. */
export function describedExport(specifier: string, name: string): Expression | undefined {
  if (!Object.hasOwn(LIBRARIES, specifier)) return undefined;
  const own = `${LIBRARIES[specifier]}$${name}`;
  return (described ??= new Set(LIBRARY_PRELUDE.match(/\w+\$\w+/g))).has(own) ? named('global', own) : undefined;
}
