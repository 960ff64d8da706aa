/** Which decorators, annotations and attributes may hand their symbol to a framework. */

// These speak to a compiler, or change how a function is called.
const INERT = new Set(
  `staticmethod classmethod abstractmethod property override overload setter
  Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface Nullable NonNull Nonnull NotNull
  Suppress OptIn Throws JvmStatic JvmField JvmName JvmOverloads PublishedApi
  Obsolete MethodImpl Pure SuppressMessage DebuggerHidden DebuggerStepThrough ReturnTypeWillChange
  inline cold cfg cfg_attr allow warn deny forbid expect must_use doc deprecated track_caller target_feature repr derive
  non_exhaustive macro_export skip nodiscard noreturn maybe_unused`.split(/\s+/),
);

export function isInert(decorator: string): boolean {
  return INERT.has(/^[@#[]*(?:\w+(?:\.|::?|\\))*(\w+)/.exec(decorator)?.[1] ?? '');
}
