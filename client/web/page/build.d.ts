// The build writes this module; see ../pack.py.

/** What the server was built without, so that it has no pacbattle.wasm. Otherwise empty. */
export const LACKING: string;

/** Changes whenever any of the page's files does. */
export const EDITION: string;
