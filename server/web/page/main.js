// The page's sections. One with a menu entry is listed at the top, in this order.
import { homePage } from "./home_page.js";
import { roomPage, tvPage } from "./live_page.js";
import { playerPage } from "./player_page.js";
import { replayPage } from "./replay_page.js";
import { replaysPage } from "./replays_page.js";
import { startRouter } from "./router.js";
import { scoresPage } from "./scores_page.js";

startRouter({
  "": { open: homePage, menu: "Rooms" },
  tv: { open: tvPage, menu: "TV" },
  scores: { open: scoresPage, menu: "Scores" },
  replays: { open: replaysPage, menu: "Replays" },
  room: { open: roomPage },
  player: { open: playerPage },
  replay: { open: replayPage },
});
