/** For each rule, code that is wrong on each line that ends in `!!`, and right on every other. */
const SCRIPT = {
  debugger: `
debugger; !!
log('debugger');
// eslint-disable-next-line no-debugger
debugger;`,
  'focused-test': `
it.only('a', () => {}); !!
test.describe.only('a', () => {}); !!
test.only.each([1])('a', () => {}); !!
fit('a', () => {}); !!
it('a', () => {});
fit(points, () => {});
query.only('name');
const only = (name, run) => it.only(name, run);`,
  'empty-catch': `
try { a(); } catch (error) {} !!
try { a(); } catch {} !!
try { a(); } catch { /* It is optional. */ }
try { a(); } catch (ignored) {}
try { a(); } catch {} // It is optional.
try { a(); } catch { b(); }
try { a(); } catch {} !!
// This is about the next line.
b();`,
  'self-comparison': `
if (a.id === a.id) b(); !!
if (i < i) b(); !!
if (x !== x || x === x || a.x != a.x) b();
if (next() < next() || a[i++] === a[i++] || a.id === b.id) b();
assert(a.id === a.id);`,
  'self-assignment': `
name = name; !!
this.name = name;
image.src = image.src;
name += name;`,
  'unreachable-code': `
function f(a) {
  if (a) return;
  switch (a) {
    case 1: return 1; break;
    case 2: b();
  }
  return g();
  function g() {}
  // Too late.
  b(); !!
}
function h() { return i(); function i() {} var j; }`,
  'duplicate-key': `
x = { a: 1,
  b: { a: 1 },
  a: 2 }; !!
y = { [f()]: 1, [f()]: 2, 'a\\n': 1, 'b\\n': 2, get c() {}, set c(v) {} };`,
  'duplicate-case': `
switch (a) {
  case 1: break;
  case 2: break;
  case 1: break; !!
}`,
  'empty-if': `
if (a); !!
if (a); else b();`,
  'nan-comparison': `
b = a === NaN; !!
b = Number.isNaN(a) || a === isNaN;`,
  'impossible-typeof': `
b = typeof a === 'array'; !!
b = typeof a === 'string' || typeof a === kind;`,
};

const inMethod = (examples: Record<string, string>, before: string, after: string) =>
  Object.fromEntries(Object.entries(examples).map(([id, code]) => [id, `${before}${code}\n${after}`]));

const BRACED = {
  'self-comparison': `
b = a.id == a.id; !!
b = x != x || x == x || a.id == c.id;`,
  'empty-if': `
if (a); !!
if (a) b();`,
};

const CATCH = `
try { a(); } catch (Error e) {} !!
try { a(); } catch (Error ignored) {}
try { a(); } catch (Error e) { /* It is optional. */ }`;

const UNREACHABLE = `
if (a) return;
switch (a) { case 1: return; case 2: b(); }
return;
// Too late.
b(); !!`;

const C = {
  ...BRACED,
  'self-assignment': `
a->x = a->x; !!
unused = unused;`,
  'unreachable-code': `
goto done;
done:
b();
#ifdef FAST
return;
#else
b();
#endif
b();${UNREACHABLE}`,
};

/** By extension. */
export const SHIPPED: Record<string, Record<string, string>> = {
  ts: SCRIPT,
  tsx: SCRIPT,
  js: SCRIPT,
  py: {
    debugger: `
breakpoint() !!
import pdb; pdb.set_trace() !!
target.breakpoint()
tracer.set_trace()
breakpoint()  # noqa: T100`,
    'empty-catch': `
try: a()
except Exception: !!
    pass
try: a()
except KeyError:
    pass
try: a()
except Exception:  # It is optional.
    pass
try: a()
except:
    pass  # It is optional.
try: a()
except:
    # It is optional.
    pass`,
    'self-comparison': `
b = a.id == a.id !!
b = x != x or x == x or a.id == c.id
assert a.id == a.id`,
    'self-assignment': `
Error = Error
def f(name):
    name = name !!
    class A:
        name = name`,
    'unreachable-code': `
def f(a):
    if a:
        return
    raise E()
    b() !!
def g():
    return
    yield`,
    'duplicate-key': `
x = {'a': 1,
     'a': 2} !!
y = {'a\\n': 1, 'b\\n': 2, f(): 1, f(): 2, 'a': 1, b'a': 2}`,
    'mutable-default': `
def f(a=[]): pass !!
def f(a: dict = dict()): pass !!
def f(a=(), b=None, _seen={}, c: Sequence[int] = []): pass`,
    'assert-tuple': `
assert (a, 'why') !!
assert (a), 'why'
assert a, (1, 2)`,
    'is-literal': `
b = a is 'x' !!
b = a is not 1 !!
b = a is None or a == 1 or 1 < a is c`,
    'raise-not-implemented': `
def f(): raise NotImplemented !!
def f(): raise NotImplementedError()`,
  },
  go: inMethod(
    {
      debugger: `
runtime.Breakpoint() !!
target.Breakpoint()`,
      'focused-test': `
FIt("a", func() {}) !!
It("a", func() {})`,
      'empty-catch': `
if err != nil {} !!
if err != nil { /* It is optional. */ }`,
      'self-comparison': BRACED['self-comparison'],
      'self-assignment': `
a.x = a.x !!
x := x
x += x
a, b = b, a`,
      'unreachable-code': `
goto done
done:
switch a {
case 1:
  return
case 2:
  b()
}
return
// Too late.
b() !!`,
    },
    'package a\nfunc f() {',
    '}\n',
  ),
  java: inMethod(
    {
      ...BRACED,
      'empty-catch': CATCH,
      'self-assignment': '\nname = name; !!\nthis.name = name;',
      'unreachable-code': UNREACHABLE,
      'nan-comparison': '\nb = a == Double.NaN; !!\nb = Double.isNaN(a);',
    },
    'class A { void f() {',
    '}}',
  ),
  rs: inMethod(
    {
      debugger: '\ndbg!(a); !!\ndebug!(a);',
      'self-comparison': BRACED['self-comparison'],
      'self-assignment': '\nself.a = self.a; !!\nlet a = a;',
      'unreachable-code': `
#[cfg(unix)]
return;
b();
return;
fn g() {}
b(); !!`,
    },
    'fn f() {',
    '}',
  ),
  c: inMethod(C, 'void f() {', '}'),
  php: inMethod(
    {
      debugger: '\nxdebug_break(); !!\n$a->xdebug_break();',
      'empty-catch': CATCH.replace(/Error /g, 'Error $'),
      'self-comparison': '\n$b = $a->id === $a->id; !!\n$b = $x !== $x || $a->id === $c->id;',
      'self-assignment': '\n$name = $name; !!\n$this->name = $name;',
      'unreachable-code': UNREACHABLE,
      'duplicate-key': `
$x = ['a' => 1,
  'a' => 2]; !!
$y = ['a', 'a', 'a' => 1, 'b' => 'a'];
$z = ['a' => 1, 'a'];`,
      'empty-if': BRACED['empty-if'],
    },
    '<?php function f() {',
    '}',
  ),
};

/** In the grammars that a user adds. */
export const ADDED: Record<string, Record<string, string>> = {
  cpp: inMethod({ ...C, 'empty-catch': CATCH }, 'void f() {', '}'),
  cs: inMethod(
    {
      ...BRACED,
      debugger: '\nDebugger.Break(); !!\nif (waits) Debugger.Launch();',
      'empty-catch': CATCH,
      'self-assignment': '\nname = name; !!\nvar p = new Point { X = X };',
      'unreachable-code': UNREACHABLE,
    },
    'class A { void F() {',
    '}}',
  ),
  kt: {
    'empty-catch': `
fun f() {
  try { a() } catch (e: Error) {} !!
  try { a() } catch (_: Error) {}
}
`,
  },
  rb: {
    debugger: `
binding.pry !!
byebug !!
def f(debugger)
  binding.local_variables
  debugger
end`,
    'focused-test': `
fit 'a' do end !!
it 'a', :focus do end !!
model.fit(data) { a }
describe :focus do end`,
    'empty-catch': `
begin
  a
rescue !!
end
begin
  a
rescue
  # It is optional.
end
begin
  a
rescue KeyError
end`,
    'self-comparison': BRACED['self-comparison'],
    'unreachable-code': `
def f(a)
  return if a
  return 1
  b(a) !!
end`,
    'duplicate-key': `
x = { a: 1,
  a: 2 } !!
y = { a: 1, 'a' => 2 }`,
  },
};
