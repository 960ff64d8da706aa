/**
 * The standard types that pass the repository's own types on. Each is written as a trait, which can hold its methods
 * itself. All standard modules share these names.
 */
import { INTEGERS, macroName, valueName } from './names.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

const MODULES = words(`
  any array borrow boxed cell clone cmp collections convert default error fmt future hash io iter marker mem mpsc ops
  option pin prelude ptr rc result slice string sync task thread vec vec_deque hash_set btree_set binary_heap`);

/** Traits whose methods pass nothing on. A type that implements one has no more members than it shows. */
export const PLAIN_TRAITS: ReadonlySet<string> = new Set(
  words(`
    Sized Send Sync Unpin Copy Clone Debug Display Default Drop PartialEq Eq PartialOrd Ord Hash From TryFrom FromStr
    FromIterator Extend Deref DerefMut Index IndexMut FusedIterator UnwindSafe RefUnwindSafe ToString Add Sub Mul Div
    Rem Neg Not BitAnd BitOr BitXor Shl Shr AddAssign SubAssign MulAssign DivAssign BitAndAssign BitOrAssign`),
);

/** Generic types that dependencies commonly have under these names, each with the type here that works alike. */
export const LOOKALIKES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Result: 'Result',
    HashMap: 'HashMap IndexMap FxHashMap FxIndexMap AHashMap FnvHashMap',
    HashSet: 'HashSet IndexSet FxHashSet FxIndexSet AHashSet FnvHashSet',
    Vec: 'ArrayVec ThinVec',
    __smallVec: 'SmallVec',
    LazyLock: 'Lazy',
    OnceLock: 'OnceCell',
    __lock: 'Mutex RwLock',
    MutexGuard: 'MutexGuard RwLockReadGuard RwLockWriteGuard',
    __async: 'BoxFuture LocalBoxFuture',
  }).flatMap(([own, names]) => words(names).map((name): [string, string] => [name, own])),
);

/** Methods without arguments that matter, by their result. */
const giving = (result: string, names: string): string =>
  words(names)
    .map((name) => `fn ${name}(self) -> ${result};`)
    .join(' ');

/** Methods that take a function, and perhaps a value before it. */
const taking = (parameters: string, result: string, names: string): string =>
  words(names)
    .map((name) => `fn ${name}<U, V2>(self, ${parameters}) -> ${result};`)
    .join(' ');

const pointer = (name: string, more = ''): string => `trait ${name}<T> {
  fn new(value: T) -> ${name}<T>; fn pin(value: T) -> Pin<T>; fn clone(this: ${name}<T>) -> ${name}<T>;
  ${giving('T', 'deref deref_mut as_ref as_mut')} ${more} }`;

const lock = (name: string, guard: string, methods: string): string => `trait ${name}<T> {
  fn new(value: T) -> ${name}<T>; ${giving(guard, methods)} }`;

const map = (name: string): string => `trait ${name}<K, V>: IntoIterator {
  type Item = (K, V); fn new() -> ${name}<K, V>; fn with_capacity() -> ${name}<K, V>; fn index(self) -> V;
  ${giving('Option<V>', 'get get_mut insert remove swap_remove shift_remove')} ${giving('Iter<K>', 'keys into_keys')}
  ${giving('Option<(K, V)>', 'get_key_value remove_entry first_key_value last_key_value pop_first pop_last')}
  ${giving('Iter<V>', 'values values_mut into_values')} ${giving('Iter<(K, V)>', 'iter iter_mut drain range range_mut')}
  fn entry(self) -> Entry<K, V>; fn retain(self, f: fn(K, V)); fn len(self) -> usize; }`;

const collection = (name: string, more: string): string => `trait ${name}<T>: __slice<T> {
  fn new() -> ${name}<T>; fn with_capacity() -> ${name}<T>; fn split_off(self) -> ${name}<T>; ${more} }`;

const SET = `${giving('Option<T>', 'take replace pop_first pop_last')} ${giving('Iter<T>', 'union intersection difference range')}`;
const QUEUE = giving('Option<T>', 'pop pop_front pop_back front front_mut back back_mut peek remove');

export const PRELUDE = `
${MODULES.map((name) => `use std as ${name};`).join(' ')}
mod hash_map { pub use std::{HashMap, Entry}; } mod btree_map { pub use std::{BTreeMap, Entry}; }
${[...PLAIN_TRAITS].map((name) => `trait ${name} {}`).join(' ')}

trait __any {
  ${giving('Self', 'clone to_owned borrow borrow_mut max min clamp default from')} fn to_string(self) -> String;
  fn into<U>(self) -> U; fn try_into<U, E>(self) -> Result<U, E>; fn try_from<E>() -> Result<Self, E>;
  ${giving('bool', 'eq ne lt le gt ge')} ${giving('()', 'cmp partial_cmp hash fmt clone_from type_id')}
}
trait __tuple<T> {}
trait __number {
  ${giving('Self', 'pow abs wrapping_add wrapping_sub wrapping_mul saturating_add saturating_sub saturating_mul')}
  ${giving('Option<Self>', 'checked_add checked_sub checked_mul checked_div')} const MIN: Self; const MAX: Self;
}
${[...INTEGERS, 'f32', 'f64', 'char'].map((name) => `trait ${name}: __number {}`).join(' ')}
trait bool { fn then<U>(self, f: fn() -> U) -> Option<U>; fn then_some<U>(self, value: U) -> Option<U>; }
trait str {
  fn parse<U, E>(self) -> Result<U, E>; ${giving('str', 'trim trim_start trim_end as_str index')} fn len(self) -> usize;
  fn as_bytes(self) -> [u8]; fn bytes(self) -> Iter<u8>; fn chars(self) -> Iter<char>;
  fn char_indices(self) -> Iter<(usize, char)>; ${giving('Iter<str>', 'lines split splitn rsplit split_whitespace')}
  ${giving('Option<str>', 'get strip_prefix strip_suffix')} ${giving('String', 'replace to_lowercase to_uppercase')}
}
trait String: str { fn new() -> String; }

trait Into<T> { fn into(self) -> T; } trait TryInto<T> { fn try_into<E>(self) -> Result<T, E>; }
trait AsRef<T> { fn as_ref(self) -> T; } trait AsMut<T> { fn as_mut(self) -> T; }
trait Borrow<T> { fn borrow(self) -> T; } trait BorrowMut<T> { fn borrow_mut(self) -> T; }
trait Any { fn downcast_ref<U>(self) -> Option<U>; fn downcast_mut<U>(self) -> Option<U>; }
fn take<T>(place: T) -> T; fn replace<T>(place: T) -> T; fn max<T>(a: T, b: T) -> T; fn min<T>(a: T, b: T) -> T;
fn once<T>(value: T) -> Iter<T>; fn repeat<T>(value: T) -> Iter<T>; fn from_fn<T>(f: fn() -> Option<T>) -> Iter<T>;

fn Some<T>(value: T) -> Option<T>; fn Ok<T, E>(value: T) -> Result<T, E>; fn Err<T, E>(error: E) -> Result<T, E>;
trait __wrapper<T>: IntoIterator {
  type Item = T; const SUCCESS__: T; ${giving('Iter<T>', 'iter iter_mut')}
  ${giving('T', 'unwrap expect unwrap_or_default unwrap_unchecked')} fn unwrap_or(self, other: T) -> T;
  ${giving('Self', 'as_ref as_mut as_deref as_deref_mut as_pin_mut cloned copied or')}
  ${taking('other: U, f: fn(T) -> U', 'U', 'map_or')} ${taking('other: fn() -> U, f: fn(T) -> U', 'U', 'map_or_else')}
  ${taking('f: fn(T)', 'Self', 'inspect filter take_if')} ${taking('f: fn(T)', 'bool', 'is_some_and is_none_or is_ok_and')}
  ${taking('f: fn(T) -> U', 'U', 'and_then')} fn and<U>(self, other: U) -> U; fn flatten(self) -> T;
}
trait Option<T>: __wrapper<T> {
  const Some__0: T; fn map<U>(self, f: fn(T) -> U) -> Option<U>; ${giving('Option<T>', 'take replace xor or_else')}
  ${giving('T', 'unwrap_or_else insert get_or_insert get_or_insert_with')} fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
  fn ok_or<E>(self, error: E) -> Result<T, E>; fn ok_or_else<E>(self, f: fn() -> E) -> Result<T, E>;
  fn transpose<E>(self) -> Result<Option<T::Item>, E>;
}
trait Result<T, E>: __wrapper<T> {
  const Ok__0: T; const Err__0: E; fn ok(self) -> Option<T>; fn err(self) -> Option<E>; ${giving('E', 'unwrap_err expect_err')}
  fn map<U>(self, f: fn(T) -> U) -> Result<U, E>; fn map_err<U>(self, f: fn(E) -> U) -> Result<T, U>;
  fn unwrap_or_else(self, f: fn(E)) -> T; ${taking('f: fn(E)', 'Self', 'or_else inspect_err')}
  fn transpose(self) -> Option<Result<T::Item, E>>; ${giving('Result<T, E>', 'context with_context')}
}

trait IntoIterator { type Item; const ITEM__: Self::Item; fn into_iter(self) -> Iter<Self::Item>; }
trait Iterator: IntoIterator {
  ${giving('Option<Self::Item>', 'next next_back nth last peek peek_mut max min')} fn count(self) -> usize;
  ${giving('Iter<Self::Item>', 'rev skip take step_by chain cloned copied peekable fuse cycle')} fn by_ref(self) -> Self;
  ${taking('f: fn(Self::Item)', 'Iter<Self::Item>', 'filter skip_while take_while inspect')}
  ${taking('f: fn(Self::Item)', 'Option<Self::Item>', 'find rfind max_by_key min_by_key next_if')}
  ${taking('f: fn(Self::Item, Self::Item)', 'Option<Self::Item>', 'max_by min_by reduce')}
  ${taking('f: fn(Self::Item)', 'bool', 'any all')} ${taking('f: fn(Self::Item)', 'Option<usize>', 'position rposition')}
  ${taking('f: fn(Self::Item) -> U', 'U', 'find_map for_each try_for_each')} ${taking('f: fn(Self::Item) -> U', 'Iter<U>', 'map')}
  ${taking('f: fn(Self::Item) -> U', 'Iter<U::Item>', 'filter_map flat_map map_while')}
  ${taking('start: U, f: fn(U, Self::Item)', 'U', 'fold rfold')} ${taking('start: U, f: fn(U, Self::Item) -> V2', 'V2', 'try_fold')}
  fn partition(self, f: fn(Self::Item)) -> (Vec<Self::Item>, Vec<Self::Item>);
  fn enumerate(self) -> Iter<(usize, Self::Item)>; fn zip<U>(self, other: U) -> Iter<(Self::Item, U::Item)>;
  fn flatten(self) -> Iter<<Self::Item>::Item>; fn collect<U>(self) -> U; fn sum<U>(self) -> U;
}
trait DoubleEndedIterator: Iterator {} trait ExactSizeIterator: Iterator {}
trait Iter<T>: Iterator { type Item = T; fn as_slice(self) -> [T]; }
type IterMut<T> = Iter<T>; type IntoIter<T> = Iter<T>; type Drain<T> = Iter<T>;
${words('Peekable Rev Fuse Cloned Copied Skip Take')
  .map((name) => `type ${name}<I> = Iter<I::Item>;`)
  .join(' ')}
type Enumerate<I> = Iter<(usize, I::Item)>;
trait Range<T>: Iterator { type Item = T; }
trait RangeInclusive<T>: Iterator { type Item = T; fn start(self) -> T; fn end(self) -> T; }

trait __slice<T>: IntoIterator {
  type Item = T; fn index(self) -> T; fn len(self) -> usize; ${giving('Iter<T>', 'iter iter_mut drain')}
  ${giving('Option<T>', 'get get_mut first first_mut last last_mut')} ${giving('T', 'get_unchecked get_unchecked_mut')}
  ${giving('[T]', 'as_slice as_mut_slice as_ref as_mut')} ${giving('Vec<T>', 'to_vec into_vec into_boxed_slice')}
  ${giving('Iter<[T]>', 'chunks chunks_mut chunks_exact chunks_exact_mut windows')} ${giving('([T], [T])', 'split_at split_at_mut')}
  ${giving('Option<(T, [T])>', 'split_first split_first_mut split_last split_last_mut')}
  ${taking('f: fn(T)', '()', 'retain retain_mut sort_by_key sort_unstable_by_key dedup_by_key binary_search_by partition_point')}
  ${taking('f: fn(T, T)', '()', 'sort_by sort_unstable_by dedup_by')} ${taking('key: U, f: fn(T)', '()', 'binary_search_by_key')}
}
${collection('Vec', `fn pop(self) -> Option<T>; ${giving('T', 'remove swap_remove')}`)}
${['VecDeque', 'LinkedList', 'BinaryHeap'].map((name) => collection(name, QUEUE)).join('\n')}
${collection('HashSet', SET)} ${collection('BTreeSet', SET)} ${map('HashMap')} ${map('BTreeMap')}
trait Entry<K, V> {
  const Occupied__0: OccupiedEntry<K, V>; const Vacant__0: OccupiedEntry<K, V>; fn and_modify(self, f: fn(V)) -> Self;
  ${giving('V', 'or_insert or_insert_with or_default')}
}
trait OccupiedEntry<K, V> { fn key(self) -> K; ${giving('V', 'get get_mut into_mut insert remove')} }

${pointer('Box', 'type Item = T::Item; fn leak(this: Box<T>) -> T; fn downcast<U, E>(self) -> Result<Box<U>, E>;')}
${['Rc', 'Arc'].map((name) => pointer(name, `fn downgrade(this: ${name}<T>) -> Weak<T>; fn make_mut(this: ${name}<T>) -> T;`)).join('\n')}
${pointer('Cow', `const Borrowed__0: T; const Owned__0: T; ${giving('T', 'into_owned to_mut')}`)}
${words('Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop AssertUnwindSafe')
  .map((name) => `trait ${name}<T> { fn new(value: T) -> ${name}<T>; ${giving('T', 'deref deref_mut')} }`)
  .join('\n')}
trait Pin<T> {
  fn new(value: T) -> Pin<T>; fn new_unchecked(value: T) -> Pin<T>; ${giving('Self', 'as_ref as_mut')}
  ${giving('T', 'deref get_mut get_ref get_unchecked_mut')}
}
trait Weak<T> { fn upgrade(self) -> Option<Rc<T>>; }
trait LazyLock<T> { fn deref(self) -> T; } type LazyCell<T> = LazyLock<T>;
trait OnceLock<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; } type OnceCell<T> = OnceLock<T>;
trait LocalKey<T> { fn with<U>(self, f: fn(T) -> U) -> U; }
${lock('Cell', 'T', 'get get_mut take replace into_inner')} ${lock('UnsafeCell', 'T', 'get get_mut into_inner')}
${lock('RefCell', 'T', 'borrow borrow_mut get_mut take replace into_inner')} ${lock('NonNull', 'T', 'as_ref as_mut as_ptr')}
${lock('Mutex', 'Result<MutexGuard<T>>', 'lock try_lock get_mut into_inner')}
${lock('RwLock', 'Result<MutexGuard<T>>', 'read write try_read try_write get_mut into_inner')}
trait __lock<T> { ${giving('__guard<T>', 'lock read write get_mut')} }
trait __guard<T> { const OUTPUT__: MutexGuard<T>; fn deref(self) -> T; } type __smallVec<A> = Vec<A::Item>;
trait Receiver<T>: IntoIterator { type Item = T; ${giving('Result<T>', 'recv try_recv recv_timeout')} ${giving('Iter<T>', 'iter try_iter')} }
fn spawn<T>(f: fn() -> T) -> JoinHandle<T>; trait JoinHandle<T> { fn join(self) -> Result<T>; }

trait Future { type Output; const OUTPUT__: Self::Output; fn poll(self) -> Poll<Self::Output>; }
trait __async<T>: Future { type Output = T; }
trait Poll<T> {
  const Ready__0: T; const SUCCESS__: Poll<T::Item>; fn Ready(value: T) -> Poll<T>; fn map<U>(self, f: fn(T) -> U) -> Poll<U>;
}
`;

export const STANDARD_MACROS: ReadonlySet<string> = new Set(
  words(`
    assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env
    eprint eprintln file format format_args include include_bytes include_str line matches module_path option_env panic
    print println stringify thread_local todo try unimplemented unreachable vec write writeln`),
);

export const BUILTIN_NAMES: ReadonlySet<string> = new Set([
  ...words('None Fn FnMut FnOnce AsyncFn AsyncFnMut AsyncFnOnce ToOwned IntoFuture'),
  ...words('drop size_of size_of_val align_of align_of_val').map(valueName),
  ...[...STANDARD_MACROS].map(macroName),
]);
