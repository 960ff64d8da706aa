import { expect, test } from 'vitest';
import { conventionsOf } from '../../src/analysis/conventions/conventions.js';
import { openProject } from '../support/ask.js';

test("Kotlin: its own libraries and Java's, and how it fails, from code and not from comments", async () => {
  const files = [0, 1, 2].map(
    (n) => `-- src/main/kotlin/shop/Cart${n}.kt [crlf] --
package shop
import org.slf4j.Logger
import io.ktor.server.routing.*
// throw Decoy()
class Cart${n} { fun add(count: Int) = require(count > 0) { """
  throw Decoy()""" } }
-- src/test/kotlin/shop/Cart${n}Test.kt --
package shop
import kotlin.test.Test
import io.kotest.matchers.shouldBe
import io.mockk.mockk
class Cart${n}Test { @Test fun \`adds one\`() { Cart${n}().add(1) } }
`,
  );
  const { project, snapshot } = await openProject(files.join(''));
  expect((await conventionsOf(project, snapshot(), () => {})).map(({ statement }) => statement)).toEqual([
    'tests: kotlin.test (3 files); named *Test (3 files); in test/ folders (3 files)',
    "assertions: Kotest's matchers (3 files)",
    'errors: require/check (3 times)',
    'logging: SLF4J (3 files)',
    'libraries: HTTP Ktor (3 files)',
    'test style: MockK (3 files), names in backticks (3)',
  ]);
});
