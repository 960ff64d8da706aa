import type { Prompt } from '../../toolkit/prompt.js';

// Columns: ecosystem, files, the resolved graph, what misleads, advisories, licences.
const ECOSYSTEMS = [
  'Go | go.mod, go.work | go list -m all; go mod why -m | go.sum lists more than is built; replace lines; build tags | govulncheck | go-licenses',
  'JavaScript, TypeScript | package.json; package-lock.json, pnpm-lock.yaml, yarn.lock, bun.lock | npm explain; pnpm why; yarn why | several versions at once; peers, overrides, install scripts; a bundler ships dev packages | npm audit; pnpm audit | pnpm licenses list; license-checker',
  'Python | pyproject.toml, requirements files; uv.lock, poetry.lock, Pipfile.lock | uv tree; poetry show --tree; pipdeptree | extras and markers; import names differ; wheels hold native libraries | pip-audit | pip-licenses',
  'Java, Kotlin, Scala | pom.xml, build.gradle(.kts), build.sbt; gradle.lockfile | mvn dependency:tree; gradle dependencyInsight; sbt dependencyTree | Maven takes the nearest version and Gradle the highest; BOMs, scopes, shaded jars | OWASP Dependency-Check | license-maven-plugin; Gradle License Report; sbt-license-report',
  'C#, .NET | project files, Directory.Packages.props; packages.lock.json | dotnet list package --include-transitive; dotnet nuget why | one graph for each target framework; PrivateAssets | dotnet list package --vulnerable --include-transitive | nuget-license',
  'Rust | Cargo.toml; Cargo.lock | cargo tree -i; cargo tree -e features | features add up; build scripts and macros run when building; -sys crates | cargo audit | cargo deny check licenses',
  'Ruby | Gemfile, gemspec; Gemfile.lock | bundle list; gem dependency | groups; platform gems; Bundler loads gems with no require | bundle-audit | license_finder',
  'PHP | composer.json; composer.lock | composer show --tree; composer why | require-dev; replace and provide; plugins | composer audit | composer licenses',
  'Swift, Objective-C | Package.swift, Podfile, Cartfile; Package.resolved, Podfile.lock | swift package show-dependencies | binary targets; branch pins; subspecs | Trivy | LicensePlist',
  'Dart, Flutter | pubspec.yaml; pubspec.lock | dart pub deps | dependency_overrides; plugins bring Gradle and CocoaPods packages | osv-scanner | the LICENSE file of each package',
  'Elixir, Erlang | mix.exs, rebar.config; mix.lock, rebar.lock | mix deps.tree; rebar3 tree | only, runtime and override options; native functions | mix deps.audit; mix hex.audit for retired packages | mix hex.info',
  'C, C++ | conanfile, vcpkg.json, CMakeLists.txt, .gitmodules; conan.lock | conan graph info; vcpkg depend-info | copied sources; system libraries; static linking; backported fixes | conan audit; cve-bin-tool | ScanCode',
  'Haskell | the .cabal file, stack.yaml; cabal.project.freeze, stack.yaml.lock | cabal-plan; stack ls dependencies | flags; packages that come with the compiler | cabal-audit | cabal-plan license-report',
  'R | DESCRIPTION; renv.lock | pak::pkg_deps_tree() | Suggests and LinkingTo; system libraries | osv-scanner | the License field of each package',
  'Containers, CI, infrastructure | Dockerfile, workflows, Chart.yaml, Terraform files; Chart.lock, .terraform.lock.hcl | syft; helm dependency list; terraform providers | tags move, so pin digests and commits; build stages; Terraform locks no modules | Trivy; Grype | syft',
];

const REFERENCE = [
  'Ecosystem | Manifests; lock files | Resolved graph | Mind | Advisories | Licences',
  '--- | --- | --- | --- | --- | ---',
  ...ECOSYSTEMS,
]
  .map((row) => `| ${row} |`)
  .join('\n');

export const dependencyReview: Prompt = {
  name: 'dependency-review',
  title: 'Review dependencies',
  description: 'The vulnerabilities, licences and use of dependencies at any depth, and what could replace them.',
  arguments: [
    {
      name: 'target',
      description: 'A package to add or replace, a manifest or lock file, or the whole repository',
      required: true,
    },
  ],
  needs: ['security'],
  goal: 'Review the dependencies named below, and all that they bring in. Change nothing unless you are asked to.',
  steps: [
    'Get the known vulnerabilities from `security_report`, with the declared package that brings each in and whether the code reaches it. Advisory data that is unavailable, partial or stale is a gap; the command "sextant advisories update" sends package names and versions to OSV, so ask before you run it; on a team server only the operator can add data.',
    'Get the licences from `license_report`, and weigh them against how this project is distributed. An unknown licence is an open question.',
    'Find where each package in question is used with `search`, and what depends on those places with `get_symbol_context`.',
    { needs: 'cleanup', text: 'See which declared packages nothing uses with `unused_code`.' },
    "Sextant reads go.mod and the lock files of npm, pnpm, Yarn, pip, Poetry, uv, Cargo, Composer, Bundler, NuGet and Gradle. For anything else, and for a package that is not added yet, use the ecosystem's own tools from the table below. Resolve in a scratch copy, with install scripts off. A tool that is missing or fails is a gap, never a clean result.",
    'For each problem, weigh an upgrade of the declared package, a removal, the standard library, a package that is already there, and a smaller one. Compare what each brings in, its licence and its upkeep.',
    'If you make a change, resolve again, check that the advisory is gone and that none came, and run the commands from `verify_plan`.',
  ],
  reply: `Reply with a table, gravest first: dependency and version, introduced by, usage as file:line, licence, advisory, proposed action, verified outcome. Keep facts, proposals and open questions apart, and list what was not checked.\n\n${REFERENCE}`,
};
