/** What every file imports without saying so, as far as the prelude does not describe it. */
import { methodName } from '../java/names.js';
import { BUILTIN_NAMES } from '../java/prelude.js';
import { ARRAY_ELEMENTS, JVM_TYPES } from './names.js';

const TYPES = `Annotation AnnotationRetention AnnotationTarget AutoCloseable BuilderInference CharCategory Charsets
  CharacterCodingException ConcurrentModificationException DeprecatedSinceKotlin DeprecationLevel DslMarker
  ExperimentalMultiplatform ExperimentalStdlibApi ExperimentalSubclassOptIn ExperimentalUnsignedTypes FileWalkDirection
  Function0 Function1 Function2 Function3 Grouping HexFormat JvmDefaultWithCompatibility JvmField JvmInline
  JvmMultifileClass JvmName JvmOverloads JvmRecord JvmStatic JvmSuppressWildcards JvmSynthetic JvmWildcard
  KotlinNullPointerException KotlinVersion LazyThreadSafetyMode MatchGroup Math Metadata MustBeDocumented
  NoSuchElementException NotImplementedError Nothing OptIn OptionalExpectation OverloadResolutionByLambdaReturnType
  PublishedApi RegexOption Repeatable ReplaceWith RequiresOptIn Retention SinceKotlin Strictfp SubclassOptInRequired
  Suppress Synchronized Target Throws Transient TypeCastException Typography UByte UByteArray UInt UIntArray ULong
  ULongArray UShort UShortArray UninitializedPropertyAccessException Unit UnsafeVariance Volatile javafx kotlinx`;
const FUNCTIONS = `assert check compareValues enumValueOf enumValues naturalOrder nullsFirst nullsLast print println
  readLine readln readlnOrNull require reverseOrder charset suspend`;

export const STANDARD_NAMES: ReadonlySet<string> = new Set(
  [...BUILTIN_NAMES, ...JVM_TYPES.keys(), ...ARRAY_ELEMENTS.keys(), ...`${TYPES} ${FUNCTIONS}`.split(/\s+/)].flatMap(
    (name) => [name, methodName(name)],
  ),
);
