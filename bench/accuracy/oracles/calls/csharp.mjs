// Call truth from Roslyn, which the .NET SDK ships beside its compiler. Needs `dotnet` on the PATH, and no package.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../corpora.mjs';

const PROJECT = `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <UseAppHost>false</UseAppHost>
    <UseSharedCompilation>false</UseSharedCompilation>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="$(MSBuildToolsPath)/Roslyn/bincore/Microsoft.CodeAnalysis.dll" />
    <Reference Include="$(MSBuildToolsPath)/Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll" />
  </ItemGroup>
</Project>`;

/** `corpus.defines` are the preprocessor symbols to compile with. */
export function callTruth(corpus, folder, scratch) {
  mkdirSync(scratch, { recursive: true });
  cpSync(new URL('CSharp.cs', import.meta.url), join(scratch, 'CSharp.cs'));
  writeFileSync(join(scratch, 'Oracle.csproj'), PROJECT);
  const options = {
    cwd: scratch,
    env: { DOTNET_CLI_HOME: scratch, DOTNET_CLI_TELEMETRY_OPTOUT: '1', DOTNET_NOLOGO: '1' },
  };
  run('dotnet', ['build', '--source', scratch, '--output', 'out', '--disable-build-servers'], options);
  const rows = run('dotnet', ['out/Oracle.dll', folder, ...(corpus.defines ?? [])], options);
  return rows
    .toString()
    .trimEnd()
    .split('\n')
    .map((row) => JSON.parse(row));
}
