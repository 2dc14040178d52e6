// The build writes this module; see ../pack.py.

/** What the server was built without, so that it has no pacbattle.wasm. Otherwise empty. */
export const LACKING: string;
