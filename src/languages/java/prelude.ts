/**
 * The standard types that pass the repository's own types on, and the results that decide between overloads.
 * A repository that declares one of these itself takes precedence, here too.
 */
export const PRELUDE = `
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;

class Object { boolean equals(Object o); int hashCode(); String toString(); Class getClass(); void notify(); void notifyAll(); void wait(); void wait(long t); Object clone(); }
class __array<T> { int length; T __index(int i); __array<T> clone(); Iterator<T> iterator(); }
interface Serializable {} interface Cloneable {} interface RandomAccess {}
class Class<T> { T cast(Object o); T newInstance(); T[] getEnumConstants(); String getName(); String getSimpleName(); }
class Enum<E> implements Comparable<E> { static E[] values(); static E valueOf(String name); static <T> T valueOf(Class<T> type, String name); String name(); int ordinal(); }
interface CharSequence { int length(); char charAt(int i); CharSequence subSequence(int a, int b); }
class String implements CharSequence {
  String substring(int a, int... b); String trim(); String strip(); String toLowerCase(Object... l); String toUpperCase(Object... l);
  String replace(Object a, Object b); String concat(String s); String intern(); String[] split(String s, int... n);
  int indexOf(Object... a); int lastIndexOf(Object... a); int codePointAt(int i); char[] toCharArray(); byte[] getBytes(Object... a);
  boolean isEmpty(); static String valueOf(Object... a); static String format(Object... a); static String join(Object... a);
}
class StringBuilder implements CharSequence { StringBuilder append(Object... a); StringBuilder insert(Object... a); }
class Number { byte byteValue(); short shortValue(); int intValue(); long longValue(); float floatValue(); double doubleValue(); }
class Byte extends Number { static byte MAX_VALUE, MIN_VALUE; } class Short extends Number { static short MAX_VALUE, MIN_VALUE; }
class Float extends Number { static float MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; }
class Integer extends Number { static int parseInt(Object... a); static Integer valueOf(Object... a); static int MAX_VALUE, MIN_VALUE; }
class Long extends Number { static long parseLong(Object... a); static Long valueOf(Object... a); static long MAX_VALUE, MIN_VALUE; }
class Double extends Number { static double parseDouble(String s); static Double valueOf(Object a); static double MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; }
class Math { static double E, PI; static <T> T abs(T a); static <T> T min(T a, T b); static <T> T max(T a, T b); static int toIntExact(long a); }
interface Comparable<T> { int compareTo(T o); }
interface Runnable { void run(); }
interface Iterable<T> { Iterator<T> iterator(); Spliterator<T> spliterator(); void forEach(Consumer<T> f); }
class ThreadLocal<T> { T get(); void set(T v); static <S> ThreadLocal<S> withInitial(Supplier<S> f); }
class Reference<T> { T get(); } class WeakReference<T> extends Reference<T> { WeakReference(T v) {} } class SoftReference<T> extends Reference<T> { SoftReference(T v) {} }

interface Supplier<T> { T get(); } interface Callable<T> { T call(); }
interface Consumer<T> { void accept(T a); } interface BiConsumer<T, U> { void accept(T a, U b); }
interface Function<T, R> { R apply(T a); static <X> Function<X, X> identity(); } interface BiFunction<T, U, R> { R apply(T a, U b); }
interface UnaryOperator<T> extends Function<T, T> {} interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> { boolean test(T a); } interface BiPredicate<T, U> { boolean test(T a, U b); }
interface IntFunction<R> { R apply(int a); }
interface ToIntFunction<T> { int applyAsInt(T a); } interface ToLongFunction<T> { long applyAsLong(T a); } interface ToDoubleFunction<T> { double applyAsDouble(T a); }
interface Comparator<T> {
  int compare(T a, T b); default Comparator<T> reversed() {} default <U> Comparator<T> thenComparing(Function<T, U> f) {}
  static <X, U> Comparator<X> comparing(Function<X, U> f, Object... c); static <X> Comparator<X> comparingInt(ToIntFunction<X> f);
  static <X> Comparator<X> comparingLong(ToLongFunction<X> f); static <X> Comparator<X> comparingDouble(ToDoubleFunction<X> f);
}

interface Iterator<E> { E next(); boolean hasNext(); void forEachRemaining(Consumer<E> f); }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); boolean hasMoreElements(); }
interface Spliterator<T> { boolean tryAdvance(Consumer<T> f); Spliterator<T> trySplit(); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean add(E e); Stream<E> stream(); Stream<E> parallelStream(); boolean removeIf(Predicate<E> f); <T> T[] toArray(T[] a);
  E getFirst(); E getLast(); E removeFirst(); E removeLast();
}
interface List<E> extends Collection<E> {
  E get(int i); E set(int i, E e); E remove(int i); List<E> subList(int a, int b); ListIterator<E> listIterator(int... i); List<E> reversed();
  void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f); static <T> List<T> of(T... e); static <T> List<T> copyOf(Collection<T> c);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... e); static <T> Set<T> copyOf(Collection<T> c); }
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> { E floor(E e); E ceiling(E e); E higher(E e); E lower(E e); E pollFirst(); E pollLast(); }
interface Queue<E> extends Collection<E> { E poll(Object... t); E peek(); E remove(); E element(); }
interface Deque<E> extends Queue<E> { E pop(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); Iterator<E> descendingIterator(); }
interface BlockingQueue<E> extends Queue<E> { E take(); }
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V v); }
  int size(); V get(Object k); V getOrDefault(Object k, V v); V put(K k, V v); V putIfAbsent(K k, V v); V remove(Object k);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> f);
  V computeIfAbsent(K k, Function<K, V> f); V computeIfPresent(K k, BiFunction<K, V, V> f); V compute(K k, BiFunction<K, V, V> f);
  V merge(K k, V v, BiFunction<V, V, V> f); static <A, B> Map<A, B> of(A k, B v, Object... more); static <A, B> Entry<A, B> entry(A k, B v);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> { Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(K k); Entry<K, V> ceilingEntry(K k); }
interface ConcurrentMap<K, V> extends Map<K, V> {}
${collections('List', 'AbstractList ArrayList CopyOnWriteArrayList Vector')}
${collections('Set', 'AbstractSet HashSet LinkedHashSet EnumSet CopyOnWriteArraySet')}
${collections('Queue', 'PriorityQueue ConcurrentLinkedQueue')}
${collections('BlockingQueue', 'LinkedBlockingQueue ArrayBlockingQueue')}
${collections('Deque', 'ArrayDeque ConcurrentLinkedDeque')}
${collections('NavigableSet', 'TreeSet')}
${collections('List<E>, Deque', 'LinkedList Stack')}
${maps('Map', 'AbstractMap HashMap LinkedHashMap IdentityHashMap WeakHashMap EnumMap Hashtable')}
${maps('NavigableMap', 'TreeMap ConcurrentSkipListMap')}
${maps('ConcurrentMap', 'ConcurrentHashMap')}
class Arrays { static <T> List<T> asList(T... a); static <T> Stream<T> stream(T[] a); static <T> T[] copyOf(T[] a, int n); static <T> void sort(T[] a, Comparator<T> c); }
class Collections {
  static <T> List<T> singletonList(T e); static <T> Set<T> singleton(T e); static <T> List<T> emptyList(); static <T> Set<T> emptySet();
  static <T> List<T> unmodifiableList(List<T> c); static <T> Set<T> unmodifiableSet(Set<T> c); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> c);
  static <T> void sort(List<T> c, Comparator<T> f); static <T> T max(Collection<T> c, Comparator<T>... f); static <T> T min(Collection<T> c, Comparator<T>... f);
}
class Objects { static <T> T requireNonNull(T v, Object... m); static <T> T requireNonNullElse(T v, T other); }

class Optional<T> {
  static <X> Optional<X> of(X v); static <X> Optional<X> ofNullable(X v); T get(); T orElse(T v); T orElseGet(Supplier<T> f); T orElseThrow(Object... f);
  Optional<T> filter(Predicate<T> f); Optional<T> or(Object f); <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f);
  void ifPresent(Consumer<T> f); void ifPresentOrElse(Consumer<T> f, Runnable other); Stream<T> stream();
}
interface Stream<T> {
  static <X> Stream<X> of(X... v); static <X> Stream<X> concat(Stream<X> a, Stream<X> b); Iterator<T> iterator(); List<T> toList();
  Stream<T> filter(Predicate<T> f); Stream<T> takeWhile(Predicate<T> f); Stream<T> dropWhile(Predicate<T> f); Stream<T> peek(Consumer<T> f);
  Stream<T> sorted(Comparator<T>... c); Stream<T> distinct(); Stream<T> limit(long n); Stream<T> skip(long n); Stream<T> parallel();
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); <A, R> R collect(Collector<T, A, R> c);
  IntStream mapToInt(ToIntFunction<T> f); LongStream mapToLong(ToLongFunction<T> f); DoubleStream mapToDouble(ToDoubleFunction<T> f);
  void forEach(Consumer<T> f); void forEachOrdered(Consumer<T> f); boolean anyMatch(Predicate<T> f); boolean allMatch(Predicate<T> f); boolean noneMatch(Predicate<T> f);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c);
  Optional<T> reduce(BinaryOperator<T> f); T reduce(T first, BinaryOperator<T> f);
}
interface Collector<T, A, R> { Supplier<A> supplier(); Function<A, R> finisher(); }
class Collectors {
  static <T> Collector<T, Object, List<T>> toList(); static <T> Collector<T, Object, Set<T>> toSet();
  static <T, K, V> Collector<T, Object, Map<K, V>> toMap(Function<T, K> k, Function<T, V> v, Object... more);
  static <T, K> Collector<T, Object, Map<K, List<T>>> groupingBy(Function<T, K> k);
}
class AtomicReference<V> { AtomicReference(V... v) {} V get(); V getAndSet(V v); V updateAndGet(UnaryOperator<V> f); }
interface Future<V> { V get(Object... t); }
interface CompletionStage<T> {
  <U> CompletableFuture<U> thenApply(Function<T, U> f); <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> f);
  CompletableFuture<Void> thenAccept(Consumer<T> f); CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> f); CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  T join(); static <U> CompletableFuture<U> completedFuture(U v); static <U> CompletableFuture<U> supplyAsync(Supplier<U> f, Object... e);
}
`;

function collections(base: string, names: string): string {
  return names.replace(/\w+/g, `class $&<E> implements ${base}<E> { $&(Collection<E> c) {} }`);
}

function maps(base: string, names: string): string {
  return names.replace(/\w+/g, `class $&<K, V> implements ${base}<K, V> { $&(Map<K, V> m) {} }`);
}

/** The rest of `java.lang`, and the usual first segments of a package's name. */
export const BUILTIN_NAMES: ReadonlySet<string> = new Set(
  `Appendable AutoCloseable Boolean Character ClassLoader ClassValue InheritableThreadLocal
  Module ModuleLayer Package Process ProcessBuilder ProcessHandle Readable Record Runtime RuntimePermission SecurityManager
  StackTraceElement IO ScopedValue StackWalker StrictMath StringBuffer System Thread ThreadGroup Void
  Deprecated FunctionalInterface Override SafeVarargs SuppressWarnings
  EnumConstantNotPresentException MatchException WrongThreadException
  Throwable Error AbstractMethodError AssertionError ClassFormatError ExceptionInInitializerError IllegalAccessError
  IncompatibleClassChangeError InstantiationError InternalError LinkageError NoClassDefFoundError NoSuchFieldError
  NoSuchMethodError OutOfMemoryError StackOverflowError ThreadDeath UnknownError UnsatisfiedLinkError
  UnsupportedClassVersionError VerifyError VirtualMachineError
  Exception ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException ClassCastException
  ClassNotFoundException CloneNotSupportedException IllegalAccessException IllegalArgumentException
  IllegalCallerException IllegalMonitorStateException IllegalStateException IllegalThreadStateException
  IndexOutOfBoundsException InstantiationException InterruptedException NegativeArraySizeException NoSuchFieldException
  NoSuchMethodException NullPointerException NumberFormatException ReflectiveOperationException RuntimeException
  SecurityException StringIndexOutOfBoundsException TypeNotPresentException UnsupportedOperationException
  android androidx com io jakarta java javax jdk kotlin net org sun`.split(/\s+/),
);
