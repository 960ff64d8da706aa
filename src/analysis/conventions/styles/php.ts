import { FUNCTION_NAMING, libraries, PARAMETERS, QUOTED, type Options, type Style } from '../habit.js';

/** Imports are recorded in lower case, with dots. */
function namespaces(table: Readonly<Record<string, string>>): Options {
  return Object.fromEntries(
    Object.entries(table).map(([name, start]) => [name, new RegExp(`^${start.replaceAll('.', '\\.')}(?:$|\\.)`)]),
  );
}

export const php: Style = {
  comment: /(?:\/\/|#(?!\[)).*|\/\*[^]*?\*\//,
  literal: QUOTED,
  testName: /^test/,
  manifests: ['composer.json'],
  habits: [
    {
      topic: 'tests',
      among: 'tests',
      unit: 'files',
      least: 1,
      imports: namespaces({ PHPUnit: 'phpunit', Codeception: 'codeception', phpspec: 'phpspec' }),
      text: { Pest: /^(?:it|test|describe)\(/ },
      declared: { PHPUnit: /phpunit/ },
    },
    {
      topic: 'assertions',
      among: 'tests',
      unit: 'files',
      text: {
        '$this->assert*': /\$this->assert[A-Z]/,
        'self::assert*': /\bself::assert[A-Z]/,
        'static::assert*': /\bstatic::assert[A-Z]/,
        'expect()': /^\s*expect\(/,
      },
    },
    {
      topic: 'errors',
      lead: 'throw',
      among: 'source',
      unit: 'times',
      text: { $1: /\bthrow new (?:\w*\\)*([A-Z]\w+)/ },
    },
    {
      topic: 'logging',
      among: 'source',
      unit: 'files',
      least: 2,
      imports: namespaces({
        'PSR-3': 'psr.log',
        Monolog: 'monolog',
        'the Log facade': 'illuminate.support.facades.log',
      }),
      text: { error_log: /\berror_log\(/ },
    },
    ...libraries({
      HTTP: namespaces({
        Laravel: 'illuminate.http',
        Symfony: 'symfony.component.httpfoundation',
        Slim: 'slim',
        Guzzle: 'guzzlehttp',
        'PSR-7': 'psr.http',
      }),
      CLI: namespaces({ 'Symfony Console': 'symfony.component.console', Artisan: 'illuminate.console' }),
      database: namespaces({
        Eloquent: 'illuminate.database',
        'Doctrine ORM': 'doctrine.orm',
        'Doctrine DBAL': 'doctrine.dbal',
        PDO: 'pdo',
      }),
    }),
    {
      topic: 'test style',
      among: 'tests',
      unit: 'files',
      least: 2,
      view: 'text',
      text: {
        '#[DataProvider]': /#\[DataProvider\(/,
        '@dataProvider': /@dataProvider\b/,
        createMock: /\b(?:createMock|createStub|getMockBuilder)\(/,
        Mockery: /\bMockery\b/,
      },
    },
    {
      topic: 'annotations',
      among: 'source',
      unit: 'files',
      isChoice: true,
      text: {
        'declare(strict_types=1)': /\bdeclare\(strict_types\s*=\s*1/,
        'no strict_types': /^<\?php(?![^]*\bstrict_types)/,
      },
    },
    {
      topic: 'annotations',
      among: 'source',
      unit: 'functions',
      isChoice: true,
      text: {
        'return types declared': new RegExp(String.raw`\bfunction &?(?!__)\w+${PARAMETERS}\s*:`),
        'no return types': new RegExp(String.raw`\bfunction &?(?!__)\w+${PARAMETERS}\s*[{;]`),
      },
    },
    FUNCTION_NAMING,
  ],
};
