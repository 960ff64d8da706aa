import { beforeAll, describe, expect, test, vi } from 'vitest';
import { canRun, commandsOf, openPlanned } from './support.js';

const dependency = (coordinates: string) => {
  const [group, artifact, version] = coordinates.split(':');
  return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version><scope>test</scope></dependency>`;
};
const module = (name: string, body: string) => `<project><modelVersion>4.0.0</modelVersion>
<parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent>
<artifactId>${name}</artifactId>${body}</project>`;
const plugin = (name: string, version: string, body = '') =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version>${body}</plugin>`;
const marks = (name: string, call = 'price') => `{ Price.${call}(); Price.mark("${name}"); }`;

const SOURCES = `
-- core/src/main/java/shop/Price.java --
package shop;
import java.nio.file.*;
public class Price {
  public static int price() { return 1; }
  public static int tax() { return 2; }
  public static int fee() { return 5; }
  public static void mark(String name) {
    try { Files.writeString(Path.of(System.getenv("MARKS")), name + "\\n", StandardOpenOption.APPEND); }
    catch (Exception e) { throw new IllegalStateException(e); }
  }
}
-- core/src/test/java/shop/PriceTest.java --
package shop;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
class PriceTest {
  @Test void plain() ${marks('plain')}
  @Test void plainWithTax() ${marks('longer name', 'tax')}
  @Quick void composed() ${marks('composed')}
  static int[] prices() { return new int[] { Price.price() }; }
  @ParameterizedTest @MethodSource("prices") void fed(int price) { Price.mark("fed"); }
  @Nested class Inner {
    @Test void inside() ${marks('nested')}
    @Test void beside() { Price.mark("beside"); }
  }
}
-- core/src/test/java/shop/Quick.java --
package shop;
import java.lang.annotation.*;
@Retention(RetentionPolicy.RUNTIME) @org.junit.jupiter.api.Test @interface Quick {}
-- core/src/test/java/shop/decoy/PriceTest.java --
package shop.decoy;
class PriceTest { @org.junit.jupiter.api.Test void plain() { shop.Price.mark("same name"); } }
-- core/src/test/java/shop/Contract.java --
package shop;
abstract class Contract { @org.junit.jupiter.api.Test void holds() ${marks('inherited')} }
-- core/src/test/java/shop/HeirTest.java --
package shop;
class HeirTest extends Contract {}
-- core/src/test/java/shop/SetUpTest.java --
package shop;
import org.junit.jupiter.api.*;
class SetUpTest {
  @BeforeEach void prepare() { Price.price(); }
  @Nested class Inner { @Test void runs() { Price.mark("set-up"); } }
}
-- core/src/test/java/shop/PriceIT.java --
package shop;
class PriceIT { @org.junit.jupiter.api.Test void whole() ${marks('integration', 'fee')} }
-- old/src/test/java/old/ThreeTest.java --
package old;
import shop.Price;
public class ThreeTest extends junit.framework.TestCase {
  public void testPrice() ${marks('JUnit 3')}
  public void testTax() ${marks('JUnit 3 tax', 'tax')}
}
-- old/src/test/java/old/TableTest.java --
package old;
import org.junit.runners.Parameterized;
import shop.Price;
@org.junit.runner.RunWith(Parameterized.class)
public class TableTest {
  @Parameterized.Parameters public static Object[] rows() { return new Object[] { 1 }; }
  public TableTest(int row) {}
  @org.junit.Test public void row() ${marks('JUnit 4')}
  @org.junit.Test public void other() { Price.mark("JUnit 4 other"); }
}
-- next/src/test/java/next/NextTest.java --
package next;
import org.testng.annotations.*;
import shop.Price;
@Test
public class NextTest {
  @BeforeMethod public void prepare() {}
  public void price() ${marks('TestNG')}
  public void tax() ${marks('TestNG tax', 'tax')}
}`;

const MAVEN = `
-- pom.xml [bom] [crlf] --
<project><modelVersion>4.0.0</modelVersion>
<groupId>shop</groupId><artifactId>all</artifactId><version>1</version><packaging>pom</packaging>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target>
<!-- The filter is the same without a JVM for each module. --><forkCount>0</forkCount></properties>
<modules><module>core</module><module>old/</module><module>./next</module><!-- <module>gone</module> --></modules>
<build><plugins>${plugin('compiler', '3.13.0')}${plugin('surefire', '3.2.5')}</plugins></build>
</project>
-- core/pom.xml --
${module(
  'core',
  `<dependencies>${dependency('org.junit.jupiter:junit-jupiter:5.10.2')}</dependencies>
<profiles><profile><id>slow</id><build><plugins>
${plugin('failsafe', '3.2.5', '<executions><execution><id>it</id><goals><goal>integration-test</goal><goal>verify</goal></goals></execution></executions>')}
</plugins></build></profile></profiles>`,
)}
-- old/pom.xml --
${module('old', `<dependencies>${dependency('shop:core:1')}${dependency('junit:junit:4.13.2')}</dependencies>`)}
-- next/pom.xml --
${module('next', `<dependencies>${dependency('shop:core:1')}${dependency('org.testng:testng:7.5.1')}</dependencies>`)}${SOURCES}`;

const GRADLE = `
-- settings.gradle --
include 'core', ':old', 'next'
-- build.gradle --
subprojects {
  apply plugin: 'java'
  repositories { mavenCentral() }
}
project(':old') { dependencies { implementation project(':core'), 'junit:junit:4.13.2' } }
-- core/build.gradle --
dependencies { testImplementation 'org.junit.jupiter:junit-jupiter:5.10.2', 'org.junit.platform:junit-platform-launcher:1.10.2' }
test { useJUnitPlatform() }
-- next/build.gradle --
dependencies { implementation project(':core'), 'org.testng:testng:7.5.1' }
test { useTestNG() }${SOURCES}`;

const QUICK_START = [
  '-XX:+IgnoreUnrecognizedVMOptions',
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:TieredStopAtLevel=1',
  '-XX:CompileThresholdScaling=4',
  '-XX:-BytecodeVerificationRemote',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
].join(' ');
const PRICE = 'core/src/main/java/shop/Price.java';
const REACHING_PRICE = [
  'JUnit 3',
  'JUnit 4',
  'JUnit 4 other',
  'TestNG',
  'composed',
  'fed',
  'inherited',
  'nested',
  'plain',
  'set-up',
];

describe.runIf(canRun('mvn', '--version'))('Maven', { timeout: 240_000 }, () => {
  // Every JVM here lives for seconds.
  beforeAll(() => void vi.stubEnv('JAVA_TOOL_OPTIONS', `${process.env.JAVA_TOOL_OPTIONS ?? ''} ${QUICK_START}`));

  test('runs the tests of JUnit 3, 4 and 5 and TestNG across modules, and no others', async () => {
    const { planFor, run } = await openPlanned(MAVEN);
    const { steps } = await planFor(PRICE, 'return 1', 'return 3');
    expect(await run(steps)).toEqual(REACHING_PRICE);
  });

  test("runs an integration test with Failsafe, in the plugin's profile", async () => {
    const { planFor, run } = await openPlanned(MAVEN);
    const { steps } = await planFor(PRICE, 'return 5', 'return 6');
    expect(steps[0].command).toMatch(/^mvn -Pslow verify -pl core -am .* -Dit\.test=PriceIT /);
    expect(await run(steps.slice(0, 1))).toEqual(['integration']);
  });
});

test("Gradle's tasks are named by project, with or without a script of their own", async () => {
  const { planFor } = await openPlanned(`-- gradlew --${GRADLE}`);
  expect(commandsOf(await planFor(PRICE, 'return 2', 'return 3'))).toEqual([
    './gradlew :core:test --tests shop.PriceTest.plainWithTax',
    './gradlew :next:test --tests NextTest.tax',
    './gradlew :old:test --tests ThreeTest.testTax',
    './gradlew testClasses',
  ]);
});

describe('the layout decides the command', () => {
  const project = (folder: string, sources: string) => `
-- ${folder}src/main/java/a/A.java --
package a;
class A { static int one() { return 1; } }
-- ${folder}src/${sources}/java/a/ATest.java --
package a;
class ATest { @org.junit.Test public void one() { A.one(); } }`;

  test.each([
    ['-- pom.xml --\n-- mvnw --\n-- build.gradle --', '', 'test', ['./mvnw test -Dtest=ATest', './mvnw test-compile']],
    [
      '-- pom.xml --\n-- gradlew --\n-- build.gradle.kts --\nplugins { id("com.diffplug.spotless") }',
      '',
      'integrationTest',
      ['./gradlew integrationTest --tests ATest', './gradlew testClasses', './gradlew spotlessCheck'],
    ],
    [
      `-- mvnw --\n-- pom.xml --\n-- my app/pom.xml --\n${plugin('checkstyle', '3', '<configuration/>')}`,
      'my app/',
      'test',
      ['test -Dtest=ATest', 'test-compile', 'checkstyle:check'].map((goal) => `(cd 'my app' && ../mvnw ${goal})`),
    ],
    [
      "-- settings.gradle --\ninclude 'x'\nproject(':x').projectDir = file('libs/a')\n-- libs/a/a.gradle --",
      'libs/a/',
      'test',
      ['gradle -p libs/a test --tests ATest', 'gradle testClasses'],
    ],
    [
      '-- settings.gradle.kts --\ninclude(":app")\n-- app/build.gradle.kts --\nandroid {\n}',
      'app/',
      'test',
      ['gradle :app:testDebugUnitTest --tests ATest', 'gradle compileDebugUnitTestSources'],
    ],
  ])('%j', async (build, folder, sources, expected) => {
    const { planFor } = await openPlanned(build + project(folder, sources));
    expect(commandsOf(await planFor(`${folder}src/main/java/a/A.java`, 'return 1', 'return 2'))).toEqual(expected);
  });
});

test("a constructor is run by a subclass's, without a call", async () => {
  const { planFor } = await openPlanned(`-- pom.xml --
-- src/main/java/Base.java --
class Base {
  Base() { int one = 1; }
}
class Heir extends Base { Heir(int size) {} }
-- src/test/java/HeirTest.java --
class HeirTest {
  @org.junit.Test public void builds() { new Heir(1); }
  @org.junit.Test public void other() {}
}`);
  expect(commandsOf(await planFor('src/main/java/Base.java', '= 1', '= 2'))[0]).toBe(
    "mvn test '-Dtest=HeirTest#builds'",
  );
});

test('a plan that must be short names packages', async () => {
  const tests = Array.from(
    { length: 60 },
    (_, n) => `-- src/test/java/a/b/RatherLongName${n}Test.java --
package a.b;
class RatherLongName${n}Test { @org.junit.Test public void one() { a.A.one(); } }`,
  );
  const sources = `-- src/main/java/a/A.java --\npackage a;\npublic class A { public static int one() { return 1; } }`;
  for (const [build, expected] of [
    ['pom.xml', "mvn test '-Dtest=a/b/**/*'"],
    ['build.gradle', "gradle test --tests 'a.b.*'"],
  ]) {
    const { planFor } = await openPlanned([`-- ${build} --`, sources, ...tests].join('\n'));
    const plan = await planFor('src/main/java/a/A.java', 'return 1', 'return 2', { max_tokens: 256 });
    expect(commandsOf(plan)[0]).toBe(expected);
  }
});

test('a Kotlin method that feeds a test by name selects that test', async () => {
  const { planFor } = await openPlanned(`
-- build.gradle.kts --
-- src/test/kotlin/PriceTest.kt --
class PriceTest {
  fun prices() = listOf(1)
  @ParameterizedTest @MethodSource("prices") fun fed(price: Int) {}
  @Test fun other() {}
  @Test fun third() {}
}`);
  const plan = await planFor('src/test/kotlin/PriceTest.kt', 'listOf(1)', 'listOf(2)');
  expect(commandsOf(plan)[0]).toMatch(/--tests '?PriceTest\.fed\S*$/);
});
