/** The methods that a language or its standard library runs with no site naming them, as `len(bag)` runs `__len__`. */
import type { CodeSymbol } from '../graph/model.js';

const JVM =
  /^(?:toString|equals|hashCode|compareTo|iterator|close|finalize|(?:read|write)(?:Object|External)|readResolve|writeReplace)$/;

const NAMES_BY_FAMILY: Readonly<Record<string, RegExp>> = {
  c: /^(?:~|operator\b)|^(?:begin|end|what)$/,
  csharp:
    /^(?:ToString|Equals|GetHashCode|CompareTo|Get(?:Async)?Enumerator|MoveNext|GetAwaiter|Deconstruct|Dispose(?:Async)?|operator .*|~.*)$/,
  go: /^(?:(?:Go)?String|Error|Format|Unwrap|Is|As|(?:M|Unm)arshal\w+|Gob(?:En|De)code|Len|Less|Swap|Push|Pop|Read(?:At|From|Byte)?|Write(?:At|To|Header)?|Close|Seek|ServeHTTP|RoundTrip|Scan|Value|LogValue)$/,
  java: JVM,
  kotlin: JVM,
  php: /^(?:__(?!construct)\w+|offset(?:Get|Set|Exists|Unset)|getIterator|current|key|next|rewind|valid|count|jsonSerialize)$/,
  python: /^__\w+__$|^_(?:repr_\w+|missing)_$/,
  ruby: /^(?:\W+|to_\w+|inspect|hash|eql\?|each|call|coerce|method_missing|respond_to_missing\?|initialize_\w+|inherited|included|extended|prepended)$/,
  rust: /^(?:fmt|drop|clone|default|eq|ne|cmp|partial_cmp|hash|from|try_from|from_str|from_iter|into_iter|next|poll|deref(?:_mut)?|index(?:_mut)?|as_ref|borrow|neg|not|(?:add|sub|mul|div|rem|bit(?:and|or|xor)|sh[lr])(?:_assign)?|(?:de)?serialize)$/,
  typescript: /^(?:\[.*|toString|toJSON|valueOf|then)$/,
};

export function hasImplicitName({ name, file }: CodeSymbol): boolean {
  return NAMES_BY_FAMILY[file.family]?.test(name) ?? false;
}
