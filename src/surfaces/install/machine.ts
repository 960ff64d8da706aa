/** All that the places of clients' files depend on, so that every platform's can be worked out on any. */
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import { isFolder } from '../../workspace/root.js';

export interface Host {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
  readonly isFolder: (path: string) => boolean;
}

export class Machine {
  readonly #paths: typeof posix;

  constructor(readonly host: Host = { platform: process.platform, home: homedir(), env: process.env, isFolder }) {
    this.#paths = host.platform === 'win32' ? win32 : posix;
  }

  join(...parts: string[]): string {
    return this.#paths.join(...parts);
  }

  home(...parts: string[]): string {
    return this.join(this.host.home, ...parts);
  }

  /** The folder that an environment variable names, if it is set. */
  named(variable: string): string | undefined {
    const value = this.host.env[variable];
    if (!value) return undefined;
    return /^~(?:[\\/]|$)/.test(value) ? this.home(value.slice(1)) : this.#paths.resolve(value);
  }

  /** Where programs that follow the XDG specification on every platform keep their settings. */
  xdg(...parts: string[]): string {
    const chosen = this.host.env.XDG_CONFIG_HOME;
    return this.join(chosen && this.#paths.isAbsolute(chosen) ? chosen : this.home('.config'), ...parts);
  }

  /** Where desktop applications keep theirs. */
  application(...parts: string[]): string {
    const { platform } = this.host;
    if (platform === 'win32') return this.join(this.named('APPDATA') ?? this.home('AppData/Roaming'), ...parts);
    return platform === 'darwin' ? this.home('Library/Application Support', ...parts) : this.xdg(...parts);
  }

  /** What an application that Windows installed as a package sees in place of that. */
  packaged(family: string, ...parts: string[]): string | undefined {
    if (this.host.platform !== 'win32') return undefined;
    const local = this.named('LOCALAPPDATA') ?? this.home('AppData/Local');
    return this.join(local, 'Packages', family, 'LocalCache/Roaming', ...parts);
  }

  firstFolder(...folders: (string | undefined)[]): string | undefined {
    return folders.find((folder) => folder !== undefined && this.host.isFolder(folder));
  }
}
