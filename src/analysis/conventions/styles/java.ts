import { byPackages, libraries, QUOTED, SLASH_COMMENT, type Options, type Style } from '../habit.js';

/** Libraries under their own names, each with the packages that it is imported from. */
function known(packagesByName: Readonly<Record<string, string>>): Options {
  return byPackages(packagesByName, (packages) => String.raw`^(?:${packages})(?:$|\.)`);
}

export const java: Style = {
  comment: SLASH_COMMENT,
  literal: new RegExp(`"""[^]*?"""|${QUOTED.source}`),
  testName: /^test/,
  manifests: [],
  habits: [
    {
      topic: 'tests',
      among: 'tests',
      unit: 'files',
      least: 1,
      // From the text, since a wildcard import binds no name.
      text: {
        'JUnit 5': /^import (?:static )?org\.junit\.jupiter\./,
        'JUnit 4': /^import org\.junit\.(?:Test|\*);/,
        'JUnit 3': /\bextends TestCase\b/,
        TestNG: /^import org\.testng\.annotations\./,
      },
    },
    {
      topic: 'tests',
      lead: 'named',
      among: 'tests',
      unit: 'files',
      least: 2,
      fileNames: { '*Test': /Test\.java$/, '*Tests': /Tests\.java$/, '*IT': /IT\.java$/, 'Test*': /^Test/ },
    },
    {
      topic: 'assertions',
      among: 'tests',
      unit: 'files',
      imports: known({
        AssertJ: 'org.assertj',
        Truth: 'com.google.common.truth',
        Hamcrest: 'org.hamcrest',
        "JUnit's Assertions": 'org.junit.jupiter.api.Assertions',
        "JUnit's Assert": 'org.junit.Assert',
        "TestNG's Assert": 'org.testng.Assert',
      }),
    },
    {
      topic: 'errors',
      lead: 'throw',
      among: 'source',
      unit: 'times',
      text: { $1: /\bthrow new (?:\w+\.)*(?!UnsupportedOperationException|AssertionError)([A-Z]\w+)/ },
    },
    {
      topic: 'logging',
      among: 'source',
      unit: 'files',
      least: 2,
      imports: known({
        SLF4J: 'org.slf4j',
        "Lombok's @Slf4j": 'lombok.extern.slf4j',
        Log4j: 'org.apache.logging.log4j|org.apache.log4j|lombok.extern.log4j',
        'java.util.logging': 'java.util.logging',
        'Commons Logging': 'org.apache.commons.logging',
        Flogger: 'com.google.common.flogger',
        'android.util.Log': 'android.util.Log',
      }),
    },
    {
      topic: 'modules',
      among: 'source',
      unit: 'imports',
      isChoice: true,
      text: { 'single-type imports': /^import (?!static)[\w.]+;/, 'wildcard imports': /^import (?!static)[\w.]+\*;/ },
    },
    ...libraries({
      HTTP: known({
        'Spring Web': 'org.springframework.web',
        'JAX-RS': 'jakarta.ws.rs|javax.ws.rs',
        servlets: 'jakarta.servlet|javax.servlet',
        Micronaut: 'io.micronaut.http',
        'Vert.x': 'io.vertx',
        Javalin: 'io.javalin',
        OkHttp: 'okhttp3',
        Retrofit: 'retrofit2',
        'Apache HttpClient': 'org.apache.hc|org.apache.http',
        'java.net.http': 'java.net.http',
        gRPC: 'io.grpc',
      }),
      CLI: known({ picocli: 'picocli', JCommander: 'com.beust.jcommander', 'Commons CLI': 'org.apache.commons.cli' }),
      database: known({
        'Spring Data': 'org.springframework.data',
        JPA: 'jakarta.persistence|javax.persistence',
        Hibernate: 'org.hibernate.(?!validator)\\w+',
        jOOQ: 'org.jooq',
        MyBatis: 'org.apache.ibatis',
        Jdbi: 'org.jdbi',
        JDBC: 'java.sql.(?:Connection|PreparedStatement|ResultSet)|org.springframework.jdbc',
        Room: 'androidx.room',
      }),
    }),
    {
      topic: 'test style',
      among: 'tests',
      unit: 'files',
      least: 2,
      imports: known({
        Mockito: 'org.mockito',
        Testcontainers: 'org.testcontainers',
        'property tests with jqwik': 'net.jqwik',
      }),
      text: {
        'tables with @ParameterizedTest': /@ParameterizedTest\b/,
        '@Nested groups': /@Nested\b/,
        '@DisplayName': /@DisplayName\b/,
        '@$1': /@((?:SpringBoot|WebMvc|DataJpa|Quarkus|Micronaut)Test)\b/,
      },
    },
    {
      topic: 'annotations',
      among: 'source',
      unit: 'files',
      imports: known({
        Lombok: 'lombok(?!.extern)',
        'nullness from JSpecify': 'org.jspecify',
        'nullness from JSR 305': 'javax.annotation.(?:Nullable|Nonnull|CheckForNull)',
        'nullness from JetBrains': 'org.jetbrains.annotations',
        'nullness from the Checker Framework': 'org.checkerframework.checker.nullness',
      }),
    },
    {
      topic: 'annotations',
      among: 'source',
      unit: 'local variables',
      isChoice: true,
      text: {
        'locals with var': /^[ \t]+(?:final )?var \w+ =/,
        'locals with written types': /^[ \t]+(?:final )?[A-Z][\w.]*(?:<[^=;\n]*>)? [a-z]\w* =/,
      },
    },
  ],
};
