/**
 * The built-in containers, and the generic parts of the standard library that pass types on.
 * `slices_Values` stands for `slices.Values`. Loops and subscripts go through `__range`, `__next` and `__index`.
 */
export const PRELUDE = `package prelude

type error interface{ Error() string }
type any = interface{}
type byte = uint8
type rune = int32

type __steps[K, V any] interface{ __next() (K, V) }
type __slice[T any] interface{ __range() __steps[int, T]; __index(int) T }
type __map[K, V any] interface{ __range() __steps[K, V]; __index(K) V }
type __channel[T any] interface{ __range() __steps[T, bool] }

func min[T any](values ...T) T
func max[T any](values ...T) T

type iter_Seq[V any] func(yield func(V) bool)
type iter_Seq2[K, V any] func(yield func(K, V) bool)
func iter_Pull[V any](seq iter_Seq[V]) (func() (V, bool), func())

func slices_All[E any](s []E) iter_Seq2[int, E]
func slices_Backward[E any](s []E) iter_Seq2[int, E]
func slices_Values[E any](s []E) iter_Seq[E]
func slices_Chunk[S any](s S, n int) iter_Seq[S]
func slices_Collect[E any](seq iter_Seq[E]) []E
func slices_Sorted[E any](seq iter_Seq[E]) []E
func slices_SortedFunc[E any](seq iter_Seq[E], compare any) []E
func slices_Clone[S any](s S) S
func slices_Clip[S any](s S) S
func slices_Compact[S any](s S) S
func slices_CompactFunc[S any](s S, equal any) S
func slices_Concat[S any](s ...S) S
func slices_Delete[S any](s S, from, to int) S
func slices_DeleteFunc[S any](s S, test any) S
func slices_Grow[S any](s S, n int) S
func slices_Insert[S any](s S, at int, values ...any) S
func slices_Max[E any](s []E) E
func slices_MaxFunc[E any](s []E, compare any) E
func slices_Min[E any](s []E) E
func slices_MinFunc[E any](s []E, compare any) E

func maps_All[K, V any](m map[K]V) iter_Seq2[K, V]
func maps_Keys[K, V any](m map[K]V) iter_Seq[K]
func maps_Values[K, V any](m map[K]V) iter_Seq[V]
func maps_Collect[K, V any](seq iter_Seq2[K, V]) map[K]V
func maps_Clone[M any](m M) M

func unsafe_Slice[T any](first *T, length int) []T
func cmp_Or[T any](values ...T) T
func errors_AsType[E any](err error) (E, bool)
func sync_OnceValue[F any](f F) F
func sync_OnceValues[F any](f F) F
type atomic_Pointer[T any] interface{ Load() *T; Swap(*T) *T }
`;

/** The standard packages that the prelude describes part of. */
export const DESCRIBED_PACKAGES: ReadonlySet<string> = new Set([
  'iter',
  'slices',
  'maps',
  'cmp',
  'errors',
  'sync',
  'sync/atomic',
]);

export const BUILTIN_NAMES: ReadonlySet<string> = new Set(
  `append bool cap clear close comparable complex complex128 complex64 copy delete float32 float64 imag int int16 int32
  int64 int8 len make new nil panic print println real recover string uint uint16 uint32 uint64 uint8 uintptr`.split(
    /\s+/,
  ),
);
