/** Well-formed Go that between them uses every construct. Each is short, so that a mutation often lands on it. */
const DECLARATIONS = [
  'import "fmt"\nimport (\n\t. "a/b"\n\t_ `c`; d "e" // why\n)\nimport ()\nimport ("f")',
  'const a = 1\nconst (\n\tb, c int = iota, 2\n\td, e\n\tf\n)\nconst ()',
  'var a int\nvar b, c = 1, nil\nvar (\n\td, e []string = f(), g\n\t/* why */ h *i.J\n)\nvar ()',
  'type A = b.C\ntype (\n\tD [4]E\n\tF [G]H\n\tI [j.K][L * 2]M\n\tN []O\n\tP [len(q)]R\n)\ntype (S T)',
  'type A[T any] []T\ntype B[K, V comparable, P *K] map[K]V\ntype C[S ~[]E | d.F, E any] = G[S, E]',
  'type A[P *T,] B\ntype C[P []T] D\ntype E[P *struct{}] F\ntype G[P interface{ *T }] H\ntype I[N *M] J',
  'type A struct {\n\tb, c int `tag`\n\t*D\n\te.F "tag"\n\tG[H]\n\t*i.J[K, L]\n\tm [N]O\n\tp []Q; r struct{}\n}',
  'type A interface {\n\tB\n\tc.D[E]\n\t~int | *F | []G\n\tH(i int) (j, k L)\n\tM() N; O()\n}',
  'var a chan<- func(<-chan B) map[C]chan (D)\nvar e func() func() (F)\nvar g **[]*[2]H',
  'func a()\nfunc b(c, d int, e ...F) (g H, err error) {}\nfunc i(J, k.L, *M, []N, O[P], ...Q) (R, S) { return }',
  'func a[T any, U ~int | ~uint](t T, u [2]U, v []T,\n) T { return t }',
  'func (a *B[C, _]) D(e func(F) G) {}\nfunc (H) I() {}\nfunc (*J) new(make, nil int) {}',
  'var größe, 𠮷, typeé = "😀", \'😀\', `a\n"b"` // café',
];

const BODIES = [
  'a := 1; b, c = c, b\nd += 2\ne &^= f\ng <<= 1\nh++\ni.j--\nk <- l\n<-m\n*n = o',
  'a = 0 + 12 - 0x1F*0b1/0o7%017 | 1_000 ^ 1.5 & .5 &^ 1e-3 << 0x1p2 >> 2i + 1.',
  String.raw`a("", "b", "\n", "c\x41d\u00e9\U0001F600\101\"", 'e', '\'', '\x41', '\101', ` + '``)',
  'a = b || c && d == e != (f < g) || h <= i && j > k || l >= -m + ^n*+o && !p(&q, true, false)',
  'a.b.c(d, e...)\nf(\n\tg,\n\th(), // why\n)\ni.(J).k()\n_ = l.(*m.N)\n(o)(p)',
  '_ = a[b][c][0] + d[:] + e[f:] + g[:h] + i[j:k:l] + m[:n:o] + p[q[r]] + s[*t] + u[v|w]',
  'a[B](c)\nd[E](f, g)\nh.i[j.K]()\nl[M, N](o)\np[[]Q](r, s)\nt.u.v[w](x)\ny[0](z)',
  '_ = a[B, C]\n_ = d[[]E]\n_ = f[G[H, I]]{}\n_ = j.k[L]{m: 1}\n_ = (*n[O, P])(q)\nr[*S[T]]()',
  '_ = []byte(a)\n_ = (*b)(c)\n_ = *(*[4]D)(e)\n_ = map[F]G(h)\n_ = interface{}(i)\n_ = (func())(j)',
  '_ = (<-chan A)(b)\n_ = chan C(d)\n_ = struct{}(e)\n_ = (*f.G[H])(i).j\n_ = [2]K(l)',
  '_ = A{}\n_ = &b.C{D: 1, e: F{2}}\n_ = [...]G{{1}, {}}\n_ = map[H][]I{\n\t{1}: {j},\n}\n_ = struct{ k L }{m}',
  '_ = new(A)\n_ = new(*b.C[D])\n_ = make([]E, f, 2)\n_ = make(chan G)\nnew, make := h.new(i), new.j',
  '_ = new(1)',
  'go func(a int) B { return c, d }(e)\ndefer f.g()\nvar h = func() {}\nconst i = 1\ntype J K\n{\n\tl()\n}',
  'if a {\n} else if b := c(D{}); b != e[F{}] {\n\tg()\n} else { h() }\nif (I{}) == j {}\nif func() K { return K{} }() {}',
  'for {\n}\nfor a < b { break }\nfor c := 0; c < d; c++ { continue }\nfor ; ; {}\nfor ; e; {}',
  'for range a {}\nfor b, c := range []D{e} {}\nfor f.g = range h[i] {}',
  'a:\n\tfor {\n\t\tbreak a\n\t\tcontinue a\n\t\tgoto b\n\t}\nb:',
  'switch {\n}\nswitch a := b; a {\ncase 1, C{}:\n\td()\n\tfallthrough\n\n\ncase e:\ndefault:\n\tf()\n}\nswitch g(); {}',
  'switch a.(type) {}\nswitch b(); c := d.e.(type) {\ncase nil, *F, []g.H:\n\tc.i() // why\ndefault:\n}',
  'select {}\nselect {\ncase <-a:\ncase b, ok := <-c:\n\td(b)\ncase e.f = <-g:\ncase h <- i:\ndefault:\n}',
];

export const GO_SAMPLES = [
  ...DECLARATIONS.map((text) => `// Package p is a sample.\npackage p\n\n${text}\n`),
  ...BODIES.map((text) => `package p\n\nfunc run() {\n${text}\n}\n`),
];
