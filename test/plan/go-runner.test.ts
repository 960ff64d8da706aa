import { expect, test } from 'vitest';
import { git } from '../support/txtar.js';
import { canRun, commandsOf, openPlanned } from './support.js';

// The suite is run as testify runs one: each method is a subtest, found by reflection.
const PROJECT = `
-- go.mod --
module example.com/shop

go 1.21
-- price/price.go --
package price

import "os"

func Price() int { return 1 }
func Tax() int { return 2 }
func Mark(name string) {
	log, _ := os.OpenFile(os.Getenv("MARKS"), os.O_APPEND|os.O_WRONLY, 0)
	log.WriteString(name + "\\n")
}
-- price/price_plan9.go --
package price

func elsewhere() int { return 4 }
-- price/price_plan9_test.go --
package price

import "testing"

func TestElsewhere(t *testing.T) { elsewhere() }
-- price/price_test.go --
package price

import ("reflect"; "testing")

func TestPrice(t *testing.T) { t.Run("sub test", func(t *testing.T) { Price(); Mark("price") }) }
func TestPriceWithTax(t *testing.T) { Tax(); Mark("longer name") }
func FuzzPrice(f *testing.F) { f.Add(1); f.Fuzz(func(t *testing.T, n int) { Price(); Mark("fuzz") }) }
func ExamplePrice() {
	Price()
	Mark("example")
	// Output:
}

type Suite struct{}

func (s *Suite) TestInSuite() { Price(); Mark("suite") }
func (s *Suite) TestBeside() { Mark("beside") }
func TestSuite(t *testing.T) {
	suite := reflect.ValueOf(new(Suite))
	for i := 0; i < suite.NumMethod(); i++ {
		t.Run(suite.Type().Method(i).Name, func(*testing.T) { suite.Method(i).Call(nil) })
	}
}
-- price/slow_test.go --
//go:build integration

package price_test

import ("testing"; "example.com/shop/price")

func TestSlow(t *testing.T) { price.Price(); price.Mark("tagged") }
-- my tool/go.mod --
module example.com/tool

go 1.21

require example.com/shop v0.0.0

replace example.com/shop => ../
-- my tool/main.go --
package main

import "example.com/shop/price"

func total() int { return price.Price() }
func main() {}
-- my tool/main_test.go --
package main

import ("testing"; "example.com/shop/price")

func TestTotal(t *testing.T) { total(); price.Mark("module") }
func TestPrice(t *testing.T) { price.Mark("same name") }`;

test.runIf(canRun('go', 'version'))(
  'go test runs tests, examples, fuzz seeds and suite methods across modules and tags, and no others',
  { timeout: 240_000 },
  async () => {
    const { planFor, run, root } = await openPlanned(PROJECT);
    const { steps } = await planFor('price/price.go', 'return 1', 'return 3');
    expect(await run(steps)).toEqual(['example', 'fuzz', 'module', 'price', 'suite', 'tagged']);

    const program = await planFor('my tool/main.go', 'func main() {}', 'func main() { println() }');
    await run(program.steps);
    expect(git(root, 'status', '--porcelain')).toBe(' M "my tool/main.go"\n');
  },
);

test('the steps come closest first, then build and lint', async () => {
  const { planFor } = await openPlanned(`-- .golangci.yml --${PROJECT}`);
  expect(commandsOf(await planFor('price/price.go', 'return 1', 'return 3'))).toEqual([
    "go test ./price -run '^(TestPrice|FuzzPrice|ExamplePrice)$'",
    "go test ./price -run '^TestSuite$/^TestInSuite$'",
    "go test -tags=integration ./price -run '^TestSlow$'",
    "(cd 'my tool' && go test . -run '^TestTotal$')",
    'go build -o /dev/null ./...',
    'go vet ./price',
    'golangci-lint run ./price',
  ]);
});

test('code for another system is vetted for it, and its tests are named as not run', async () => {
  const { planFor } = await openPlanned(PROJECT);
  const plan = await planFor('price/price_plan9.go', 'return 4', 'return 5');
  expect(commandsOf(plan)).toEqual([expect.stringMatching(/^GOOS=plan9 GOARCH=\w+ go vet \.\/price$/)]);
  expect(plan.notes).toEqual([expect.stringContaining('built only for other systems')]);
});
