import { readdirSync, readFileSync } from 'node:fs';
import { Version } from '@cyclonedx/cyclonedx-library/Spec';
import { JsonStrictValidator } from '@cyclonedx/cyclonedx-library/Validation';
import { expect, test } from 'vitest';
import { unpack } from '../support/txtar.js';
import { sextant } from '../surfaces/built.js';

const LOCKS = new URL('locks/', import.meta.url);

test('the SBOM of every format is valid CycloneDX 1.5, and the same in any checkout', async () => {
  const archives = readdirSync(LOCKS).map((file) =>
    readFileSync(new URL(file, LOCKS), 'utf8').replace(/^-- /gm, `-- ${file.replace('.txtar', '')}/`),
  );
  const archive = `${archives.join('')}-- package.json --\n{"license": "MIT", "dependencies": {"a": "1"}}`;
  const run = () => sextant(unpack(archive, { useGit: false }), ['sbom', '--root', '.', '--name', 'shop']);
  const { status, stdout, stderr } = run();
  expect(status).toBe(0);
  expect(stderr).toMatch(/^sextant: package.json has no lock file.*\n$/);
  expect(run().stdout).toBe(stdout);

  const validator = new JsonStrictValidator(Version.v1dot5);
  expect(await validator.validate(stdout)).toBeNull();
  expect(await validator.validate(stdout.replace('"library"', '"shelf"'))).not.toBeNull();

  const { metadata, components, dependencies, compositions } = JSON.parse(stdout);
  const byReference = new Map(components.map((component) => [component['bom-ref'], component]));
  const edges = new Map<string, string[]>(dependencies.map(({ ref, dependsOn }) => [ref, dependsOn]));
  expect(byReference.size).toBe(components.length);
  expect([...edges.values()].flat().filter((reference) => !byReference.has(reference))).toEqual([]);
  expect(metadata.component).toMatchObject({ name: 'shop', licenses: [{ expression: 'MIT' }] });
  expect(compositions).toMatchObject([{ aggregate: 'incomplete' }]);
  expect(components.map(({ purl }) => purl)).toEqual(
    expect.arrayContaining([
      'pkg:npm/%40sindresorhus/is@4.6.0',
      'pkg:pypi/python-dateutil@2.9.0.post0',
      'pkg:golang/github.com/spf13/cobra@v1.8.0',
      'pkg:cargo/itoa@0.4.8',
      'pkg:composer/acme/web@v2.1.0',
      'pkg:gem/native@1.4.0',
      'pkg:nuget/Acme.Web@2.1.0',
      'pkg:maven/org.acme/web@2.1.0',
    ]),
  );
  expect(components.filter(({ name, purl }) => name === 'from-git' && purl)).toEqual([]);
  expect(byReference.get('pkg:npm/ms@2.1.2')).toMatchObject({ scope: 'excluded', licenses: [{ expression: 'MIT' }] });
  expect(edges.get('pkg:npm/is-odd@3.0.1')).toEqual(['pkg:npm/is-number@6.0.0']);
  expect(edges.get('pkg:npm/ms@2.1.2')).toEqual([]);
  expect(edges.has('pkg:golang/github.com/spf13/cobra@v1.8.0')).toBe(false);
});
