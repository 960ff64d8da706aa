// Call truth from the Kotlin compiler's own resolution. A corpus's `oracle_deps` are the jars that it compiles against.
import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from '../../corpora.mjs';

const VERSION = '1.9.24';
const STANDARD = [`org.jetbrains.kotlin:kotlin-stdlib:${VERSION}`, 'org.jetbrains:annotations:13.0'];
const COMPILER = [
  `org.jetbrains.kotlin:kotlin-compiler:${VERSION}`,
  `org.jetbrains.kotlin:kotlin-script-runtime:${VERSION}`,
  'org.jetbrains.kotlin:kotlin-reflect:1.6.10',
  'org.jetbrains.intellij.deps:trove4j:1.0.20200330',
];

function classPathOf(artifacts, folder) {
  for (const artifact of artifacts)
    run('mvn', ['-q', 'dependency:copy', `-Dartifact=${artifact}`, `-DoutputDirectory=${folder}`]);
  return readdirSync(folder)
    .map((jar) => join(folder, jar))
    .join(delimiter);
}

export function callTruth(corpus, folder, scratch) {
  const standard = classPathOf(STANDARD, join(scratch, 'standard'));
  const compiler = [standard, classPathOf(COMPILER, join(scratch, 'compiler'))].join(delimiter);
  const libraries = [standard, classPathOf(corpus.oracle_deps, join(scratch, 'libraries'))].join(delimiter);
  const oracle = fileURLToPath(new URL('Kotlin.java', import.meta.url));
  const lines = run('java', ['-Xmx3g', '-cp', compiler, oracle, folder, libraries]).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}
