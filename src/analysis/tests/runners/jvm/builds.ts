/** Which of Maven and Gradle builds a file, and how each is started. */
import { baseNameOf, foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { pathFrom } from '../shell.js';

export const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts'];

/** Large builds name each script after its folder. */
export function gradleScriptsIn(folder: string): string[] {
  return ['build', baseNameOf(folder)].flatMap((stem) => (stem === '' ? [] : [`${stem}.gradle`, `${stem}.gradle.kts`]));
}

export interface Build {
  readonly tool: 'maven' | 'gradle';
  /** That of the nearest build file. */
  readonly folder: string;
}

function wrapperAbove(checkout: Checkout, folder: string, name: string): string | undefined {
  return foldersAbove(`${folder}/`).find((above) => checkout.has(above, name));
}

/** A project that has both is built with Maven, unless only Gradle has a wrapper. */
export function buildOf(checkout: Checkout, path: string): Build | undefined {
  for (const folder of foldersAbove(path)) {
    const hasGradle = checkout.has(folder, ...gradleScriptsIn(folder), ...GRADLE_SETTINGS);
    const hasWrapper = (name: string): boolean => wrapperAbove(checkout, folder, name) !== undefined;
    if (checkout.has(folder, 'pom.xml') && !(hasGradle && hasWrapper('gradlew') && !hasWrapper('mvnw')))
      return { tool: 'maven', folder };
    if (hasGradle) return { tool: 'gradle', folder };
  }
  return undefined;
}

/** The nearest wrapper, as it is named from the folder, or else the installed program. */
export function programIn(checkout: Checkout, folder: string, program: 'mvn' | 'gradle'): string {
  const wrapper = `${program}w`;
  const holder = wrapperAbove(checkout, folder, wrapper);
  return holder === undefined ? program : `${pathFrom(folder, holder)}/${wrapper}`;
}
