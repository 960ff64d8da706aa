import { functionName } from './names.js';

/**
 * The standard types and functions that pass the repository's own types on. A standard collection has only its values'
 * type as a parameter. An empty interface leaves it known which members a class lacks.
 */
export const PRELUDE = `<?php
interface Countable {} interface Stringable {} interface JsonSerializable {} interface Serializable {}
/** @template V */
interface Traversable { /** @return Iterator<V> */ function getIterator(); /** @return V */ function current(); }
${Object.entries({
  Iterator: ['Traversable'],
  IteratorAggregate: ['Traversable'],
  Generator: ['Iterator', 'send'],
  SeekableIterator: ['Iterator'],
  RecursiveIterator: ['Iterator'],
  ArrayAccess: ['', 'offsetGet'],
  __array: ['Traversable ArrayAccess'],
  ArrayIterator: ['Iterator ArrayAccess'],
  ArrayObject: ['Traversable ArrayAccess'],
  WeakMap: ['Traversable ArrayAccess'],
  WeakReference: ['', 'get'],
  SplFixedArray: ['Traversable ArrayAccess'],
  SplDoublyLinkedList: ['Iterator ArrayAccess', 'pop shift top bottom'],
  SplStack: ['SplDoublyLinkedList'],
  SplQueue: ['SplDoublyLinkedList', 'dequeue'],
  SplHeap: ['Iterator', 'extract top'],
  SplPriorityQueue: ['Iterator', 'extract top'],
})
  .map(([name, [written = '', getters = '']]) => {
    const bases = written.match(/\w+/g) ?? [];
    const members = getters.replace(/\w+/g, '/** @return V */ function $&();');
    const takesValues = /^Array[IO]/.test(name) ? '/** @param V[] $values */ function __construct($values);' : '';
    return `/** @template V ${bases.map((base) => `\n@extends ${base}<V>`).join('')} */
interface ${name} ${bases.length > 0 ? `extends ${bases.join(', ')}` : ''} { ${members} ${takesValues} }`;
  })
  .join('\n')}
interface __enum {
  /** @return static[] */ static function cases();
  static function from($value): static;
  static function tryFrom($value): static;
}
/** @template V */
interface ReflectionClass {
  /** @param class-string<V> $class */ function __construct($class);
  /** @return V */ function newInstance();
  /** @return V */ function newInstanceArgs();
  /** @return V */ function newInstanceWithoutConstructor();
}
${'array_pop array_shift array_first array_last current end next prev reset'.replace(
  /\w+/g,
  '\n/** @template V\n@param V[] $values\n@return V */ function $&($values) {}',
)}
${'array_values array_reverse array_slice array_splice array_unique array_diff array_diff_key array_intersect array_intersect_key iterator_to_array'.replace(
  /\w+/g,
  '\n/** @template V\n@param Traversable<V> $values\n@return V[] */ function $&($values) {}',
)}
${'array_merge array_replace'.replace(/\w+/g, '\n/** @template V\n@param V[] ...$lists\n@return V[] */ function $&(...$lists) {}')}
${'array_filter array_walk array_any array_all usort uasort'.replace(
  /\w+/g,
  '\n/** @template V\n@param V[] $values\n@param callable(V, V) $f\n@return V[] */ function $&($values, $f) {}',
)}
/** @template V
@param V[] $values
@param callable(V) $f
@return V */
function array_find($values, $f) {}
/** @template V
@template R
@param callable(V): R $f
@param V[] $values
@return R[] */
function array_map($f, $values) {}
/** @template V
@template R
@param V[] $values
@param callable(R, V): R $f
@param R $initial
@return R */
function array_reduce($values, $f, $initial) {}
/** @template V
@param V[] $values
@return V[][] */
function array_chunk($values) {}
/** @template R
@param callable(): R $f
@return R */
function call_user_func($f) {}
/** @template V
@param V $object
@return class-string<V> */
function get_class($object) {}
`;

/** The commonest of some thousand. A call of any other is kept, in case the repository had a function of that name. */
export const BUILTIN_NAMES: ReadonlySet<string> = new Set(
  `abs array_column array_combine array_fill array_flip array_key_exists array_key_first array_key_last array_keys
  array_push array_search array_sum array_unshift asort assert base64_decode base64_encode basename bin2hex
  call_user_func_array ceil chr class_exists compact count date define defined die dirname empty exit explode
  extension_loaded fclose file_exists file_get_contents file_put_contents filter_var floor fopen fread func_get_args
  function_exists fwrite get_debug_type getcwd getenv gettype hash htmlspecialchars implode in_array ini_get intval is_a
  is_array is_bool is_callable is_dir is_file is_float is_int is_null is_numeric is_object is_resource is_scalar
  is_string is_subclass_of isset json_decode json_encode key ksort ltrim max mb_strlen mb_strtolower mb_substr md5
  method_exists microtime min mkdir ord parse_url pathinfo preg_match preg_match_all preg_quote preg_replace
  preg_replace_callback preg_split printf property_exists range rawurlencode realpath round rtrim serialize sort
  spl_object_id sprintf str_contains str_ends_with str_pad str_repeat str_replace str_starts_with strcmp stripos strlen
  strpos strrpos strtolower strtoupper strtr substr time trigger_error trim ucfirst unlink unserialize urlencode
  var_export version_compare`
    .split(/\s+/)
    .map(functionName),
);
