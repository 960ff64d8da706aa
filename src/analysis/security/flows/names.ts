/** The full name of a value, through imports, aliases and declared types. `tables/table.ts` gives the notation. */
import { lastNameOf, spellingOf, type Member, type Name, type Value } from './form.js';
import { isStorage, type Program } from './program.js';
import type { Unit } from './unit.js';

// Enough for a long chain of calls on an alias of an alias.
const MAX_NAME_DEPTH = 24;

export async function fullNameOf(program: Program, unit: Unit, value: Value, depth = 0): Promise<string> {
  const nameOf = (inner: Value): Promise<string> => fullNameOf(program, unit, inner, depth + 1);
  if (depth > MAX_NAME_DEPTH) return '?';
  switch (value.op) {
    case 'import':
      return value.name;
    case 'name': {
      const variable = unit.form.variables[value.variable];
      if (!variable) return (await declaredElsewhere(program, unit, value, depth)) ?? value.name;
      if (variable.type) return `${await nameOf(variable.type)}()`;
      const write = unit
        .reaching(value)
        .writes.findLast(({ isPartial, value: { op } }) => !isPartial && op !== 'constant');
      if (write?.value.op === 'import')
        return (await declaredElsewhere(program, unit, value, depth)) ?? write.value.name;
      const name = write && !variable.parameter ? await nameOf(write.value) : '?';
      // `db = connect()` says less than `db` does, unless `connect` is a library's.
      return name === '?' || (/^\??[\w.]*\(\)$/.test(name) && isOwnCall(unit, write?.value)) ? `?${value.name}` : name;
    }
    case 'member': {
      const { object, name } = value;
      if (object.op === 'call' && name === '0') return nameOf(object);
      if (object.op === 'this') {
        const type = unit.form.fieldTypes[`${object.owner}.${name}`];
        if (type) return `${await nameOf(type)}()`;
        const setting = unit.settingsOf(object.owner, name).find((each) => each.value.op !== 'constant');
        const held = setting ? await nameOf(setting.value) : '?';
        return held.startsWith('?') ? `?this.${name}` : held;
      }
      const owner = await nameOf(object);
      if (name === 'default') return owner;
      return (await declaredElsewhere(program, unit, value, depth)) ?? `${owner}.${name}`;
    }
    case 'call': {
      const [first] = value.args;
      const last = lastNameOf(value.callee);
      if (first && /^(?:promisify|partial|Must)$/.test(last)) return nameOf(first);
      if (last === 'bind' && value.callee.op === 'member') return nameOf(value.callee.object);
      return `${await nameOf(value.callee)}()`;
    }
    case 'record':
      return value.type ? `${await nameOf(value.type)}()` : '?';
    case 'test':
    case 'either':
      return value.items[0] ? nameOf(value.items.at(-1) ?? value.items[0]) : '?';
    case 'element':
      return `${await nameOf(value.object)}[]`;
    default:
      return value.op === 'this' ? `?${spellingOf(value)}` : '?';
  }
}

function isOwnCall(unit: Unit, value: Value | undefined): boolean {
  return (
    value?.op === 'call' && unit.targetsAt(value).some(({ kind, file }) => kind === 'function' && file.family !== 'go')
  );
}

/** What a variable or field of the repository was made from, where that is a library's function or object. */
async function declaredElsewhere(
  program: Program,
  unit: Unit,
  value: Name | Member,
  depth: number,
): Promise<string | undefined> {
  const symbol = unit.targetsAt(value).find(isStorage);
  const home = symbol && mayAliasLibrary(program, symbol) ? await program.unitOf(symbol.file.path) : undefined;
  if (!symbol || !home) return undefined;
  const variable = home.form.variables.find(({ line, name }) => line === symbol.line && name === symbol.name);
  const type = variable?.type ?? home.form.fieldTypes[symbol.qualifiedName];
  const held =
    variable?.writes[0]?.value ??
    home.form.settings.find(({ line, name }) => line === symbol.line && name === symbol.name)?.value;
  const source = type ?? held;
  const name = source ? await fullNameOf(program, home, source, depth + MAX_NAME_DEPTH / 4) : '?';
  return name.startsWith('?') ? undefined : type ? `${name}()` : name;
}

const LIBRARY_WORDS =
  /promisify|exports\.\w+ = \w+;?$|exec|spawn|system|popen|subprocess|eval|pickle|yaml|\bfs\b|axios|requests|http|sql|Pool|gorm|Environment|Path/i;

/** Judged by the line that declares it, which spares parsing every file that has a constant. */
export function mayAliasLibrary(
  { snapshot }: Program,
  { file, line }: { file: { path: string }; line: number },
): boolean {
  return LIBRARY_WORDS.test(snapshot.linesOf(file.path)[line - 1] ?? '');
}
