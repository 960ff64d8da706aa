import { expect, test } from 'vitest';
import { encodeFacts } from '../../src/facts/encode.js';
import { qualifiedNameOf, Trait } from '../../src/facts/symbol.js';
import { loadExtractor } from '../../src/languages/extractors.js';

const extractor = await loadExtractor('kotlin');
const extract = async (text: string) => extractor(text, 'kotlin FileKt');

test('symbols have their kind, visibility, summary and annotations, and signatures hold no values', async () => {
  const { symbols } = await extract(`
/** Keeps a [User] safe. More words. */
@Singleton
internal class Vault @Inject constructor(
  /** The key. */
  @Named("secret") private val key: String = "hunter2",
  size: Int = 3,
) : Base("hunter2"), Store by stores["hunter2"].first() {
  @Deprecated("Use open.")
  protected suspend fun <T> String.unlock(tries: Int = 7): T = TODO()
  companion object { const val SALT = "hunter2" }
}
class VaultTest { @Test fun \`opens once\`() { fun helper() {} } }
`);
  const rows = symbols
    .slice(1)
    .map((each) => `${each.visibility} ${each.kind} ${qualifiedNameOf(each)}: ${each.signature}`);
  expect(rows).toEqual([
    'internal class Vault: internal class Vault constructor(private val key: String = …, size: Int = …) : Base(…), Store by …',
    'private property Vault.key: private val key: String',
    'protected method Vault.unlock: protected suspend fun <T> String.unlock(tries: Int = …): T',
    'public class Vault.Companion: companion object',
    'public constant Vault.SALT: const val SALT',
    'public class VaultTest: class VaultTest',
    'public method VaultTest.opens once: fun `opens once`()',
    'local function VaultTest.opens once.helper: fun helper()',
  ]);
  expect(symbols[1]).toMatchObject({
    summary: 'Keeps a User safe.',
    decorators: ['@Singleton'],
    startLine: 3,
    docLine: 2,
  });
  expect(symbols[2]).toMatchObject({ summary: 'The key.', decorators: ['@Named("secret")'] });
  expect(symbols[3].traits & (Trait.Deprecated | Trait.Async)).toBe(Trait.Deprecated | Trait.Async);
  expect(symbols.filter(({ traits }) => traits & Trait.Test).map(({ name }) => name)).toEqual(['opens once', 'helper']);
});

test.for([
  '@Suppress("a")\nfun f() { go() }',
  'class A { fun f() = go() }',
  'class A {fun f() {go()}}',
  'val a = go<A>(1)',
  'val a = f(go<A, B> { it })',
  'class A(b: B) : B by b {\n  init { go() }\n}',
  'val a = object : B by c(d) {\n  init { go() }\n}',
  'fun f() { open = true\n inline.go() }',
  'fun f() { val a = 1\n get(3)\n go() }',
  'class A {\n  var set: Int = 0\n    private set\n  val b = go()\n}',
  'val a = suspend { go() }',
  'fun f() { if (a) for (b in c) go() }',
  'fun f() = when (a) {\n  is B if go() -> 1\n  else if c -> 2\n  else -> 3\n}',
  'context(log: Log)\nfun f() = go()',
  'val a = $$"$b" + go()',
  'class A<T,>(val a: List<T,> = go(b[1,],))',
  'val a = "${b("}", \'"\')} /* " + go() /* /* */ " */',
  'fun f() = !go()',
  'annotation class A(val b: Array<B> = [])\nval c = go()',
])('reads valid code that the grammar alone does not: %j', async (text) => {
  const { errorLines, sites } = await extract(`${text}\n`);
  expect(errorLines).toEqual([]);
  expect(sites.filter(({ name }) => name === 'go').map(({ kind }) => kind)).toEqual(['call']);
});

test.for(['#', '\u00A0b', '\u200B', '\u201Cb'])('the stray %j is reported, and costs one statement', async (stray) => {
  const { errorLines, symbols } = await extract(`class A\nval a = 1 ${stray}\nfun f() {}\n`);
  expect(errorLines).toEqual([2]);
  expect(symbols.slice(1).map(({ name }) => name)).toEqual(['A', 'f']);
});

test('an edit inside a body whose type is declared leaves the surface as it is', async () => {
  const surfaceWith = async (body: string) =>
    encodeFacts(await extract(`class A {\n  val b = c()\n  fun f(): B {\n${body}\n  }\n  fun g() = d(b)\n}\n`)).surface;
  expect(await surfaceWith('val e = d(b).c()\nreturn e.let { object : B {} }')).toEqual(
    await surfaceWith('return h()'),
  );
});

test.for([
  `val a = b${'.go()'.repeat(5000)}`,
  `val a = b${' + go()'.repeat(5000)}`,
  `fun f() { if (a) go()${' else if (a) go()'.repeat(999)} }`,
])('a long chain does not overflow the stack: %#', async (text) => {
  const facts = await extract(`${text}\n`);
  expect(facts.sites.filter(({ name }) => name === 'go')).toHaveLength(text.split('go()').length - 1);
  expect(encodeFacts(facts).errorLines).toEqual([]);
});
