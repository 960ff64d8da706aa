import { expect, test } from 'vitest';
import { conventionsOf } from '../../src/analysis/conventions/conventions.js';
import { openProject } from '../support/ask.js';
import { snapshotOf } from '../support/graph.js';

test('symbols have signatures without values, summaries, visibility and attributes', async () => {
  const snapshot = await snapshotOf(`-- Cart.cs --
namespace Shop;
/// <summary>
/// Holds <see cref="Line"/>s as a <c>List&lt;T&gt;</c>. More follows.
/// </summary>
[Serializable]
public sealed class Cart<T>(string key = "secret") : ICart where T : Line {
    const string Token = "secret";
    /// <inheritdoc/>
    public int Size { get; private set; } = 3;
    protected T this[int at] => default;
    internal event Action Changed;
    [ObsoleteAttribute("secret")] public async Task Add(T line, int count = 2) { void Local() {} }
    void ICart.Clear() {}
    public static Cart<T> operator +(Cart<T> a, T b) => a;
}
record struct Line([property: Key] int Id);`);
  const described = snapshot
    .symbolsIn('Cart.cs')
    .slice(1)
    .map(({ id, kind, visibility, signature, summary, decorators }) =>
      [`${visibility} ${kind} ${id.slice(8)}`, signature, summary, ...decorators].filter(Boolean).join(' | '),
    );
  expect(described).toEqual([
    'public class Cart | public sealed class Cart<T>(string key = …) : ICart where T : Line | Holds Lines as a List<T>. | Serializable',
    'private constant Cart.Token | const string Token',
    'public property Cart.Size | public int Size { get; private set; }',
    'protected property Cart.this[] | protected T this[int at] { get; }',
    'internal property Cart.Changed | internal event Action Changed',
    'public method Cart.Add | public async Task Add(T line, int count = …) | Obsolete',
    'local function Cart.Add.Local | void Local()',
    'public method Cart.Clear | void ICart.Clear()',
    'public method Cart.operator + | public static Cart<T> operator +(Cart<T> a, T b)',
    'internal struct Line | record struct Line([property: Key] int Id)',
    'public property Line.Id | int Id | Key',
  ]);
});

test('an explicit implementation answers to its interface alone, and a hiding member to no base class', async () => {
  const { text } = await openProject(`-- Shapes.cs --
interface IShape { void Draw(); int Size { get; } }
interface ICard { void Draw(); }
class Plain { public virtual void Move<T>(T a) {} public virtual void Hide() {} }
partial class Box : Plain, IShape, ICard {}
-- Box.cs --
partial class Box {
  void ICard.Draw() {}
  public void Draw() {}
  public int Size => 1;
  public override void Move<U>(U a) {}
  public new void Hide() {}
}`);
  const implementersOf = async (symbol: string) =>
    (await text('get_implementations', { symbol })).match(/Box\.cs:\d+/g) ?? [];
  expect(await implementersOf('IShape.Draw')).toEqual(['Box.cs:3']);
  expect(await implementersOf('ICard.Draw')).toContain('Box.cs:2');
  expect(await implementersOf('IShape.Size')).toEqual(['Box.cs:4']);
  expect(await implementersOf('Plain.Move')).toEqual(['Box.cs:5']);
  expect(await implementersOf('Plain.Hide')).toEqual([]);
});

test('long chains do not overflow the stack', async () => {
  const snapshot = await snapshotOf(`-- Long.cs --
a${'.B()'.repeat(5000)};
var text = a${' + "b"'.repeat(5000)};
var pick = ${'a ? b : '.repeat(1000)}c;
if (a is 0${' or 1'.repeat(2000)}) {}${' else if (c) {}'.repeat(2000)}
Last();
void Last() {}`);
  expect(snapshot.edgesIn('Long.cs').map(({ name }) => name)).toEqual(['Last']);
});

test('the house style is measured', async () => {
  const files = Array.from(Array(12).keys()).map(
    (n) => `-- src/Job${n}.cs --
using Dapper;
namespace Shop;
// throw new Commented();
class Job${n} { private readonly ILogger<Job${n}> _log; void Run() => throw new DomainException(@"throw new Quoted()"); }
-- Shop.Tests/Job${n}Tests.cs --
class Job${n}Tests { [Fact] public void Runs() => 1.Should().Be(1); }
`,
  );
  const { project, snapshot } = await openProject(files.join(''));
  const said = (await conventionsOf(project, snapshot(), () => {})).map(({ statement }) => statement).join('\n');
  for (const habit of ['xUnit', '.Should()', 'DomainException', 'ILogger<T>', 'file-scoped', 'Dapper', '_camelCase'])
    expect(said).toContain(habit);
  expect(said).not.toMatch(/Commented|Quoted/);
});
