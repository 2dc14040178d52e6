// The server writes site.js from its settings, in routes.c.

/** `server.public_address`, or empty. */
export const publicAddress: string;

/** The game's modes, in the order of their numbers. */
export const modes: { name: string; title: string; hasArenas: boolean }[];

/** Whether it takes the server's password to watch, and so to use the API. */
export const isPrivate: boolean;
