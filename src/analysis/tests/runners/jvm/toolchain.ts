import type { Toolchain } from '../runner.js';
import { gradle, gradleChecks } from './gradle.js';
import { maven, mavenChecks } from './maven.js';

/** Java and Kotlin share their builds, so a command can hold tests of both. */
export const jvm: Toolchain = {
  runners: [maven, gradle],
  checksFor: (checkout, paths) => [...mavenChecks(checkout, paths), ...gradleChecks(checkout, paths)],
};
