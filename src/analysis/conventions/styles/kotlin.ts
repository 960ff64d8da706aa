import { byPackages, QUOTED, SLASH_COMMENT, type Options, type Style } from '../habit.js';
import { java } from './java.js';

/** Libraries under their own names. They are read from the text, since a wildcard import binds no name. */
function imported(packagesByName: Readonly<Record<string, string>>): Options {
  return byPackages(packagesByName, (packages) => String.raw`^import (?:${packages})\b`);
}

const OWN_LIBRARIES: Readonly<Record<string, Options>> = {
  HTTP: imported({ Ktor: 'io.ktor', http4k: 'org.http4k' }),
  CLI: imported({ Clikt: 'com.github.ajalt.clikt', 'kotlinx-cli': 'kotlinx.cli' }),
  database: imported({ Exposed: 'org.jetbrains.exposed', SQLDelight: 'app.cash.sqldelight', Ktorm: 'org.ktorm' }),
};

const OWN_BY_TOPIC: Readonly<Record<string, Options>> = {
  assertions: imported({
    'kotlin.test': String.raw`kotlin.test.(?:assert\w+|fail)`,
    "Kotest's matchers": 'io.kotest.matchers',
    assertk: 'assertk',
    Strikt: 'strikt',
  }),
  logging: imported({
    'kotlin-logging': 'mu|io.github.oshai.kotlinlogging',
    Timber: 'timber.log',
    Kermit: 'co.touchlab.kermit',
  }),
};

/** Kotlin code uses Java's libraries as well as its own. */
const SHARED = java.habits.flatMap((habit) => {
  const text = habit.topic === 'libraries' ? OWN_LIBRARIES[habit.lead ?? ''] : OWN_BY_TOPIC[habit.topic];
  return text ? { ...habit, text } : [];
});

export const kotlin: Style = {
  comment: SLASH_COMMENT,
  literal: new RegExp(`"""[^]*?"""|${QUOTED.source}`),
  manifests: [],
  habits: [
    {
      topic: 'tests',
      among: 'tests',
      unit: 'files',
      least: 1,
      text: imported({
        'kotlin.test': 'kotlin.test.Test',
        'JUnit 5': 'org.junit.jupiter',
        'JUnit 4': 'org.junit.Test',
        Kotest: 'io.kotest.core',
        Spek: 'org.spekframework',
      }),
    },
    {
      topic: 'tests',
      lead: 'named',
      among: 'tests',
      unit: 'files',
      least: 2,
      fileNames: { '*Test': /Test\.kt$/, '*Tests': /Tests\.kt$/, '*Spec': /Spec\.kt$/, '*IT': /IT\.kt$/ },
    },
    ...SHARED,
    {
      topic: 'errors',
      among: 'source',
      unit: 'times',
      text: {
        'throw $1': /\bthrow (?:\w+\.)*(?!UnsupportedOperationException|AssertionError)([A-Z]\w+)\(/,
        'require/check': /(?<![\w.])(?:require|check)(?:NotNull)?\(/,
        'error()': /(?<![\w.]|fun )error\(/,
        'Result and runCatching': /\brunCatching\b|\bResult\.(?:success|failure)\(/,
        "Arrow's Either": /\bEither</,
      },
    },
    {
      topic: 'modules',
      among: 'source',
      unit: 'imports',
      isChoice: true,
      text: { 'imports by name': /^import [\w.]+\w(?![\w.])/, 'wildcard imports': /^import [\w.]+\*/ },
    },
    {
      topic: 'libraries',
      among: 'source',
      unit: 'files',
      least: 1,
      text: imported({
        coroutines: 'kotlinx.coroutines',
        'kotlinx.serialization': 'kotlinx.serialization',
        Compose: 'androidx.compose',
        Koin: 'org.koin',
        'Dagger or Hilt': 'dagger',
      }),
    },
    {
      topic: 'test style',
      among: 'tests',
      unit: 'files',
      least: 2,
      text: {
        ...imported({ MockK: 'io.mockk', Mockito: 'org.mockito', Turbine: 'app.cash.turbine' }),
        'names in backticks': /\bfun `/,
        runTest: /\brunTest\b/,
        runBlocking: /\brunBlocking\b/,
        'tables with @ParameterizedTest': /@ParameterizedTest\b/,
      },
    },
  ],
};
