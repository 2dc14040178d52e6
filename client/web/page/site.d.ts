// The server writes site.js from its settings, in routes.c.

/** The game's modes, in the order of their numbers. */
export const modes: { name: string; title: string; hasArenas: boolean }[];

/** Whether it takes the server's password to watch, and so to use the API. */
export const isPrivate: boolean;

/** Where others reach the server. reach.json has the same. Each text may be empty. */
export const reach: {
  /** `http.public_url` */
  url: string;
  /** `server.public_address` */
  address: string;
  /** With which browsers reach that address: `http` or `https`. */
  scheme: string;
  /** HOST:PORT on the local network. Only a visitor on the server's own computer is told. */
  local: string;
  /** The one that the server listens on. */
  port: number;
  /** Whether playing needs a password. */
  password: boolean;
};
