import { expect, test } from 'vitest';
import { canRun, commandsOf, openPlanned } from './support.js';

const PROJECT = `
-- shop app/phpunit.xml --
<phpunit bootstrap="tests/bootstrap.php" cacheResult="false">
  <testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites>
</phpunit>
-- shop app/src/Price.php --
<?php
namespace Shop;
class Price {
    public static function net(): int { return 1; }
    public static function tax(): int { return 2; }
}
-- shop app/tests/bootstrap.php --
<?php
require __DIR__ . '/../src/Price.php';
require __DIR__ . '/Base.php';
-- shop app/tests/Base.php --
<?php
abstract class Base extends PHPUnit\\Framework\\TestCase {
    protected function mark(string $name): void {
        $this->assertNotFalse(file_put_contents(getenv('MARKS'), "$name\\n", FILE_APPEND));
    }
}
-- shop app/tests/PriceTest.php --
<?php
use Shop\\Price;
class PriceTest extends Base {
    protected function setUp(): void { $ready = 1; }
    public function testNet(): void { Price::net(); $this->mark('net'); }
    public function testNetWithTax(): void { Price::tax(); $this->mark('longer name'); }
    /**
     * @test
     * @dataProvider rows
     */
    #[PHPUnit\\Framework\\Attributes\\Test, PHPUnit\\Framework\\Attributes\\DataProvider('rows')]
    public function listed(int $row): void { $this->mark('row'); }
    public static function rows(): array { return [[Price::net()]]; }
}
-- shop app/tests/OtherTest.php --
<?php
class OtherTest extends Base {
    public function testNet(): void { $this->mark('other'); }
}`;

test.runIf(canRun('phpunit', '--version'))('PHPUnit runs just the planned tests', { timeout: 60_000 }, async () => {
  const { planFor, run } = await openPlanned(PROJECT);
  const plan = await planFor('shop app/src/Price.php', 'return 1', 'return 3');
  expect(commandsOf(plan)).toContain("php -l 'shop app/src/Price.php'");
  expect(await run(plan.steps)).toEqual(['net', 'row']);

  const setUp = await planFor('shop app/tests/PriceTest.php', '$ready = 1', '$ready = 2');
  expect(await run(setUp.steps)).toEqual(['longer name', 'net', 'row']);
  const settings = await planFor('shop app/phpunit.xml', '"all"', '"every"');
  expect(await run(settings.steps)).toEqual(['longer name', 'net', 'other', 'row']);

  const broken = await planFor('shop app/src/Price.php', 'return 1;', 'return 1 +;');
  await expect(run(broken.steps.filter(({ kind }) => kind === 'build'))).rejects.toThrow('Errors parsing');
});

test("plans Pest's files and the configured analysers, from Composer's folder of programs", async () => {
  const { planFor } = await openPlanned(`
-- composer.json --
{ "require-dev": { "pestphp/pest": "^3", "phpstan/phpstan": "^2" } }
-- phpstan.neon --
parameters: { level: 1, paths: [src] }
-- src/price.php --
<?php
function price() { return 1; }
-- tests/PriceTest.php --
<?php
it('has a price', function () { expect(price())->toBe(1); });
-- tests/OtherTest.php --
<?php
it('adds', fn () => expect(1 + 1)->toBe(2));`);
  expect(commandsOf(await planFor('src/price.php', 'return 1', 'return 2')).sort()).toEqual([
    'php -l src/price.php',
    'vendor/bin/pest tests/PriceTest.php',
    'vendor/bin/phpstan analyse --no-progress',
  ]);
});
