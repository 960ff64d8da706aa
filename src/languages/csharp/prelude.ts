/**
 * The standard types, and those of the commonest libraries, that pass the repository's own types on, and the results that
 * decide between overloads.
 * All its members are public. `__self` is the receiver's type: a nullable value counts as the value itself.
 */
import { KEYWORD_TYPES, PRELUDE_MARK } from './names.js';

function upTo(most: number, declare: (numbers: readonly number[]) => string): string {
  return Array.from({ length: most }, (_, last) => declare(Array.from({ length: last + 1 }, (_, at) => at + 1))).join(
    '\n',
  );
}

const FAMILIES = upTo(8, (numbers) => {
  const list = (spell: (n: number) => string, separator = ', '): string => numbers.map(spell).join(separator);
  const [types, parameters] = [list((n) => `T${n}`), list((n) => `T${n} a${n}`)];
  const tuple = (name: string): string =>
    `class ${name}<${types}> { ${list((n) => `T${n} Item${n};`, ' ')} void Deconstruct(${parameters}); }`;
  return `delegate void Action<${types}>(${parameters}); delegate R Func<${types}, R>(${parameters}); ${tuple('Tuple')} ${tuple('ValueTuple')}`;
});

/** LINQ for a query that a database runs is the same, with each function as an expression. */
function queryOperators(sequence: string, ordered: string): string {
  const source = `this ${sequence}<T> s`;
  const each = (names: string, declare: (name: string) => string): string => names.split(' ').map(declare).join(' ');
  return `
  ${each('Where SkipWhile TakeWhile', (name) => `${sequence}<T> ${name}<T>(${source}, Func<T, bool> f); ${sequence}<T> ${name}<T>(${source}, Func<T, int, bool> f);`)}
  ${each('Skip Take SkipLast TakeLast Distinct Reverse Concat Union Except Intersect Append Prepend DefaultIfEmpty', (name) => `${sequence}<T> ${name}<T>(${source}, object a = null, object b = null);`)}
  ${each('OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy', (name) => `${ordered}<T> ${name}<T>(${source}, Func<T, object> f, object c = null);`)}
  ${sequence}<R> Select<T, R>(${source}, Func<T, R> f); ${sequence}<R> Select<T, R>(${source}, Func<T, int, R> f);
  ${sequence}<R> SelectMany<T, R>(${source}, Func<T, IEnumerable<R>> f); ${sequence}<R> SelectMany<T, C, R>(${source}, Func<T, IEnumerable<C>> f, Func<T, C, R> g);
  ${sequence}<IGrouping<K, T>> GroupBy<T, K>(${source}, Func<T, K> f); ${sequence}<IGrouping<K, E>> GroupBy<T, K, E>(${source}, Func<T, K> f, Func<T, E> g);
  ${sequence}<R> GroupBy<T, K, R>(${source}, Func<T, K> f, Func<K, IEnumerable<T>, R> g);
  ${sequence}<R> Join<T, U, K, R>(${source}, IEnumerable<U> o, Func<T, K> f, Func<U, K> g, Func<T, U, R> h);
  ${sequence}<R> GroupJoin<T, U, K, R>(${source}, IEnumerable<U> o, Func<T, K> f, Func<U, K> g, Func<T, IEnumerable<U>, R> h);
  ${sequence}<R> Zip<T, U, R>(${source}, IEnumerable<U> o, Func<T, U, R> f); ${sequence}<(T First, U Second)> Zip<T, U>(${source}, IEnumerable<U> o);`;
}

const ELEMENT_METHODS = ['First', 'FirstOrDefault', 'Last', 'LastOrDefault', 'Single', 'SingleOrDefault'];

export const PRELUDE = `${PRELUDE_MARK}
class Object { bool Equals(object o); static bool Equals(object a, object b); static bool ReferenceEquals(object a, object b); int GetHashCode(); string ToString(); Type GetType(); object MemberwiseClone(); __self Value; bool HasValue; __self GetValueOrDefault(object d = null); }
class __array<T> : IList<T>, IReadOnlyList<T> { int Length; T this[int i] { get; } T[] this[Range r] { get; } }
class Array { static T[] Empty<T>(); static T Find<T>(T[] a, Predicate<T> f); static T[] FindAll<T>(T[] a, Predicate<T> f); static void ForEach<T>(T[] a, Action<T> f); static R[] ConvertAll<T, R>(T[] a, Func<T, R> f); }
class Enum { bool HasFlag(object f); static T Parse<T>(string s, bool i = false); static T[] GetValues<T>(); }
class String : IEnumerable<char> {
  int Length; char this[int i] { get; } string this[Range r] { get; } static string Empty; string[] Split(params object[] a); char[] ToCharArray(); bool Contains(params object[] a);
  ${['Substring', 'Trim', 'TrimStart', 'TrimEnd', 'Replace', 'ToLower', 'ToUpper', 'ToLowerInvariant', 'ToUpperInvariant', 'Format', 'Join', 'Concat'].map((name) => `string ${name}(params object[] a);`).join(' ')}
  int IndexOf(params object[] a); int LastIndexOf(params object[] a); static bool IsNullOrEmpty(string s);
}
struct Int32 { static int MaxValue, MinValue; static int Parse(params object[] a); } struct Int64 { static long MaxValue, MinValue; static long Parse(params object[] a); }
struct TimeSpan { static TimeSpan Zero, MaxValue; long Ticks; double TotalSeconds, TotalMilliseconds; ${['Ticks', 'Milliseconds', 'Seconds', 'Minutes', 'Hours', 'Days'].map((unit) => `static TimeSpan From${unit}(double a);`).join(' ')} }
struct DateTime { static DateTime Now, UtcNow; } struct Guid { static Guid Empty; static Guid NewGuid(); }
struct CancellationToken { static CancellationToken None; bool IsCancellationRequested; } class CancellationTokenSource : IDisposable { CancellationToken Token; }
class Math { static T Abs<T>(T a); static T Min<T>(T a, T b); static T Max<T>(T a, T b); }
class Activator { static T CreateInstance<T>(); }
class Interlocked { static T Exchange<T>(ref T a, T b); static T CompareExchange<T>(ref T a, T b, T c); static T Increment<T>(ref T a); static T Decrement<T>(ref T a); } class Volatile { static T Read<T>(ref T a); }
class Lazy<T> { T Value; Lazy(Func<T> f, object mode = null) {} } class ThreadLocal<T> { T Value; } class AsyncLocal<T> { T Value; } class WeakReference<T> { bool TryGetTarget(out T t); }
interface IOptions<T> { T Value { get; } } interface IOptionsSnapshot<T> : IOptions<T> {} interface IOptionsMonitor<T> { T CurrentValue { get; } }
interface IObservable<T> { IDisposable Subscribe(IObserver<T> o); } interface IObserver<T> { void OnNext(T a); void OnError(Exception e); void OnCompleted(); }

delegate void Action(); delegate R Func<R>(); delegate bool Predicate<T>(T a); delegate int Comparison<T>(T a, T b);
delegate void EventHandler(object s, EventArgs e); delegate void EventHandler<T>(object s, T e);
${FAMILIES}
class Tuple { static Tuple<A, B> Create<A, B>(A a, B b); static Tuple<A, B, C> Create<A, B, C>(A a, B b, C c); }
struct KeyValuePair<K, V> { K Key; V Value; void Deconstruct(K k, V v); }

class __awaitable<T> { __awaitable<T> GetAwaiter(); T GetResult(); __awaitable<T> ConfigureAwait(object c); T Result; }
class Task { static Task CompletedTask; static Task Delay(params object[] a); static Task<T> FromResult<T>(T a); static Task<T> Run<T>(Func<Task<T>> f, object c = null); static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> a); static Task<T[]> WhenAll<T>(params Task<T>[] a); }
class Task<T> : __awaitable<T>, Task { Task<T> WaitAsync(object a); Task<R> ContinueWith<R>(Func<Task<T>, R> f, params object[] a); }
struct ValueTask<T> : __awaitable<T> { Task<T> AsTask(); } class TaskCompletionSource<T> { Task<T> Task; }

interface IEnumerator { bool MoveNext(); object Current { get; } } interface IEnumerator<T> : IEnumerator, IDisposable { T Current { get; } T __current(); }
interface IEnumerable { IEnumerator GetEnumerator(); } interface IEnumerable<T> : IEnumerable { IEnumerator<T> GetEnumerator(); }
interface IAsyncEnumerable<T> { IEnumerator<T> GetAsyncEnumerator(object c = null); IAsyncEnumerable<T> WithCancellation(object c); IAsyncEnumerable<T> ConfigureAwait(bool c); }
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } } interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int i] { get; } }
interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T a); bool Remove(T a); bool Contains(T a); } interface IList<T> : ICollection<T> { T this[int i] { get; } int IndexOf(T a); }
interface ISet<T> : ICollection<T> {} interface IReadOnlySet<T> : IReadOnlyCollection<T> {}
class List<T> : IList<T>, IReadOnlyList<T> { void AddRange(IEnumerable<T> a); void ForEach(Action<T> f); T Find(Predicate<T> f); T FindLast(Predicate<T> f); int FindIndex(Predicate<T> f); List<T> FindAll(Predicate<T> f); bool Exists(Predicate<T> f); bool TrueForAll(Predicate<T> f); int RemoveAll(Predicate<T> f); void Sort(Comparison<T> f); List<R> ConvertAll<R>(Func<T, R> f); List<T> GetRange(int a, int b); ReadOnlyCollection<T> AsReadOnly(); T[] ToArray(); }
class Collection<T> : IList<T>, IReadOnlyList<T> { IList<T> Items; } class ReadOnlyCollection<T> : Collection<T> {} class ObservableCollection<T> : Collection<T> {} class KeyedCollection<K, T> : Collection<T> {}
class HashSet<T> : ISet<T>, IReadOnlySet<T> {} class SortedSet<T> : ISet<T>, IReadOnlySet<T> { T Min, Max; }
class Queue<T> : IReadOnlyCollection<T> { void Enqueue(T a); T Dequeue(); T Peek(); bool TryDequeue(out T a); bool TryPeek(out T a); T[] ToArray(); } class ConcurrentQueue<T> : Queue<T> {}
class Stack<T> : IReadOnlyCollection<T> { void Push(T a); T Pop(); T Peek(); bool TryPop(out T a); bool TryPeek(out T a); T[] ToArray(); } class ConcurrentStack<T> : Stack<T> {}
class ConcurrentBag<T> : IReadOnlyCollection<T> { bool TryTake(out T a); } class PriorityQueue<T, P> { T Dequeue(); T Peek(); bool TryDequeue(out T a, out P p); }
class LinkedList<T> : ICollection<T> { LinkedListNode<T> First, Last; LinkedListNode<T> AddLast(T a); LinkedListNode<T> AddFirst(T a); } class LinkedListNode<T> { T Value; LinkedListNode<T> Next, Previous; }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> { V this[K k] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } bool TryGetValue(K k, out V v); V GetValueOrDefault(K k, V d = null); }
interface IDictionary<K, V> : ICollection<KeyValuePair<K, V>> { V this[K k] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; } bool TryGetValue(K k, out V v); void Add(K k, V v); bool TryAdd(K k, V v); bool Remove(K k, out V v = null); }
class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {}
${['SortedDictionary', 'SortedList', 'ReadOnlyDictionary', 'FrozenDictionary', 'ImmutableDictionary'].map((name) => `class ${name}<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {}`).join(' ')}
class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { V GetOrAdd(K k, Func<K, V> f, object a = null); V AddOrUpdate(K k, object a, Func<K, V, V> f); bool TryRemove(K k, out V v); }
${['ImmutableArray', 'ImmutableList', 'ImmutableHashSet'].map((name) => `class ${name}<T> : IReadOnlyList<T> { static ${name}<T> Empty; int Length; ${name}<T> Add(T a); ${name}<T> AddRange(object a); ${name}<T> Remove(T a); }`).join('\n')}
${['Span', 'ReadOnlySpan'].map((name) => `struct ${name}<T> { int Length; T this[int i] { get; } ${name}<T> this[Range r] { get; } ${name}<T> Slice(int a, int b = 0); IEnumerator<T> GetEnumerator(); T[] ToArray(); }`).join('\n')}
struct Memory<T> { Span<T> Span; } struct ReadOnlyMemory<T> { ReadOnlySpan<T> Span; }
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } } interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K k] { get; } }
interface IOrderedEnumerable<T> : IEnumerable<T> {} interface IQueryable<T> : IEnumerable<T> {} interface IOrderedQueryable<T> : IQueryable<T> {} class DbSet<T> : IQueryable<T> { T Find(params object[] k); ValueTask<T> FindAsync(params object[] k); }

class Enumerable {
  static IEnumerable<T> Empty<T>(); static IEnumerable<T> Repeat<T>(T a, int n); static IEnumerable<int> Range(int a, int n);
  ${queryOperators('IEnumerable', 'IOrderedEnumerable')}
  ${ELEMENT_METHODS.map((name) => `T ${name}<T>(this IEnumerable<T> s, Func<T, bool> f = null);`).join(' ')}
  T ElementAt<T>(this IEnumerable<T> s, int i); T MinBy<T>(this IEnumerable<T> s, Func<T, object> f); T MaxBy<T>(this IEnumerable<T> s, Func<T, object> f);
  bool Any<T>(this IEnumerable<T> s, Func<T, bool> f = null); bool All<T>(this IEnumerable<T> s, Func<T, bool> f); int Count<T>(this IEnumerable<T> s, Func<T, bool> f = null); bool Contains<T>(this IEnumerable<T> s, T a);
  ${['Min', 'Max', 'Sum', 'Average'].map((name) => `T ${name}<T>(this IEnumerable<T> s); R ${name}<T, R>(this IEnumerable<T> s, Func<T, R> f);`).join(' ')}
  T Aggregate<T>(this IEnumerable<T> s, Func<T, T, T> f); A Aggregate<T, A>(this IEnumerable<T> s, A a, Func<A, T, A> f);
  IEnumerable<T> OfType<T>(this IEnumerable s); IEnumerable<T> Cast<T>(this IEnumerable s); IEnumerable<T[]> Chunk<T>(this IEnumerable<T> s, int n);
  ${Object.entries({
    ToList: 'List<T>',
    ToArray: 'T[]',
    ToHashSet: 'HashSet<T>',
    AsEnumerable: 'IEnumerable<T>',
    AsQueryable: 'IQueryable<T>',
    ToImmutableArray: 'ImmutableArray<T>',
    ToImmutableList: 'ImmutableList<T>',
  })
    .map(([name, result]) => `${result} ${name}<T>(this IEnumerable<T> s);`)
    .join(' ')}
  Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> s, Func<T, K> f, IEqualityComparer<K> c = null); Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> s, Func<T, K> f, Func<T, V> g, object c = null);
  ILookup<K, T> ToLookup<T, K>(this IEnumerable<T> s, Func<T, K> f); ILookup<K, V> ToLookup<T, K, V>(this IEnumerable<T> s, Func<T, K> f, Func<T, V> g);
}
class Queryable {
  ${queryOperators('IQueryable', 'IOrderedQueryable')}
  ${ELEMENT_METHODS.map((name) => `Task<T> ${name}Async<T>(this IQueryable<T> s, Func<T, bool> f = null, object c = null);`).join(' ')}
  Task<List<T>> ToListAsync<T>(this IQueryable<T> s, object c = null); Task<T[]> ToArrayAsync<T>(this IQueryable<T> s, object c = null);
  Task<bool> AnyAsync<T>(this IQueryable<T> s, Func<T, bool> f = null, object c = null); IQueryable<T> AsNoTracking<T>(this IQueryable<T> s); IQueryable<T> Include<T>(this IQueryable<T> s, Func<T, object> f);
}
class JsonSerializer { static T Deserialize<T>(params object[] a); static ValueTask<T> DeserializeAsync<T>(params object[] a); } class JsonConvert { static T DeserializeObject<T>(params object[] a); }
class CustomAttributeExtensions { T GetCustomAttribute<T>(this object m, bool i = true); IEnumerable<T> GetCustomAttributes<T>(this object m, bool i = true); }
class Assert { static T Throws<T>(params object[] a); static Task<T> ThrowsAsync<T>(params object[] a); static T IsType<T>(object a); static T IsAssignableFrom<T>(object a); static T Single<T>(IEnumerable<T> a, Predicate<T> f = null); static void All<T>(IEnumerable<T> a, Action<T> f); static void Collection<T>(IEnumerable<T> a, params Action<T>[] f); }
class Mock<T> { T Object; ${['Setup', 'SetupGet', 'SetupSequence', 'Verify'].map((name) => `dynamic ${name}(Func<T, object> f, params object[] a);`).join(' ')} }
class Mock { static T Of<T>(Func<T, bool> f = null); static Mock<T> Get<T>(T a); } class Substitute { static T For<T>(params object[] a); } class A { static T Fake<T>(params object[] a); }
class ServiceProviderServiceExtensions { T GetService<T>(this object p); T GetRequiredService<T>(this object p); IEnumerable<T> GetServices<T>(this object p); }
`;

/** The commonest names of the namespaces that a project opens without saying so. */
export const BUILTIN_NAMES: ReadonlySet<string> = new Set([
  ...KEYWORD_TYPES.values(),
  ...`System Microsoft Console Convert Environment Type Uri Random Range Index Attribute EventArgs Delegate GC DateTimeOffset
  StringComparison StringComparer IDisposable IAsyncDisposable IComparable IServiceProvider IEquatable\`1 IComparable\`1
  IComparer\`1 IEqualityComparer\`1 EqualityComparer\`1 Exception ArgumentException ArgumentNullException
  ArgumentOutOfRangeException InvalidOperationException NotImplementedException NotSupportedException ObjectDisposedException
  File Directory Path Stream Thread ValueTask HttpClient ObsoleteAttribute FlagsAttribute SerializableAttribute`.split(
    /\s+/,
  ),
]);

/** With any number of type parameters. */
export function isStandardType(name: string): boolean {
  return (
    BUILTIN_NAMES.has(name) || ['class', 'struct', 'interface'].some((kind) => PRELUDE.includes(`${kind} ${name}<`))
  );
}
