/** Well-formed Java that uses every rule of the direct parser. Each is short, so that a mutation often hits a rule. */

const STATEMENTS = String.raw`
int a = 1, b[] = {1, 2,}, c[][] = {{}, {,}}; final var d = a; @A("x") Map<A, List<? extends B[]>> e;
a = b = c; a += 1; a >>= 2; a >>>= b >> 1 >>> 2 << 3; a.b[c] -= d >= e ? f : g > h ? i : j;
f(a || b && c | d ^ e & f == g != h < i + j * k - l / m % n, a <= b, !a, ~b, -c, +d, ++e, f--);
f(1, 1L, 0x1F, 0b10l, 017, 1_000, 1.5, .5f, 1., 1e3, 2d, 0x1.8p1, 'a', '\n', '\u0041', "", "a\t\"b", null, true);
f((A) b, (int) -c, (a) - d, (A<B>[]) (e), (A & B) () -> 1, (a.B) !f, (A) new B(), (@A B) c.d + 1, (long) a[0]);
f(a -> a.b(), (a, b) -> { return a; }, () -> {}, (A a, final B... b) -> c -> d, (var a) -> a, a ? b : c -> d);
f(A::b, a.b.C::new, List<A>::size, int[]::new, A[]::clone, this::a, super::b, A.super::c, a.b()::<C>d);
f(A.class, a.B[].class, int.class, void.class.getName(), A.this.b, A.super.c(), A.super.d, super.e, this.<A>f(g));
f(new A(), new a.B<>(c) { int d; void e() { g(d); } }, a.new B(), new <A>B<C>.D(), new @A B().c);
f(new int[1], new A[a][b][], new A<?>[] { b }[0].c, new int[][] { { 1 } }.length);
if (a instanceof B b && !(c instanceof final D<E> d) || e instanceof int[]) b.f(); else if (g) { h(); } else i();
if (a instanceof B(int c, D(var e), F<G> h)) h.i(c, e); if (a) ; else ;
for (int i = 0, j; i < n; i++, j--) f(i); for (;;) ; for (i = 0, j = 1; ; ) {} for (final A a : b) a.c(); for (int a[] : b) {}
outer: while (a) { do { continue outer; } while (b); break outer; } empty: ;
switch (a) { case 1, B: case 'c': d(); break; case e.F: { g(); } default: int h = 1; }
a = switch (b) { case C c when c.d() -> c.e(); case F(G g) -> { yield g.h(); } case I, J -> k; default -> throw l; };
switch (a) { case B -> c(); case D d when (e) -> f(); case null, default -> {} }
try (A a = b(); final var c = d; e; f.g;) { h(a); } catch (final I | j.K e) { e.l(); } finally { m(); } try { } finally { }
synchronized (a) { assert b; assert c : d; throw new E(); }
class A extends B { A() { super(); } } record C(int d) {} enum E { F } interface G {} final class H {} new C(1).d();
Record record = open(module); record.when(sealed, permits); a < b > c; A.B<C>.D[] e; été($a, _b); return a;
`;

export const JAVA_SAMPLES = [
  ...STATEMENTS.trim()
    .split('\n')
    .map((line) => `class T {\n  void m() {\n    ${line}\n  }\n}\n`),
  '/** Shapes. */\n@A package a.b;\nimport a.B;\nimport a.*;\nimport static a.B.c;\nimport static a.B.*;\n;',
  'public abstract sealed class A<T extends B & C<T>, @D U> extends E<T> implements F, g.H permits I, J {}',
  'non-sealed interface A<T> extends B, C { int D = 1; default void e() {} static <U> U f(U u) { return u; } T g()[]; }',
  'class A { /** First. Second. */\n  @Deprecated public static final int B = 1, C; // Beside.\n  static { d(); } { e(); } ; }',
  'class A { A() { this(1); } <T> A(T t) throws B, C { <T>super(t); d(); } A(B b, int c) { b.super(c); } }',
  'class A { private synchronized native <T> @B T[] c(A this, final int d[], @E F<?>... g) throws H; volatile int i; }',
  'enum A implements B { @C D, E(1) { void f() {} }, ; A(int... g) {} void f() {} } enum H {} enum I { J; }',
  'record A<T>(@B int c, T... d) implements E { A { f(c); } static int g; record H() {} }',
  '@A(b = 1, c = { @D, @E("f"), }) @a.G(H.class) @I() @interface J { int k() default 1; L[] m() default {}; int N = 2; }',
  'class A { String b = """\n  c "d" \\"""\n  e\\\n  """; @Test void f() { b.g(); } }',
  'import a.B;\nB c = new B();\nvoid main() { d(c); }\nstatic <T> void d(T e) {}\nclass F {}',
  '@A open module a.b { requires static transitive c.d; exports e to f, g; opens h; uses i.J; provides i.J with k.L, k.M; }',
];
