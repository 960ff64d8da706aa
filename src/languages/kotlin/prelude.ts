/**
 * The standard types and functions that pass the repository's own types on, and the results that decide between
 * overloads. A type that Java knows by another name is declared under that one, and a mutable collection is one type
 * with its read-only view. The few types of `java.util` are for Java's declarations too, when Kotlin uses them.
 */
import { PRIMITIVES } from './names.js';

const NUMBERS = ['Byte', 'Short', 'Int', 'Long', 'Float', 'Double'];

/** Repeats a template for each of the names, which stands where the template has `$&`. */
function each(names: string, template: string): string {
  return names.replace(/\w+\s*/g, (name) => `${template.replaceAll('$&', name.trim())}\n`);
}

function numberType(name: string): string {
  const result = name === 'Byte' || name === 'Short' ? 'Int' : name;
  const operands = NUMBERS.slice(NUMBERS.indexOf(result)).join(' ');
  const narrower = NUMBERS.slice(2, Math.max(NUMBERS.indexOf(result), 2)).join(' ');
  const arithmetic = ['plus', 'minus', 'times', 'div', 'rem'].map(
    (operator) => each(operands, `fun ${operator}(o: $&): $&`) + each(narrower, `fun ${operator}(o: $&): ${result}`),
  );
  const bitwise = each('and or xor', `fun $&(o: ${name}): ${name}`) + each('shl shr ushr', `fun $&(o: Int): ${name}`);
  return `class ${name.toLowerCase()} : Number(), Comparable<${name}> {
${arithmetic.join('')}${name === 'Int' || name === 'Long' ? bitwise : ''}
${each('rangeTo rangeUntil until downTo', `fun $&(o: Any): Progression<${result}>`)}}
object ${name} { val MAX_VALUE: ${name}; val MIN_VALUE: ${name} }`;
}

/** What iterables, arrays and sequences have in common. `many` is what an operation that keeps several gives. */
function operationsOn(receiver: string, many: 'List' | 'Sequence'): string {
  const on = `${receiver}<T>`;
  return `
${each('first last single firstOrNull lastOrNull singleOrNull find findLast', `fun <T> ${on}.$&(f: (T) -> Boolean = x): T`)}
${each('elementAt elementAtOrNull getOrNull getOrElse random randomOrNull min max minOrNull maxOrNull', `fun <T> ${on}.$&(vararg a: Any): T`)}
${each('minBy maxBy minByOrNull maxByOrNull', `fun <T, R> ${on}.$&(f: (T) -> R): T`)}
${each('minOf maxOf minOfOrNull maxOfOrNull sumOf firstNotNullOf firstNotNullOfOrNull', `fun <T, R> ${on}.$&(f: (T) -> R): R`)}
${each('any all none removeAll retainAll removeIf', `fun <T> ${on}.$&(f: (T) -> Boolean = x): Boolean`)}
${each('count indexOfFirst indexOfLast', `fun <T> ${on}.$&(f: (T) -> Boolean = x): Int`)}
${each('filter filterNot takeWhile dropWhile takeLastWhile dropLastWhile', `fun <T> ${on}.$&(f: (T) -> Boolean): ${many}<T>`)}
${each('sortedBy sortedByDescending distinctBy onEach sortBy sortByDescending', `fun <T, R> ${on}.$&(f: (T) -> R): ${many}<T>`)}
${each('filterNotNull distinct sorted sortedDescending reversed asReversed shuffled take drop takeLast dropLast slice', `fun <T> ${on}.$&(a: Any = x): ${many}<T>`)}
${each('sortedWith sortWith', `fun <T> ${on}.$&(c: Comparator<T>): ${many}<T>`)}
${each('plus minus', `fun <T> ${on}.$&(a: Any): ${receiver === 'Array' ? receiver : many}<T>`)}
${each('map mapNotNull', `fun <T, R> ${on}.$&(f: (T) -> R): ${many}<R>`)}
${each('mapIndexed mapIndexedNotNull', `fun <T, R> ${on}.$&(f: (Int, T) -> R): ${many}<R>`)}
${each('mapTo mapNotNullTo flatMapTo filterTo filterNotTo associateByTo associateTo', `fun <T, C, R> ${on}.$&(c: C, f: (T) -> R): C`)}
${each('toList toMutableList asList asIterable', `fun <T> ${on}.$&(): List<T>`)}
${each('toSet toMutableSet toHashSet toSortedSet union intersect subtract', `fun <T> ${on}.$&(a: Any = x): Set<T>`)}
${each('chunked windowed', `fun <T> ${on}.$&(vararg a: Any): ${many}<List<T>>`)}
fun <T> ${on}.forEach(f: (T) -> Unit)
fun <T> ${on}.forEachIndexed(f: (Int, T) -> Unit)
fun <T> ${on}.filterIndexed(f: (Int, T) -> Boolean): ${many}<T>
fun <R> ${receiver}<*>.filterIsInstance(): ${many}<R>
fun <T, R> ${on}.flatMap(f: (T) -> Iterable<R>): ${many}<R>
fun <T> ${receiver}<Iterable<T>>.flatten(): ${many}<T>
fun <T, R> ${on}.fold(initial: R, f: (R, T) -> R): R
fun <T, R> ${on}.foldRight(initial: R, f: (T, R) -> R): R
fun <T> ${on}.reduce(f: (T, T) -> T): T
fun <T> ${on}.partition(f: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T, K> ${on}.groupBy(f: (T) -> K): Map<K, List<T>>
fun <T, K, V> ${on}.groupBy(k: (T) -> K, v: (T) -> V): Map<K, List<V>>
fun <T, K> ${on}.associateBy(f: (T) -> K): Map<K, T>
fun <T, K, V> ${on}.associateBy(k: (T) -> K, v: (T) -> V): Map<K, V>
fun <T, V> ${on}.associateWith(f: (T) -> V): Map<T, V>
fun <T, K, V> ${on}.associate(f: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> ${receiver}<Pair<K, V>>.toMap(): Map<K, V>
fun <T, U> ${on}.zip(o: Iterable<U>): ${many}<Pair<T, U>>
fun <T, U, R> ${on}.zip(o: Iterable<U>, f: (T, U) -> R): ${many}<R>
fun <T> ${on}.withIndex(): ${many}<IndexedValue<T>>
fun <T> ${on}.asSequence(): Sequence<T>
fun <T> ${on}.toTypedArray(): Array<T>
fun <T> ${on}.orEmpty(): ${receiver === 'Iterable' ? many : receiver}<T>
fun <T> ${on}.joinToString(separator: Any = x, prefix: Any = x, postfix: Any = x, limit: Int = x, truncated: Any = x, transform: (T) -> Any = x): String
fun <T, A> ${on}.joinTo(buffer: A, separator: Any = x, prefix: Any = x, postfix: Any = x, limit: Int = x, truncated: Any = x, transform: (T) -> Any = x): A
${each('isEmpty isNotEmpty isNullOrEmpty', `fun ${receiver}<*>.$&(): Boolean`)}
fun <T> ${on}.contains(e: T): Boolean
fun <T> ${on}.indexOf(e: T): Int
val ${receiver}<*>.indices: Progression<Int>
val ${receiver}<*>.lastIndex: Int`;
}

const COMPONENTS = each('component1 component2 component3 component4 component5', 'fun $&(): T');

export const PRELUDE = `
class Object { fun equals(o: Any): Boolean; fun hashCode(): Int; fun toString(): String }
interface KFunction : Any { fun <R> invoke(vararg a: Any): R; val name: String }
interface Comparable<T> { fun compareTo(o: T): Int }
interface Serializable
interface Cloneable
interface RandomAccess
class Number { ${NUMBERS.map((name) => `fun to${name}(): ${name}`).join('; ')}; fun toChar(): Char }
${NUMBERS.map(numberType).join('\n')}
class boolean : Comparable<Boolean> { ${each('and or xor', 'fun $&(o: Boolean): Boolean')} }
class char : Comparable<Char> { val code: Int; fun plus(o: Int): Char; fun minus(o: Int): Char; fun minus(o: Char): Int; fun rangeTo(o: Char): Progression<Char> }
typealias Integer = Int
typealias Character = Char
class Progression<T> : Iterable<T> { val first: T; val last: T; fun step(n: Any): Progression<T> }
${each('Int Long Char', 'typealias $&Range = Progression<$&>\ntypealias $&Progression = Progression<$&>')}
interface ClosedRange<T> { val start: T; val endInclusive: T }
class Enum<E> : Comparable<E> { val name: String; val ordinal: Int; val entries: List<E>; fun values(): Array<E>; fun valueOf(name: String): E }
class Class<T> { val name: String; val simpleName: String; fun cast(o: Any): T; fun newInstance(): T; val enumConstants: Array<T> }
class KClass<T> { val java: Class<T>; val javaObjectType: Class<T>; val simpleName: String; val qualifiedName: String; val objectInstance: T }
val <T> T.javaClass: Class<T>
val <T> Class<T>.kotlin: KClass<T>

fun <T, R> T.let(f: (T) -> R): R
fun <T, R> T.use(f: (T) -> R): R
fun <T, R> T.run(f: T.() -> R): R
fun <T, R> T.runCatching(f: T.() -> R): Result<R>
fun <T> T.apply(f: T.() -> Unit): T
fun <T> T.also(f: (T) -> Unit): T
${each('takeIf takeUnless', 'fun <T> T.$&(f: (T) -> Boolean): T')}
${each('coerceAtLeast coerceAtMost coerceIn', 'fun <T> T.$&(vararg a: Any): T')}
${each('ifEmpty ifBlank', 'fun <T> T.$&(f: () -> Any): T')}
fun <T, R> T.withLock(f: () -> R): R
fun <A, B> A.to(b: B): Pair<A, B>
fun <R> run(f: () -> R): R
fun <T, R> with(receiver: T, f: T.() -> R): R
fun <R> synchronized(lock: Any, f: () -> R): R
fun <R> runCatching(f: () -> R): Result<R>
fun repeat(times: Int, f: (Int) -> Unit)
${each('requireNotNull checkNotNull', 'fun <T> $&(value: T, message: () -> Any = x): T')}
${each('error TODO', 'fun $&(message: Any = x): Nothing')}
${each('minOf maxOf min max abs', 'fun <T> $&(a: T, vararg b: Any): T')}
class Pair<A, B>(val first: A, val second: B) { fun component1(): A; fun component2(): B }
class Triple<A, B, C>(val first: A, val second: B, val third: C) { fun component1(): A; fun component2(): B; fun component3(): C }
class IndexedValue<T>(val index: Int, val value: T) { fun component1(): Int; fun component2(): T }
class Result<T> {
${each('getOrNull getOrThrow getOrElse getOrDefault', 'fun $&(a: Any = x): T')}
${each('map mapCatching', 'fun <R> $&(f: (T) -> R): Result<R>')}
fun onSuccess(f: (T) -> Unit): Result<T>; fun onFailure(f: (Throwable) -> Unit): Result<T>
fun <R> fold(onSuccess: (T) -> R, onFailure: (Throwable) -> R): R
companion object { fun <V> success(value: V): Result<V> }
}
interface ReadOnlyProperty<O, T> { fun getValue(o: Any, p: Any): T }
interface ReadWriteProperty<O, T> : ReadOnlyProperty<O, T>
interface Lazy<T> { val value: T; fun getValue(o: Any, p: Any): T }
fun <T> lazy(mode: Any = x, f: () -> T): Lazy<T>
object Delegates {
fun <T> notNull(): ReadWriteProperty<Any, T>
${each('observable vetoable', 'fun <T> $&(initial: T, f: (Any, T, T) -> Any): ReadWriteProperty<Any, T>')}
}

interface CharSequence { val length: Int; fun get(i: Int): Char; fun iterator(): Iterator<Char> }
class String(vararg a: Any) : CharSequence, Comparable<String> { fun plus(o: Any): String }
class StringBuilder(a: Any = x) : CharSequence, Appendable { ${each('append appendLine insert', 'fun $&(vararg a: Any): StringBuilder')} }
interface Appendable { fun append(vararg a: Any): Appendable }
fun buildString(capacity: Int = x, f: StringBuilder.() -> Unit): String
${each(
  `substring substringAfter substringBefore substringAfterLast substringBeforeLast trim trimStart trimEnd trimIndent
  trimMargin lowercase uppercase replace replaceFirst replaceFirstChar removePrefix removeSuffix removeSurrounding
  padStart padEnd repeat take drop takeLast dropLast format orEmpty`,
  'fun CharSequence.$&(vararg a: Any): String',
)}
${each('startsWith endsWith contains matches isEmpty isNotEmpty isBlank isNotBlank', 'fun CharSequence.$&(vararg a: Any): Boolean')}
${each('indexOf lastIndexOf toInt toIntOrNull codePointAt', 'fun CharSequence.$&(vararg a: Any): Int')}
${each('toLong toLongOrNull', 'fun CharSequence.$&(vararg a: Any): Long')}
${each('split lines', 'fun CharSequence.$&(vararg a: Any): List<String>')}
fun CharSequence.toByteArray(vararg a: Any): ByteArray
fun CharSequence.toRegex(vararg a: Any): Regex
class Regex(vararg a: Any) { fun findAll(vararg a: Any): Sequence<MatchResult>; fun replace(input: Any, f: (MatchResult) -> Any): String
${each('find matchEntire', 'fun $&(vararg a: Any): MatchResult')} }
interface MatchResult { val value: String; val groupValues: List<String> }

interface Iterator<T> { fun next(): T; fun hasNext(): Boolean; fun iterator(): Iterator<T>; fun forEach(f: (T) -> Unit); fun asSequence(): Sequence<T> }
interface ListIterator<T> : Iterator<T> { fun previous(): T }
interface Iterable<T> { fun iterator(): Iterator<T> }
interface Sequence<T> { fun iterator(): Iterator<T> }
class __array<T> { val size: Int; fun get(i: Int): T; fun iterator(): Iterator<T>
${COMPONENTS}${each('clone copyOf copyOfRange', 'fun $&(vararg a: Any): Array<T>')} }
interface Collection<T> : Iterable<T> { val size: Int; fun add(e: T): Boolean; fun plusAssign(e: Any); fun minusAssign(e: Any); fun stream(): Stream<T>
${each('removeFirst removeLast removeFirstOrNull removeLastOrNull', 'fun $&(): T')} }
interface List<T> : Collection<T> { fun get(i: Int): T; fun set(i: Int, e: T): T; fun removeAt(i: Int): T; fun subList(a: Int, b: Int): List<T>; fun listIterator(i: Int = x): ListIterator<T>
${COMPONENTS} }
interface Set<T> : Collection<T>
interface Queue<T> : Collection<T> { ${each('poll peek remove element take pop peekFirst peekLast pollFirst pollLast', 'fun $&(vararg a: Any): T')} }
${each('Deque BlockingQueue', 'interface $&<T> : Queue<T>')}
${each('ArrayList CopyOnWriteArrayList AbstractList AbstractMutableList', 'class $&<T>(c: Iterable<T> = x) : List<T> { constructor(n: Int) }')}
${each('HashSet LinkedHashSet TreeSet SortedSet EnumSet AbstractSet AbstractMutableSet', 'class $&<T>(c: Iterable<T> = x) : Set<T> { constructor(n: Int) }')}
${each('ArrayDeque LinkedList Stack PriorityQueue ConcurrentLinkedQueue LinkedBlockingQueue LinkedBlockingDeque', 'class $&<T>(c: Iterable<T> = x) : List<T>, Deque<T>, BlockingQueue<T> { constructor(n: Int) }')}
${operationsOn('Iterable', 'List')}
${operationsOn('Array', 'List')}
${operationsOn('Sequence', 'Sequence')}
fun <T> Set<T>.plus(a: Any): Set<T>
fun <T> Set<T>.minus(a: Any): Set<T>
${each('listOf listOfNotNull mutableListOf arrayListOf emptyList', 'fun <T> $&(vararg e: T): List<T>')}
${each('setOf setOfNotNull mutableSetOf hashSetOf linkedSetOf sortedSetOf emptySet', 'fun <T> $&(vararg e: T): Set<T>')}
${each('arrayOf emptyArray', 'fun <T> $&(vararg e: T): Array<T>')}
${each('sequenceOf emptySequence', 'fun <T> $&(vararg e: T): Sequence<T>')}
${each('List MutableList', 'fun <T> $&(size: Int, f: (Int) -> T): List<T>')}
${each('Array arrayOfNulls', 'fun <T> $&(size: Int, f: (Int) -> T = x): Array<T>')}
${PRIMITIVES.map((name) => each(`${name}Array ${name.toLowerCase()}ArrayOf`, `fun $&(vararg a: Any): ${name}Array`)).join('')}
fun <T> buildList(capacity: Int = x, f: List<T>.() -> Unit): List<T>
fun <T> buildSet(capacity: Int = x, f: Set<T>.() -> Unit): Set<T>
fun <T> generateSequence(seed: T, f: (T) -> T): Sequence<T>
fun <T> generateSequence(f: () -> T): Sequence<T>
class SequenceScope<T> { fun yield(value: T); fun yieldAll(values: Any) }
fun <T> sequence(f: SequenceScope<T>.() -> Unit): Sequence<T>
fun <T> iterator(f: SequenceScope<T>.() -> Unit): Iterator<T>
fun interface Comparator<T> { fun compare(a: T, b: T): Int }
${each('compareBy compareByDescending', 'fun <T> $&(vararg f: (T) -> Any): Comparator<T>')}
${each('thenBy thenByDescending', 'fun <T> Comparator<T>.$&(f: (T) -> Any): Comparator<T>')}

interface Map<K, V> {
interface Entry<K, V> { val key: K; val value: V; fun component1(): K; fun component2(): V }
interface MutableEntry<K, V> : Entry<K, V>
val size: Int; val keys: Set<K>; val values: Collection<V>; val entries: Set<Entry<K, V>>; fun iterator(): Iterator<Entry<K, V>>
${each('get getValue remove put putIfAbsent getOrDefault', 'fun $&(k: Any, v: Any = x): V')}
${each('getOrPut getOrElse', 'fun $&(k: K, f: () -> V): V')}
fun computeIfAbsent(k: K, f: (K) -> V): V
}
${each('forEach any all none count', 'fun <K, V> Map<K, V>.$&(f: (Map.Entry<K, V>) -> Any): Boolean')}
fun <K, V> Map<K, V>.forEach(f: (K, V) -> Unit)
${each('map mapNotNull', 'fun <K, V, R> Map<K, V>.$&(f: (Map.Entry<K, V>) -> R): List<R>')}
fun <K, V, R> Map<K, V>.flatMap(f: (Map.Entry<K, V>) -> Iterable<R>): List<R>
fun <K, V, R> Map<K, V>.mapValues(f: (Map.Entry<K, V>) -> R): Map<K, R>
fun <K, V, R> Map<K, V>.mapKeys(f: (Map.Entry<K, V>) -> R): Map<R, V>
${each('filter filterNot onEach', 'fun <K, V> Map<K, V>.$&(f: (Map.Entry<K, V>) -> Any): Map<K, V>')}
fun <K, V> Map<K, V>.filterKeys(f: (K) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterValues(f: (V) -> Boolean): Map<K, V>
${each('toMap toMutableMap toSortedMap orEmpty plus minus', 'fun <K, V> Map<K, V>.$&(a: Any = x): Map<K, V>')}
fun <K, V> Map<K, V>.toList(): List<Pair<K, V>>
fun <K, V> Map<K, V>.asSequence(): Sequence<Map.Entry<K, V>>
${each('mapOf mutableMapOf hashMapOf linkedMapOf sortedMapOf emptyMap', 'fun <K, V> $&(vararg e: Pair<K, V>): Map<K, V>')}
fun <K, V> buildMap(capacity: Int = x, f: Map<K, V>.() -> Unit): Map<K, V>
${each('HashMap LinkedHashMap TreeMap SortedMap EnumMap IdentityHashMap WeakHashMap ConcurrentMap ConcurrentHashMap AbstractMap AbstractMutableMap', 'class $&<K, V>(m: Map<K, V> = x) : Map<K, V> { constructor(n: Int, vararg a: Any) }')}

fun interface Runnable { fun run() }
fun interface Callable<T> { fun call(): T }
fun interface Supplier<T> { fun get(): T }
fun interface Consumer<T> { fun accept(a: T) }
fun interface BiConsumer<T, U> { fun accept(a: T, b: U) }
fun interface Predicate<T> { fun test(a: T): Boolean }
fun interface Function<T, R> { fun apply(a: T): R }
fun interface BiFunction<T, U, R> { fun apply(a: T, b: U): R }
${each('ThreadLocal Reference WeakReference SoftReference AtomicReference Future CompletableFuture', 'class $&<T>(v: T = x) { fun get(vararg a: Any): T; fun getAndSet(v: T): T; fun join(): T }')}
class Optional<T> {
${each('get getOrNull orElse orElseGet orElseThrow', 'fun $&(a: Any = x): T')}
fun <R> map(f: (T) -> R): Optional<R>; fun filter(f: (T) -> Boolean): Optional<T>; fun ifPresent(f: (T) -> Unit)
}
interface Stream<T> {
fun <R> map(f: (T) -> R): Stream<R>; fun filter(f: (T) -> Boolean): Stream<T>; fun forEach(f: (T) -> Unit)
fun toList(): List<T>; fun findFirst(): Optional<T>; fun <R> collect(c: Any): R
}
`;
