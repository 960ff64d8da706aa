declare const SEXTANT_VERSION: string | undefined;

/** The package's version, set by the build. */
export const VERSION: string = typeof SEXTANT_VERSION === 'string' ? SEXTANT_VERSION : 'source';
