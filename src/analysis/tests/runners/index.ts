import { cToolchain } from './c/toolchain.js';
import { dotnet } from './dotnet/toolchain.js';
import { goChecks } from './go/checks.js';
import { goTest } from './go/go-test.js';
import { jvm } from './jvm/toolchain.js';
import { nodeChecks } from './node/checks.js';
import { jest } from './node/jest.js';
import { mocha } from './node/mocha.js';
import { nodeTest } from './node/node-test.js';
import { testScript } from './node/test-script.js';
import { vitest } from './node/vitest.js';
import { phpChecks } from './php/checks.js';
import { phpunit } from './php/phpunit.js';
import { pythonChecks } from './python/checks.js';
import { django } from './python/django.js';
import { pytest } from './python/pytest.js';
import { unittest } from './python/unittest.js';
import { rubyChecks } from './ruby/checks.js';
import { minitest } from './ruby/minitest.js';
import { rspec } from './ruby/rspec.js';
import { cargo } from './rust/cargo.js';
import type { Toolchain } from './runner.js';

/** By family. */
export const TOOLCHAINS: Readonly<Record<string, Toolchain>> = {
  c: cToolchain,
  csharp: dotnet,
  go: { runners: [goTest], checksFor: goChecks },
  java: jvm,
  kotlin: jvm,
  python: { runners: [django, pytest, unittest], checksFor: pythonChecks },
  php: { runners: [phpunit], checksFor: phpChecks },
  rust: cargo,
  ruby: { runners: [rspec, minitest], checksFor: rubyChecks },
  typescript: { runners: [nodeTest, vitest, jest, mocha, testScript], checksFor: nodeChecks },
};
