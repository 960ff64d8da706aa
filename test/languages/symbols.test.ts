import { expect, test } from 'vitest';
import { snapshotOf } from '../support/graph.js';

async function outlineOf(path: string, text: string) {
  const symbols = (await snapshotOf(`-- ${path} --\n${text}`)).symbolsIn(path).slice(1);
  return symbols.map(({ id, kind, visibility, startLine, endLine, signature, summary, isTest }) =>
    [
      `${startLine}-${endLine} ${visibility} ${kind} ${id.slice(path.length + 1)}`,
      signature,
      summary,
      isTest ? 'test' : '',
    ]
      .filter(Boolean)
      .join(' | '),
  );
}

test('TypeScript', async () => {
  const text = `/**
 * Holds lines, e.g. of an order. More follows.
 * @deprecated
 */
@Entity()
export class Cart<T> extends Base {
  #total = 0;
  constructor(private readonly owner: User) { super(); }
  // The sum so far.
  get total(): number { return this.#total; }
  set total(value) {}
  protected static async load(
    id: string, // of the cart
  ): Promise<void> {}
}
const TOKEN = 'secret', parse = async (text: string) => {
  function inner() {}
};
export { parse };
export type Row = { id: number };
describe('Cart', () => {
  beforeEach(() => {});
  it.each([1])('adds %i', () => {});
});
app.get('/carts', (request) => {
  parse('');
});
`;
  expect(await outlineOf('cart.ts', text)).toEqual([
    '5-15 public class Cart | class Cart<T> extends Base | Holds lines, e.g. of an order.',
    '7-7 private field Cart.#total | #total',
    '8-8 public constructor Cart.constructor | constructor(private readonly owner: User)',
    '8-8 private field Cart.owner | owner: User',
    '10-11 public property Cart.total | get total(): number | The sum so far.',
    '12-14 protected method Cart.load | static async load(id: string): Promise<void>',
    '16-16 internal constant TOKEN | TOKEN',
    '16-18 public function parse | async parse(text: string)',
    '17-17 local function parse.inner | inner()',
    '20-20 public type Row | type Row',
    '20-20 public field Row.id | id: number',
    '21-24 internal test Cart~2 | describe("Cart") | test',
    '22-22 internal test Cart.beforeEach | beforeEach() | test',
    '23-23 internal test Cart.adds %i | it.each("adds %i") | test',
    '25-27 local callback app.get("/carts") callback | (request)',
  ]);
});

test('overloads are one symbol, with the summary that any of them has and no comment in its signature', async () => {
  const text = `/** @deprecated */
export function wait(ms: number): void;
export function wait(until: Date): void;
/** Pauses. */
export function wait() {}
export const map: {
  /** ${'Very long. '.repeat(200)} */
  (a: number): void;
} = dual();
`;
  expect(await outlineOf('a.ts', text)).toEqual([
    '2-5 public function wait | wait(ms: number): void | Pauses.',
    '6-9 public constant map | map: { (a: number): void; }',
  ]);
});

test('Python', async () => {
  const text = `#: How many to keep.
LIMIT = 3
_cache: dict[str, int] = {}

@dataclass
class Cart(Base):
    """Holds lines.

    More follows.
    """

    def __init__(self,
                 owner):  # a user
        self._owner = owner

    @property
    def total(self) -> int:
        def add(): ...

    @total.setter
    def total(self, value): ...

class Size(Enum):
    SMALL = 1
`;
  expect(await outlineOf('cart.py', text)).toEqual([
    '2-2 public constant LIMIT | LIMIT | How many to keep.',
    '3-3 internal variable _cache | _cache: dict[str, int]',
    '5-21 public class Cart | class Cart(Base) | Holds lines.',
    '12-14 public constructor Cart.__init__ | def __init__(self, owner)',
    '14-14 private field Cart._owner | _owner = owner',
    '16-21 public property Cart.total | def total(self) -> int',
    '18-18 local function Cart.total.add | def add()',
    '23-24 public enum Size | class Size(Enum)',
    '24-24 public enum_member Size.SMALL | SMALL',
  ]);
});

test('Go', async () => {
  const text = `package cart

// Cart holds lines. More follows.
//
//go:generate stringer
type Cart[T any] struct {
	*Base
	total int // the sum so far
}

const (
	// Small is the default.
	Small Size = iota
)

func (c *Cart[T]) Add(
	line T,
) error {
	return nil
}

func init() {}
func init() {}
func TestAdd(t *testing.T) {}
`;
  expect(await outlineOf('cart.go', text)).toEqual([
    '6-9 public struct Cart | type Cart[T any] struct | Cart holds lines.',
    '7-7 public field Cart.Base | *Base',
    '8-8 internal field Cart.total | total int | the sum so far',
    '13-13 public constant Small | const Small Size | Small is the default.',
    '16-20 public method Cart.Add | func (c *Cart[T]) Add(line T) error',
    '22-22 internal function init | func init()',
    '23-23 internal function init~2 | func init()',
    '24-24 public function TestAdd | func TestAdd(t *testing.T) | test',
  ]);
});
