/** The keywords of both languages by their place in a declaration, and what a macro's name looks like. */
import type { Token } from './tokens.js';

export function wordsOf(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export const PRIMITIVES = wordsOf('void char short int long float double signed unsigned bool _Bool auto');
export const RECORD_KEYS = wordsOf('struct union enum class');
export const TYPE_OPERATORS = wordsOf('decltype typeof __typeof __typeof__');
export const SPECIFIERS = wordsOf(`const volatile restrict static extern inline register typedef thread_local constexpr
  consteval constinit virtual explicit friend mutable typename _Atomic`);
/** What may follow a function's parameters. */
export const QUALIFIERS = wordsOf('const volatile noexcept throw override final try requires');
export const CONTROL_WORDS = wordsOf(`if else for while do switch case default return goto break continue sizeof alignof
  _Alignof _Generic static_assert _Static_assert`);
const CPP_WORDS = wordsOf(`class new delete this throw try catch template typename namespace using operator public
  protected private virtual explicit friend mutable noexcept requires concept co_await co_return co_yield typeid and or not
  static_cast dynamic_cast const_cast reinterpret_cast`);

/** Compiler extensions that say nothing about names. Each may have arguments. */
export const ANNOTATION =
  /^(?:__attribute(?:__)?|__declspec|_Pragma|__pragma|__extension__|_Alignas|alignas|_Noreturn|_Thread_local|__thread|_Complex|__(?:restrict|inline|volatile)(?:__)?|__(?:cdecl|stdcall|fastcall|forceinline|user|iomem|rcu|force|percpu)|_N(?:onnull|ullable))$/;

export function isKeyword(text: string, isCpp: boolean): boolean {
  if (CPP_WORDS.has(text)) return isCpp;
  return (
    CONTROL_WORDS.has(text) ||
    PRIMITIVES.has(text) ||
    SPECIFIERS.has(text) ||
    RECORD_KEYS.has(text) ||
    TYPE_OPERATORS.has(text)
  );
}

/** Headers are not read when a file is parsed, so only its spelling says that a name is a macro's. */
export function looksLikeMacro({ kind, text }: Token): boolean {
  return kind === 'name' && /^(?:[A-Z][A-Z\d_]+$|_[A-Z_]|[A-Z]\w*_[A-Z][A-Z\d_]+$)/.test(text);
}
