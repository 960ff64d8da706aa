/** How names are spelled in facts. */

export const ROOT_NAMESPACE = 'dotnet';
export const CONSTRUCTOR = '@new';
export const INDEXER = 'this[]';
export const ARRAY = '__array`1';
/** A member that only an enum has. It names the enum. */
export const AS_ENUM = '@enum';
/** The prelude starts with this. */
export const PRELUDE_MARK = '// __prelude';
/** Every file's `global using` directives are published under this name. */
export const GLOBAL_USINGS = '@usings';

/** `Result` and `Result<T>` are two types, and a call with type arguments sees only methods that take as many. */
export function withArity(name: string, arity: number): string {
  return arity === 0 ? name : `${name}\`${arity}`;
}

/** An extension method is listed in its namespace, where a type may have the same name. */
export function extensionName(name: string): string {
  return `${name}()`;
}

/** What the parts of a partial type or method are listed under. */
export function partsName(name: string): string {
  return `${name}+`;
}

export const KEYWORD_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    bool: 'Boolean',
    byte: 'Byte',
    sbyte: 'SByte',
    char: 'Char',
    short: 'Int16',
    ushort: 'UInt16',
    int: 'Int32',
    uint: 'UInt32',
    long: 'Int64',
    ulong: 'UInt64',
    nint: 'IntPtr',
    nuint: 'UIntPtr',
    float: 'Single',
    double: 'Double',
    decimal: 'Decimal',
    string: 'String',
    object: 'Object',
  }),
);

/** Given without its suffix. Projects derive their own from those of xUnit and MSTest, and name them alike. */
export function isTestAttribute(name: string): boolean {
  return /(?:Fact|Theory|TestMethod)$|^(?:Test|TestCase|TestCaseSource|UnityTest)$/.test(name);
}
