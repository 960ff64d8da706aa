/** What the dashboard must know of a server before it can ask anything else. A browser loads this too. */
export interface ServerInfo {
  readonly mode: 'local' | 'team';
  readonly version: string;
  /** Whether a local server asks for its API key. */
  readonly needs_key: boolean;
  /** Whether it has the routes that change the user's settings, as only `sextant ui` does. */
  readonly has_settings: boolean;
  readonly switched_off: readonly string[];
  /** New at each start of a local server, which may then be about another folder. */
  readonly run_id?: string;
}
