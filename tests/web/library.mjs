// Loads the page's own copy of the MessagePack library as a browser does: as a script that makes a global.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

runInThisContext(readFileSync(new URL("../../client/web/page/vendor/msgpack.min.js", import.meta.url), "utf8"));
