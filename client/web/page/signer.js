// Ed25519 for the module, which decides what is signed (protocol/signing.h). The browser's own is of no use here,
// since a page on plain HTTP has no crypto.subtle.
import nacl from "./tweetnacl.js";

/** Making a pair takes as long as signing, so each is made once. @type {Map<string, ReturnType<typeof nacl.sign.keyPair>>} */
const pairs = new Map();

/** @param {Uint8Array} seed */
function pairOf(seed) {
  const pair = pairs.get(`${seed}`) ?? nacl.sign.keyPair.fromSeed(seed);
  pairs.set(`${seed}`, pair);
  return pair;
}

/** What the module imports as `signer`. @param {import("./wasm.js").Wasm} wasm */
export function signerImports(wasm) {
  /** @param {number} seed its address */
  const pairAt = (seed) => pairOf(wasm.bytes(seed, nacl.sign.seedLength));
  return {
    /** @param {number} seed @param {number} key where to put it */
    key_of_seed(seed, key) {
      wasm.bytes(key, nacl.sign.publicKeyLength).set(pairAt(seed).publicKey);
    },
    /** @param {number} seed @param {number} statement @param {number} size @param {number} signature where to put it */
    sign(seed, statement, size, signature) {
      const made = nacl.sign.detached(wasm.bytes(statement, size), pairAt(seed).secretKey);
      wasm.bytes(signature, made.length).set(made);
    },
  };
}
