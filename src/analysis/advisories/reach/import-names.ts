/** What code writes to import a package, in each ecosystem. */
import { canonicalName } from '../packages.js';
import { installedModules } from './python-names.js';

export interface ImportNames {
  /** Spelled as `comparable` does. What lies below one of them counts too. */
  readonly names: readonly string[];
  /** True when the package has no other names, so that finding none of these means that it is not imported. */
  readonly isComplete: boolean;
}

interface Convention {
  /** Of the languages that can import the ecosystem's packages. */
  readonly families: readonly string[];
  readonly separator: string;
  readonly ignoresCase?: boolean;
  /** True where a package goes by its own name. */
  readonly isExact?: boolean;
  readonly usualNames: (name: string) => string[];
  /** Widely used packages that do not follow the convention. */
  readonly exceptions?: Readonly<Record<string, string>>;
}

/** `org.apache.commons:commons-text` is `org.apache.commons.text`. The group alone would match its other artifacts. */
function mavenNames(name: string): string[] {
  const [group = '', artifact = ''] = name.split(':');
  const words = artifact.replace(/_[\d.]+$/, '').split('-');
  const own = words.filter((word) => !group.includes(word));
  return [[group, ...own].join('.'), [group, ...words].join('.')];
}

function composerNames(name: string): string[] {
  const [vendor = '', project = ''] = name.replace(/[-_]/g, '').split('/');
  if (vendor === project) return [vendor];
  const own = project.startsWith(vendor) ? project.slice(vendor.length) : project;
  return [`${vendor}.${own}`, `${vendor}.component.${own}`, `${vendor}.bundle.${own}`];
}

const CONVENTIONS: Readonly<Record<string, Convention>> = {
  npm: { families: ['typescript'], separator: '/', isExact: true, usualNames: (name) => [name] },
  Go: { families: ['go'], separator: '/', isExact: true, usualNames: (name) => [name] },
  'crates.io': { families: ['rust'], separator: '::', usualNames: (name) => [name.replaceAll('-', '_')] },
  PyPI: {
    families: ['python'],
    separator: '.',
    ignoresCase: true,
    usualNames: (name) => [name.replaceAll('-', '_'), name.replaceAll('-', '.')],
    exceptions: {
      attrs: 'attr attrs',
      beautifulsoup4: 'bs4',
      djangorestframework: 'rest_framework',
      dnspython: 'dns',
      gitpython: 'git',
      grpcio: 'grpc',
      'mysql-connector-python': 'mysql.connector',
      'opencv-python': 'cv2',
      'opencv-python-headless': 'cv2',
      pillow: 'PIL',
      protobuf: 'google.protobuf',
      'psycopg2-binary': 'psycopg2',
      pycryptodome: 'Crypto',
      pyjwt: 'jwt',
      pymongo: 'pymongo bson gridfs',
      pyopenssl: 'OpenSSL',
      'python-dateutil': 'dateutil',
      'python-dotenv': 'dotenv',
      'python-jose': 'jose',
      'python-ldap': 'ldap ldif ldapurl',
      pyyaml: 'yaml',
      pyzmq: 'zmq',
      'scikit-learn': 'sklearn',
      setuptools: 'setuptools pkg_resources',
    },
  },
  RubyGems: {
    families: ['ruby'],
    separator: '/',
    usualNames: (name) => [name, name.replaceAll('-', '/'), name.replace(/^(active|action)(?=[a-z])/, '$1_')],
    exceptions: { rubyzip: 'zip', 'ruby-saml': 'onelogin/ruby-saml ruby-saml' },
  },
  Maven: {
    families: ['java', 'kotlin'],
    separator: '.',
    usualNames: mavenNames,
    exceptions: {
      'com.fasterxml.jackson.core:jackson-databind': 'com.fasterxml.jackson.databind',
      'com.google.code.gson:gson': 'com.google.gson',
      'com.google.guava:guava': 'com.google.common',
      'com.google.protobuf:protobuf-java': 'com.google.protobuf',
      'com.squareup.okhttp3:okhttp': 'okhttp3',
      'commons-io:commons-io': 'org.apache.commons.io',
      'junit:junit': 'org.junit junit',
      'log4j:log4j': 'org.apache.log4j',
      'org.apache.httpcomponents:httpclient': 'org.apache.http',
      'org.apache.logging.log4j:log4j-core': 'org.apache.logging.log4j',
    },
  },
  NuGet: { families: ['csharp'], separator: '.', ignoresCase: true, usualNames: (name) => [name] },
  Packagist: {
    families: ['php'],
    separator: '.',
    ignoresCase: true,
    usualNames: composerNames,
    exceptions: { 'guzzlehttp/guzzle': 'GuzzleHttp', 'laravel/framework': 'Illuminate', 'nesbot/carbon': 'Carbon' },
  },
};

export function familiesOf(ecosystem: string): readonly string[] {
  return CONVENTIONS[ecosystem]?.families ?? [];
}

export function comparable(ecosystem: string, specifier: string): string {
  return CONVENTIONS[ecosystem]?.ignoresCase ? specifier.toLowerCase() : specifier;
}

/** `a.b.c`, `a.b` and `a`. */
export function prefixesOf(ecosystem: string, specifier: string): string[] {
  const separator = CONVENTIONS[ecosystem]?.separator ?? '/';
  const parts = comparable(ecosystem, specifier).split(separator);
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join(separator));
}

/** `folder` is the one below `root` whose code the package serves. */
export function importNamesOf(ecosystem: string, written: string, root: string, folder: string): ImportNames {
  const { usualNames, exceptions = {}, isExact = false } = CONVENTIONS[ecosystem] ?? {};
  const name = canonicalName(ecosystem, written);
  const installed = ecosystem === 'PyPI' ? installedModules(root, folder, name) : [];
  const listed = Object.hasOwn(exceptions, name) ? exceptions[name]?.split(' ') : undefined;
  const names = installed.length > 0 ? installed : (listed ?? usualNames?.(name) ?? []);
  return {
    names: names.map((each) => comparable(ecosystem, each)),
    // Ruby, PHP, Java and C# use a package with no import: through autoloading, full names or the class path.
    isComplete: isExact || installed.length > 0 || (ecosystem === 'PyPI' && listed !== undefined),
  };
}
