/** Short, valid Python texts that between them hold every construct the direct parser reads. */

const LINES = String.raw`
import a, b.c as d
from . import a
from ...a.b import (c as d, e,)
from .a import *
from __future__ import annotations, division as d
a = b = c, d
a, (b, c), [d, *e], f.g, h[0] = () = (i) = j
*a.b, c = d
a: int
a.b: list[int] = yield c
a += 1; b -= 1; c *= 1; d /= 1; e //= 1; f %= 1; g @= h, i;
a **= 1; b >>= 1; c <<= 1; d &= 1; e ^= 1; f |= 1
a, b
del a, b[0], (c, d.e)
global a, b; nonlocal c
assert a, "b"; assert not c
raise; raise A; raise A(b) from c
return; return a; return *a, b.c, *d.e()
pass; break; continue
yield; yield a, b; x = yield from c; (yield)
a = 0, 00, 12, 1_000, 0xFF, 0o17, 0b1_0, 2j, 1., .5, 1.5e-3, 1E5, 1.5J, ..., True, False, None
a = b + c * d - e / f // g % h @ i << j >> k
a = b | c ^ d & e | f & g ^ h
a = -b ** -c ** ~d + +e
a = await b.c() ** d + await e
a = b < c <= d == e != f > g >= h in i not in j is k is not l
a = not b and c or d and not e == f
a = b if c else d if e or f else lambda: g
a = lambda b, c=1, /, *d, e, **f: lambda *, g: h if i else j
(a := b), [c := d, e], f(g := h), i[j := k], (l := m if n else o)
a.b.c(d)[e].f
a(b, *c, d=e, *f.g(), **h, **i or j,)
a(b for c in d), a(*b or c), a()
a[b:c, ::d, :, e:, :f:g, ...], a[b,], a[*b, c], a[()]
(), (a), (a,), (a, *b, *(c)), [], [a], [*a.b()], [a, *b, *[c],]
{}, {a}, {a, *b}, {*a()}, {a: b, **c, d: e,}, {**a}
[a for b, (c, d) in e if f if not g async for h in i or j]
{a for b in c}, {a: b for c, in d}, (a if b else c for d.e in f)
a = '', "", 'b' "c", '''d'e''f''', """""", u'\N{EM DASH}\x41\'', b"\0", Rb'\d'
a = r"\\", r'\'', r"b\\", r"""\"c""", "#", 'é😀'
a = f"", f"b{c}d{{e}}{f!r}{g:>{h}.{i!s}x}{j=}{k = !a:3}\n", F'{a["b"]}{c, d}{e!=f}'
a = rf"\d{b}\{c}\\", f"{f'{b:{c}}'}", f"{"b"}", t"{b}", f"""{b}"{(lambda: c)}{ {d: e} }"""
größe = 𠮷.é(ñ=1)
print(a, *b.c(), file=d); print; exec(a); print.a = exec
match = type = case = _ = 1; match(a); match[a].b = type(c); case(d)
type(a).b = c
type A = b | c; type D[E: f, *G, **H] = i[E]
a: b[c, d[e]] | f[g] | None | h[i] = j
a: b.c[d[e]] | f[g]
a: b[[c, d[e]], ...].f | "g"
a: b[*c, (), -1, d(e=f)]
def a(): pass
def a(b, c: d, e=1, f: g[h] = 2, /, *i: *j, k, **l: m,) -> n[o] | None: ...
async def a[B: (c, d), E](*, f: "g[h]") -> "i.j": return f
class A: pass
class A[B](C, d.E[B], *f, g=h, **i): j = 1; k = 2
class A(): ...
for a, *b in c, *d: pass
while a := b: pass
with a, b as c, d() as (e, f), g as h.i: pass
with (a as b, c as d,): pass
with (a, b): pass
with (a as b): pass
with (a as b,): pass
with (a).b as c, (d): pass
with (a, b) as c: pass
with a if b else c as d: pass
`;

const BLOCKS = String.raw`
#!/usr/bin/env python
"""The module.

More about it.
"""
# Above.
@first  # Beside.
# Between.
@second.third(1)
class Shape(Base):
    '''A shape.'''

    sides: int = 3  # Beside.

    @property
    async def area(self) -> "Optional[Area]":
        # Opening.
        async with self.lock as held:
            async for part in held:
                await part.add(self)
                # In the loop.
            # In the with.
                # Still in the with.
# At the margin.
        return self.cached
        # In the method.
    # In the class.

# After.
----
if a:  # Beside.
    b()
elif c: d()  # Beside.
    # Below.
elif e:
    f();
    # Last.
else:
    while g:
        for h in i:
            break
        else:
            continue
    else:
        pass
----
def run(job):
    try:
        job.start()
    except Missing:
        pass
    except (Late, Lost) as error:
        raise Failed from error
    except:
        raise
    else:
        job.end()
    finally:
        job.close()
    try: a
    except* Group as group: b
    try: c
    finally: d
----
def total(
    first,  # Beside.
    # Above.
    second=(
        1
        + 2
    ),
):
    items = [
        first,
# At the margin.
  second,

]
    text = ("a"
        f"""{
            first
        }
b""" 'c\
d')
    return first + \
        second
----
match a, b.c():  # Beside.
    # Above.
    case 1 | -2 | 1 + 2j | -1.5 - 2j | "a" "b" | None | True:
        pass
    case a.B(c, d=e, f=_, g=-1, h=i | j, k=l as m,) as n if n.o:
        n.p()
    case [a, *b], (c), (), (d, *_), e.f: pass
    case {"a": b, c.d: _, 1: [e], **f}: pass
    case *a, b,: pass
    case _:
        match (a):
            case {}: pass
    # Last.
`;

export const PYTHON_SAMPLES = [...LINES.trim().split('\n'), ...BLOCKS.trim().split('\n----\n')].map(
  (sample) => `${sample}\n`,
);

const PIECE = /\n[ \t]*| +|[\p{L}\d_]+|\*\*|\/\/|->|[-+*:=!<>]=|\.\.\.|"""|'''|[^]/gu;
const INSERTIONS = [
  ...String.raw`( ) [ ] { } , : ; . ... = := == -> * ** - + | @ < ! ~ " ' """ \ # _ x 1 0 1.5 f" r' b"" $ ? é`.split(
    ' ',
  ),
  ...'if else elif for in is not and or as from import lambda await async yield def class return with del'.split(' '),
  ...'try except finally while pass None match case type print exec'.split(' '),
  ...'\n|\n |\n    |\n        |\n\t|\\\n| |\t|\f|\r|\r\n|\n# c\n|\u00A0|\uFEFF'.split('|'),
];

/** Makes one small change to the tokens or the indentation. `pick(n)` gives an integer below `n`. */
export function mutate(text: string, pick: (limit: number) => number): string {
  const pieces: string[] = text.match(PIECE) ?? [''];
  const place = pick(pieces.length);
  const insertion = INSERTIONS[pick(INSERTIONS.length)];
  const other = pick(pieces.length);
  const changes = [
    () => pieces.splice(place, 1 + pick(3)),
    () => pieces.splice(place, 0, insertion),
    () => pieces.splice(place, 0, ` ${insertion} `),
    () => pieces.splice(place, 1, insertion),
    () => pieces.splice(place, 1, pieces[other]),
    () => pieces.splice(place, 0, ...pieces.slice(other, other + 1 + pick(6))),
    () => pieces.splice(place),
    () => {
      const line = pieces.findIndex((piece, index) => index >= place && piece.startsWith('\n'));
      if (line >= 0) pieces[line] = `\n${' '.repeat(pick(2) ? pick(5) * 4 : pick(14))}`;
    },
  ];
  changes[pick(changes.length)]();
  return pieces.join('');
}
