/** The routes that read and change the user's settings, on the code of `sextant repo`, `config` and `embed`. */
import type { Route } from '../../route.js';
import type { Service } from '../../service.js';
import { databaseRoutes } from './database.js';
import { folderRoutes } from './folders.js';
import { modelRoutes } from './models.js';
import { registryRoutes } from './repositories.js';

export function settingsRoutes(service: Service, key: string): Route[] {
  return [...registryRoutes(service), ...modelRoutes(), ...folderRoutes(), ...databaseRoutes()].map((withKey) =>
    withKey(key),
  );
}
