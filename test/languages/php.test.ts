import { expect, test } from 'vitest';
import { conventionsOf } from '../../src/analysis/conventions/conventions.js';
import { openProject } from '../support/ask.js';
import { snapshotOf } from '../support/graph.js';

test('symbols have signatures without values, summaries, visibility and attributes', async () => {
  const snapshot = await snapshotOf(`-- Cart.php --
<?php
/**
 * Holds lines. More follows.
 * @method int size()
 */
#[Entity(table: 'carts')]
final class Cart extends Base {
    private const TOKEN = 'secret';
    protected static ?int $total = 0;
    public function __construct(#[Inject] private readonly User $owner, string $key = 'secret') {}
}
describe('Cart', function () { it('adds', fn () => 1); });`);
  const described = snapshot
    .symbolsIn('Cart.php')
    .slice(1)
    .map(({ id, kind, visibility, signature, summary, decorators }) =>
      [`${visibility} ${kind} ${id.slice(9)}`, signature, summary, ...decorators].filter(Boolean).join(' | '),
    );
  expect(described).toEqual([
    'public class Cart | final class Cart extends Base | Holds lines. | #[Entity]',
    'public method Cart.size | @method int size()',
    'private constant Cart.TOKEN | private const TOKEN',
    'protected field Cart.total | protected static ?int $total',
    'public constructor Cart.__construct | public function __construct(private readonly User $owner, string $key = …)',
    'private field Cart.owner | private readonly User $owner | #[Inject]',
    "local test Cart~2 | describe('Cart')",
    "local test Cart.adds | it('adds')",
  ]);
});

test('long chains do not overflow the stack', async () => {
  const snapshot = await snapshotOf(`-- long.php --
<?php
function last() {}
$a${'->b()'.repeat(5000)};
echo $a${" . 'b'".repeat(5000)};
if ($a${' && $b'.repeat(5000)}) {}${' else if ($c) {}'.repeat(2000)}
last();`);
  expect(snapshot.edgesIn('long.php').map(({ name }) => name)).toEqual(['last']);
});

test('the house style is measured', async () => {
  const files = Array.from(Array(12).keys()).map(
    (n) => `-- src/Job${n}.php --
<?php
declare(strict_types=1);
use Psr\\Log\\LoggerInterface;
// throw new Commented();
class Job${n} { function runOnce(LoggerInterface $log): void { throw new \\DomainException('no'); } }
-- tests/Job${n}Test.php --
<?php
use PHPUnit\\Framework\\TestCase;
class Job${n}Test extends TestCase { function testRuns() { self::assertTrue(true); } }
`,
  );
  const { project, snapshot } = await openProject(files.join(''));
  const said = (await conventionsOf(project, snapshot(), () => {})).map(({ statement }) => statement).join('\n');
  for (const habit of ['PHPUnit', 'self::assert*', 'DomainException', 'PSR-3', 'declare(strict_types=1)'])
    expect(said).toContain(habit);
  expect(said).not.toContain('Commented');
});
