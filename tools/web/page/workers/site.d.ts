/** The build writes this at the top of the service worker. */
declare const SITE: { version: string; hashes: Record<string, string> };
