import { describe, expect, test } from 'vitest';
import { openRepository } from '../change/support.js';
import { idsOf, openProject, placesOf } from '../support/ask.js';

const STORE = `package shop;
public interface Store {
  void put(String key);
  void put(int key);
}
`;
const DISK = `package shop;
import org.other.Base;
public class Disk extends Base implements Store {
  public Disk() {}
  public Disk(int size) {}
  public void put(String key) { flush(); }
  public void put(int key) {}
  void flush() {}
}
`;
const SHOP = `
-- src/main/java/shop/Store.java --
${STORE}-- src/main/java/shop/Disk.java --
${DISK}-- src/main/java/app/App.java --
package app;
import org.other.*;
import shop.*;
class App {
  public static void main(String[] args) {
    Store store = new Disk(1);
    store.put("a");
    store.put(2);
    new Disk().put(3);
  }
}
-- src/main/java/decoy/Disk.java --
package decoy;
class Disk { public void put(String key) {} public void put(int key) {} }
`;
const [APP, DISK_FILE] = ['src/main/java/app/App.java', 'src/main/java/shop/Disk.java'];

describe('overloads', () => {
  test('a name means them all and says so, and a place means one, with what dispatches to it', async () => {
    const { text } = await openProject(SHOP);
    const linesOf = async (symbol: string) =>
      [...(await text('get_call_graph', { symbol, direction: 'callers' })).matchAll(/^ +(\d+) App\.main/gm)]
        .map(([, line]) => Number(line))
        .sort((a, b) => a - b);
    expect(await linesOf('shop.Disk.put')).toEqual([7, 8, 9]);
    expect(await text('get_call_graph', { symbol: 'shop.Disk.put' })).toContain('covers all 2 overloads (lines 6, 7)');
    expect(await linesOf(`${DISK_FILE}:6`)).toEqual([7]);
    expect(await linesOf(`${DISK_FILE}#Disk.put~2`)).toEqual([8, 9]);
    expect(await linesOf(`${DISK_FILE}:4`)).toEqual([9]);
    expect(await linesOf(`${DISK_FILE}:5`)).toEqual([6]);
  });

  test('only the overload with the same parameters implements one, and a look-alike does not', async () => {
    const { data } = await openProject(SHOP);
    const found = await data('get_implementations', { symbol: 'src/main/java/shop/Store.java:4' });
    expect(idsOf(found.implementations)).toEqual([`${DISK_FILE}#Disk.put~2`]);
    expect(found.possible ?? []).toEqual([]);
  });
});

test('a file depends on those that it uses, imported or not', async () => {
  const { text } = await openProject(SHOP);
  const impacted = await text('impacted_files', { changed_files: ['src/main/java/shop/Store.java'] });
  expect(impacted).toContain('Disk.java');
  expect(impacted).toContain('App.java');
  expect(impacted).not.toContain('decoy');
  expect(await text('repo_overview')).toMatch(/App\.java.*main function/);
});

test('an outline does not repeat what a signature says', async () => {
  const { text } = await openProject(`-- A.java --\npublic final class A {\n  private void a() {}\n  void b() {}\n}`);
  expect((await text('file_outline', { file: 'A.java' })).split('\n').slice(-3)).toEqual([
    '1-4 public final class A',
    '  2 private void a()',
    '  3 void b() [internal]',
  ]);
});

test('renaming a class takes its constructors along', async () => {
  const { data } = await openProject(SHOP);
  const list = await data('change_checklist', { symbol: 'shop.Disk', change: 'rename' });
  expect(placesOf(list.declarations)).toEqual([`${DISK_FILE}:4`, `${DISK_FILE}:5`]);
  expect(placesOf(list.callers)).toEqual([`${APP}:6`, `${APP}:9`]);
});

describe('a half-finished rename is broken, although a dependency could have the name', () => {
  async function reviewAfter(files: Record<string, string>) {
    const repository = await openRepository(SHOP);
    await repository.write(files);
    return repository.data('get_pr_context');
  }

  test('of a method', async () => {
    const review = await reviewAfter({ [DISK_FILE]: DISK.replace('void flush', 'void sync') });
    expect(placesOf(review.broken)).toEqual([`${DISK_FILE}:6`]);
  });

  test('of a class', async () => {
    const review = await reviewAfter({ [DISK_FILE]: DISK.replaceAll('Disk', 'Drive') });
    expect(placesOf(review.broken)).toEqual([`${APP}:6`, `${APP}:9`]);
  });

  test('of one overload, whose calls would pass for those of another', async () => {
    const store = 'src/main/java/shop/Store.java';
    const renamed = STORE.replace('put(int', 'putNumber(int');
    const sameCount = await reviewAfter({ [store]: renamed });
    expect([placesOf(sameCount.broken), placesOf(sameCount.possibly_broken)]).toEqual([[], [`${APP}:8`]]);
    const otherCount = await reviewAfter({ [store]: renamed.replace('String key', 'String key, Map<A, B> more') });
    expect(placesOf(otherCount.broken)).toHaveLength(1);
  });

  test('and a comment changes nothing', async () => {
    const review = await reviewAfter({ [DISK_FILE]: DISK.replace('flush();', "flush(); /* it's due */") });
    expect(review.changed_symbols).toEqual([]);
  });
});

test('a package named `example` is no sample, and a resource is tried by the tests of its module', async () => {
  const { text } = await openProject(
    `
-- pom.xml --
-- src/main/resources/application.properties --
-- src/main/java/com/example/App.java --
package com.example;
class App {}
-- src/test/java/com/example/AppTest.java --
package com.example;
class AppTest { @org.junit.Test public void starts() {} }
`,
  );
  expect(await text('repo_overview')).toMatch(/roles.*source 1/);
  const plan = await text('verify_plan', { files: ['src/main/resources/application.properties'] });
  expect(plan).toContain('mvn test -Dtest=AppTest');
});
