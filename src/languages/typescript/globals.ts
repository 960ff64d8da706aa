/** Names that JavaScript's common hosts and test runners provide. */
export const GLOBAL_NAMES: ReadonlySet<string> = new Set(
  `AbortController AbortSignal AggregateError ArrayBuffer ArrayBufferLike ArrayBufferView AsyncDisposable Atomics Audio
  BigInt BigInt64Array BigUint64Array Blob BroadcastChannel Buffer BufferEncoding Bun CallableFunction Capitalize
  ConstructorParameters CSS CustomEvent DataView Date Deno Disposable Document DocumentFragment DOMException DOMParser
  DOMRect Element EvalError Event EventListener EventSource EventTarget File FileList FileReader FinalizationRegistry
  Float32Array Float64Array FocusEvent FormData Headers HTMLAnchorElement HTMLButtonElement HTMLCanvasElement
  HTMLDivElement HTMLElement HTMLFormElement HTMLImageElement HTMLInputElement HTMLSelectElement HTMLTextAreaElement
  IArguments Image Infinity Int16Array Int32Array Int8Array IntersectionObserver Intl JSX KeyboardEvent Lowercase Math
  MessageChannel MessageEvent MessagePort MouseEvent MutationObserver NaN Node NodeJS NodeList PointerEvent
  PromiseConstructor PropertyDescriptor PropertyKey RangeError ReadableStream ReferenceError Reflect RegExpExecArray
  RegExpMatchArray Request RequestInit ResizeObserver Response SharedArrayBuffer SyntaxError TemplateStringsArray
  TextDecoder TextEncoder ThisParameterType ThisType TransformStream TypeError Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray Uncapitalize Uppercase URIError URL URLSearchParams WebAssembly WebSocket Window Worker
  WritableStream XMLHttpRequest __dirname __filename after afterAll afterEach alert arguments atob before beforeAll
  beforeEach btoa cancelAnimationFrame clearImmediate clearInterval clearTimeout confirm console context crypto cy
  decodeURI decodeURIComponent define describe document encodeURI encodeURIComponent escape eval expect fetch
  getComputedStyle global history isFinite isNaN it jasmine jest localStorage location module navigator parseFloat
  parseInt performance process queueMicrotask requestAnimationFrame require self sessionStorage setImmediate
  setInterval setTimeout suite test unescape vi window xdescribe xit
  $effect $host $inspect $props defineEmits defineSlots`.split(/\s+/),
);
