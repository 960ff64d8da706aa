import { libraries, packages, QUOTED, SLASH_COMMENT, type Style } from '../habit.js';

export const csharp: Style = {
  comment: SLASH_COMMENT,
  literal: new RegExp(String.raw`"""[^]*?"""|@\$?"(?:""|[^"])*"|${QUOTED.source}`),
  manifests: [],
  habits: [
    {
      topic: 'tests',
      among: 'tests',
      unit: 'files',
      least: 1,
      // From the attributes, since a project mostly opens its framework's namespace for all files at once.
      text: {
        xUnit: /\[(?:Fact|InlineData|MemberData)\b/,
        NUnit: /\[(?:Test|TestCase|TestCaseSource|TestFixture)\b/,
        MSTest: /\[(?:Data)?TestMethod\b/,
      },
    },
    {
      topic: 'assertions',
      among: 'tests',
      unit: 'files',
      text: {
        '.Should()': /\.Should\(\)/,
        '.ShouldBe': /\.ShouldBe\w*\(/,
        'Assert.That': /\bAssert\.That\(/,
        'Assert.Equal': /\bAssert\.(?:Equal|True|False)\(/,
        'Assert.AreEqual': /\bAssert\.(?:AreEqual|IsTrue|IsFalse)\(/,
      },
    },
    {
      topic: 'errors',
      lead: 'throw',
      among: 'source',
      unit: 'times',
      text: { $1: /\bthrow new (?:\w+\.)*(?!NotImplementedException|NotSupportedException)([A-Z]\w+)/ },
    },
    {
      topic: 'errors',
      lead: 'guard with',
      among: 'source',
      unit: 'times',
      text: { $1: /\b(\w+Exception\.ThrowIf\w+|Guard\.Against)\b/ },
    },
    {
      topic: 'logging',
      among: 'source',
      unit: 'files',
      least: 2,
      imports: packages('Serilog', 'NLog', 'log4net'),
      text: { 'ILogger<T>': /\bILogger</, '[LoggerMessage]': /\[LoggerMessage\b/ },
    },
    {
      topic: 'modules',
      among: 'source',
      unit: 'files',
      isChoice: true,
      text: { 'file-scoped namespaces': /^namespace [\w.]+;/, 'block namespaces': /^namespace [\w.]+\s*\{/ },
    },
    ...libraries({
      HTTP: packages('Microsoft.AspNetCore', 'System.Net.Http', 'Refit', 'RestSharp', 'FastEndpoints', 'Grpc'),
      CLI: packages('System.CommandLine', 'Spectre.Console', 'CommandLine', 'McMaster.Extensions.CommandLineUtils'),
      database: packages('Microsoft.EntityFrameworkCore', 'Dapper', 'Npgsql', 'NHibernate', 'MongoDB', 'Marten'),
    }),
    {
      topic: 'test style',
      among: 'tests',
      unit: 'files',
      least: 2,
      text: {
        'tables with [$1]': /\[(InlineData|MemberData|TestCase|DataRow)\(/,
        Moq: /\bMock</,
        NSubstitute: /\bSubstitute\.For</,
        FakeItEasy: /\bA\.Fake</,
        'fixtures with IClassFixture': /\bIClassFixture</,
      },
    },
    {
      topic: 'annotations',
      among: 'source',
      unit: 'local variables',
      isChoice: true,
      text: {
        'locals with var': /^[ \t]+var \w+ =/,
        'locals with written types': /^[ \t]+(?:[A-Z][\w.]*(?:<[^=;\n]*>)?|string|int|bool)\?? [a-z]\w* =/,
      },
    },
    {
      topic: 'naming',
      lead: 'private fields as',
      among: 'source',
      unit: 'names',
      isChoice: true,
      text: {
        _camelCase: /\bprivate (?:readonly )?[\w.<>,?[\]]+ _[a-z]\w*\s*[;=]/,
        m_camelCase: /\bprivate (?:readonly )?[\w.<>,?[\]]+ m_\w+\s*[;=]/,
        camelCase: /\bprivate (?:readonly )?[\w.<>,?[\]]+ [a-z][A-Za-z\d]*\s*[;=]/,
      },
    },
  ],
};
