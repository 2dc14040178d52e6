// The server writes site.js from its settings, in routes.c.

/** `server.public_address`, or empty. */
export const publicAddress: string;
