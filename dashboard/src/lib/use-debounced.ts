import { useEffect, useState } from 'react';

/** The value, once it has stopped changing. */
export function useDebounced<Value>(value: Value, delayMs = 150): Value {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
