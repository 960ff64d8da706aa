/** The standard types that pass the repository's own types on. A pointer is a type like them. */
import { wordsOf } from './source/words.js';

const derived = (base: string, parameters: string, names: string): string =>
  names
    .split(' ')
    .map((name) => `template <${parameters.replace(/\w+/g, 'class $&')}> struct ${name} : ${base}<${parameters}> {};`)
    .join('\n');

export const PRELUDE = `
template <class T> struct __pointer { T operator->(); T operator*(); T operator[](int i); __pointer<T> begin(); };
template <class T> struct __owner { T operator->(); T operator*(); T operator[](int i); T* get(); T* release(); void reset(...); void swap(...); };
${derived('__owner', 'T', 'unique_ptr shared_ptr auto_ptr')}
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this(); weak_ptr<T> weak_from_this(); };
template <class T> struct optional { T operator->(); T operator*(); T value(); T value_or(T other); T emplace(...); void reset(); bool has_value(); };
template <class T, class E> struct expected : optional<T> { E error(); };
template <class T> struct reference_wrapper { T get(); };
template <class T> struct atomic { T load(...); T exchange(...); };
template <class T> struct future { T get(); };
template <class F> using function = F;
template <class A, class B> struct pair { A first; B second; };

template <class T> struct __range {
  using iterator = T*; using const_iterator = T*; using reverse_iterator = T*; using const_reverse_iterator = T*;
  using value_type = T; using reference = T; using const_reference = T;
  T* begin(); T* end(); T* cbegin(); T* cend(); T* rbegin(); T* rend(); T* crbegin(); T* erase(...);
  T* find(...); T* lower_bound(...); T* upper_bound(...); size_t size(); bool empty();
};
template <class T> struct __sequence : __range<T> {
  T operator[](int i); T at(int i); T front(); T back(); T top(); T* data(); T emplace_back(...); T* insert(...);
};
${derived('__sequence', 'T', 'vector array deque list forward_list span initializer_list queue stack priority_queue')}
template <class T> struct __set : __range<T> { pair<T*, bool> insert(...); pair<T*, bool> emplace(...); };
${derived('__set', 'T', 'set multiset unordered_set unordered_multiset')}
template <class K, class V> struct __map : __set<pair<K, V>> {
  using key_type = K; using mapped_type = V; V operator[](K key); V at(K key); pair<pair<K, V>*, bool> try_emplace(...);
};
${derived('__map', 'K, V', 'map multimap unordered_map unordered_multimap')}
struct string : __sequence<char> { char* c_str(); string substr(...); size_t length(); size_t find(...); };
struct string_view : __sequence<char> { string_view substr(...); size_t length(); size_t find(...); };

template <class T> unique_ptr<T> make_unique(...);
template <class T> shared_ptr<T> make_shared(...);
template <class T> shared_ptr<T> static_pointer_cast(...);
template <class T> shared_ptr<T> dynamic_pointer_cast(...);
template <class T> optional<T> make_optional(T value);
template <class A, class B> pair<A, B> make_pair(A a, B b);
template <class T> T move(T value);
template <class T> T forward(T value);
template <class T> T min(T a, T b);
template <class T> T max(T a, T b);
template <class T> T get(...);
template <class T> T* get_if(...);
template <class T> T any_cast(...);
template <class T> T* addressof(T value);
template <class I> I find(I first, ...);
template <class I> I find_if(I first, ...);
template <class I> I lower_bound(I first, ...);
template <class I> I upper_bound(I first, ...);
template <class I> I min_element(I first, ...);
template <class I> I max_element(I first, ...);
template <class I> I next(I first, ...);
template <class I> I prev(I first, ...);
string to_string(...);
`;

/** The names that programs use most. A repository that defines one for another platform does not hide it. */
export const BUILTIN_NAMES = wordsOf(`NULL EOF errno stdin stdout stderr FILE va_list va_start va_arg va_end va_copy
  assert offsetof true false __FILE__ __LINE__ __func__ __VA_ARGS__ __cplusplus time_t off_t
  malloc calloc realloc free alloca abort exit atexit getenv qsort bsearch abs atoi strtol strtoul strtoll strtoull strtod
  memcpy memmove memset memcmp memchr strlen strnlen strcpy strncpy strcat strncat strcmp strncmp strcasecmp strncasecmp
  strchr strrchr strstr strdup strndup strspn strcspn strpbrk strtok strerror
  isalpha isalnum isdigit isxdigit isspace isupper islower isprint tolower toupper isnan isinf
  printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf scanf sscanf puts fputs fputc putchar fgets getc
  fopen fclose fread fwrite fflush fseek ftell ferror feof fileno perror popen pclose
  open close read write lseek stat fstat lstat unlink mkdir rmdir access getcwd getpid isatty sleep time`);
