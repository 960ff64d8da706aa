import { expect, test } from 'vitest';
import { conventionsOf } from '../../src/analysis/conventions/conventions.js';
import { openProject } from '../support/ask.js';

test('Java: the test framework, assertions, exceptions and libraries, from code and not from comments', async () => {
  const files = [0, 1, 2].map(
    (n) => `-- src/main/java/shop/Cart${n}.java [crlf] --
package shop;
import org.slf4j.Logger;
import jakarta.persistence.Entity;
// throw new Decoy();
class Cart${n} { void add() { throw new IllegalStateException("""
  throw new Decoy()"""); } }
-- src/test/java/shop/Cart${n}Test.java --
package shop;
import static org.assertj.core.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.mockito.Mock;
class Cart${n}Test { @Test void adds() { new Cart${n}().add(); } }
`,
  );
  const { project, snapshot } = await openProject(files.join(''));
  expect((await conventionsOf(project, snapshot(), () => {})).map(({ statement }) => statement)).toEqual([
    'tests: JUnit 5 (3 files); named *Test (3 files); in test/ folders (3 files)',
    'assertions: AssertJ (3 files)',
    'errors: throw IllegalStateException (3 times)',
    'logging: SLF4J (3 files)',
    'libraries: database JPA (3 files)',
    'test style: Mockito (3 files)',
  ]);
});
