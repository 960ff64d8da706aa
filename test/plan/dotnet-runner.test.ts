import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../support/txtar.js';
import { canRun, commandsOf, openPlanned } from './support.js';

const FRAMEWORK =
  '<PropertyGroup><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework></PropertyGroup>';

// The SDK's own test platform applies the filter. The frameworks are packages, so an adapter that names tests as xUnit
// and NUnit do stands in for them.
const PROJECT = `
-- Directory.Build.props --
<Project><PropertyGroup>
  <ImplicitUsings>enable</ImplicitUsings><UseSharedCompilation>false</UseSharedCompilation>
  <EnableNETAnalyzers>false</EnableNETAnalyzers><NuGetAudit>false</NuGetAudit>
</PropertyGroup></Project>
-- nuget.config --
<configuration><packageSources><clear /></packageSources></configuration>
-- Shop.slnx --
<Solution><Project Path="my shop/Shop.csproj" /><Project Path="Shop.Tests/Shop.Tests.csproj" /></Solution>
-- my shop/Shop.csproj --
<Project Sdk="Microsoft.NET.Sdk">${FRAMEWORK}</Project>
-- my shop/Prices.cs --
namespace Shop;
public static class Prices {
  public static int Price() => 1;
  public static int Tax() => 2;
}
-- Shop.Tests/Shop.Tests.csproj --
<Project Sdk="Microsoft.NET.Sdk">${FRAMEWORK}
  <PropertyGroup><IsTestProject>true</IsTestProject><AssemblyName>Shop.TestAdapter</AssemblyName></PropertyGroup>
  <PropertyGroup><GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles></PropertyGroup>
  <ItemGroup>
    <ProjectReference Include="../my shop/Shop.csproj" />
    <Reference Include="$(MSBuildToolsPath)/testhost.dll" />
    <Reference Include="$(MSBuildToolsPath)/Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" />
  </ItemGroup>
</Project>
-- Shop.Tests/Adapter.cs --
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;
class FactAttribute : Attribute {}
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
class TestCaseAttribute(int argument) : Attribute { public int Argument => argument; }
[FileExtension(".dll"), DefaultExecutorUri("executor://marks"), ExtensionUri("executor://marks")]
public class Adapter : ITestDiscoverer, ITestExecutor {
  public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle) {
    var filter = context.GetTestCaseFilter(["FullyQualifiedName"], _ => TestCaseProperties.FullyQualifiedName);
    foreach (var type in typeof(Adapter).Assembly.GetTypes().Where(each => !each.IsAbstract))
      foreach (var method in type.GetMethods())
        foreach (var mark in method.GetCustomAttributes(true).Where(each => each is FactAttribute or TestCaseAttribute)) {
          var name = $"{type.FullName}.{method.Name}" + (mark is TestCaseAttribute row ? $"({row.Argument})" : "");
          var found = new TestCase(name, new Uri("executor://marks"), sources.First());
          if (filter?.MatchTestCase(found, _ => name) == false) continue;
          File.AppendAllLines(Environment.GetEnvironmentVariable("MARKS"), [name]);
          handle.RecordResult(new TestResult(found) { Outcome = TestOutcome.Passed });
        }
  }
  public void RunTests(IEnumerable<TestCase> tests, IRunContext context, IFrameworkHandle handle) {}
  public void DiscoverTests(IEnumerable<string> s, IDiscoveryContext c, IMessageLogger l, ITestCaseDiscoverySink sink) {}
  public void Cancel() {}
}
-- Shop.Tests/PriceTests.cs --
namespace Shop.Tests;
public class PriceTests {
  [Fact] public void Price() => Prices.Price();
  [Fact] public void PriceWithTax() => Prices.Tax();
  public class Inner { [Fact] public void Nested() => Prices.Price(); }
}
public class RowTests {
  [TestCase(1), TestCase(2)] public void Rows(int n) => Prices.Price();
  [TestCase(3)] public void Other(int n) {}
}
public abstract class Contract { [Fact] public void Inherited() => Prices.Price(); }
public class HeirTests : Contract {}
-- Shop.Tests/OtherTests.cs --
namespace Other.Tests;
public class Database { public void Dispose() { var closed = 1; } }
public class PriceTests(Database database) { [Fact] public void Price() {} }
public class HookTests {
  public HookTests() { var opened = 1; }
  [Fact] public void First() {}
}
`;

test.runIf(canRun('dotnet', '--version'))('dotnet runs exactly the selected tests', { timeout: 180_000 }, async () => {
  vi.stubEnv('DOTNET_CLI_HOME', temporaryFolder());
  for (const name of ['DOTNET_CLI_TELEMETRY_OPTOUT', 'DOTNET_NOLOGO', 'MSBUILDDISABLENODEREUSE']) vi.stubEnv(name, '1');
  vi.stubEnv('DOTNET_GENERATE_ASPNET_CERTIFICATE', 'false');
  vi.stubEnv('DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE', 'true');
  // Every process here lives for seconds.
  for (const name of ['DOTNET_TieredPGO', 'DOTNET_gcServer']) vi.stubEnv(name, '0');
  // So no method repays being compiled again, in this many hexadecimal milliseconds, nor the build a second process.
  vi.stubEnv('DOTNET_TC_CallCountingDelayMs', 'FFFF');
  vi.stubEnv('DOTNET_PROCESSOR_COUNT', '1');
  vi.stubEnv('DOTNET_EnableWriteXorExecute', '0');
  const { planFor, run } = await openPlanned(PROJECT);
  const plan = await planFor('my shop/Prices.cs', '=> 1', '=> 3');
  expect(commandsOf(plan)).toContain('dotnet build Shop.slnx');
  expect(await run(plan.steps)).toEqual([
    'Shop.Tests.HeirTests.Inherited',
    'Shop.Tests.PriceTests+Inner.Nested',
    'Shop.Tests.PriceTests.Price',
    'Shop.Tests.RowTests.Rows(1)',
    'Shop.Tests.RowTests.Rows(2)',
  ]);
});

test('set-up selects the classes that it runs for, and a project file all of its tests', async () => {
  const { planFor } = await openPlanned(PROJECT);
  const firstFor = async (path: string, from: string, to: string) => commandsOf(await planFor(path, from, to))[0];
  const command = 'dotnet test Shop.Tests/Shop.Tests.csproj';
  expect(await firstFor('Shop.Tests/OtherTests.cs', 'opened = 1', 'opened = 2')).toBe(
    `${command} --filter 'FullyQualifiedName~Other.Tests.HookTests.'`,
  );
  expect(await firstFor('Shop.Tests/OtherTests.cs', 'closed = 1', 'closed = 2')).toBe(
    `${command} --filter 'FullyQualifiedName~Other.Tests.PriceTests.'`,
  );
  expect(await firstFor('Shop.Tests/Shop.Tests.csproj', '<ItemGroup>', '<ItemGroup >')).toBe(command);
});

test('the newer test platform runs whole projects, and an enforced format is checked', async () => {
  const { planFor } = await openPlanned(`${PROJECT}-- global.json --
{ "test": { "runner": "Microsoft.Testing.Platform" } }
-- .editorconfig --
[*.cs]
dotnet_diagnostic.IDE0055.severity = error`);
  expect(commandsOf(await planFor('my shop/Prices.cs', '=> 2', '=> 3'))).toEqual([
    'dotnet test --project Shop.Tests/Shop.Tests.csproj',
    'dotnet build Shop.slnx',
    "dotnet format 'my shop/Shop.csproj' --verify-no-changes --include 'my shop/Prices.cs'",
  ]);
});
