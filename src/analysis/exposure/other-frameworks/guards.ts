const GUARD =
  /auth(?!or(?![i]))|log(?:ged)?_?in|sign(?:ed)?_?in|jwt|bearer|token|api_?key|permission|role|admin|guard|csrf|forgery|protect|secur(?:ed|ity)(?!_?header)|require_?user/i;

/** Whether a middleware's name suggests that it may refuse a caller. */
export function isGuard(name: string): boolean {
  return GUARD.test(name);
}
