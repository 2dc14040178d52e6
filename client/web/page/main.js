// The page's sections. One with a menu entry is listed at the top, in this order.
import { homePage } from "./home_page.js";
import { whenIdentityIsForgotten } from "./identity.js";
import { prefetchModule } from "./module_file.js";
import { keepTicket } from "./play_ticket.js";
import { stopWaiting, tournamentAddress, watchForCalls } from "./play_tournament.js";
import { lazily, startRouter } from "./router.js";
import { watchForUpgrades } from "./upgrade.js";

startRouter({
  "": { open: homePage, menu: "Play", icon: "hero" },
  tv: { open: lazily(async () => (await import("./live_page.js")).tvPage), menu: "TV", icon: "tv" },
  scores: { open: lazily(async () => (await import("./scores_page.js")).scoresPage), menu: "Scores", icon: "podium" },
  replays: {
    open: lazily(async () => (await import("./replays_page.js")).replaysPage),
    menu: "Replays",
    icon: "replay",
  },
  tournaments: {
    open: lazily(async () => (await import("./tournaments_page.js")).tournamentsPage),
    menu: "Tournaments",
    icon: "cup",
  },
  settings: {
    open: lazily(async () => (await import("./settings_page.js")).settingsPage),
    menu: "Settings",
    icon: "settings",
  },
  daily: { open: lazily(async () => (await import("./daily_page.js")).dailyPage) },
  tournament: { open: lazily(async () => (await import("./tournament_page.js")).tournamentPage) },
  screen: { open: lazily(async () => (await import("./screen_page.js")).screenPage) },
  enter: { open: ({ argument }) => location.replace(tournamentAddress(encodeURIComponent(argument))) },
  rooms: { open: lazily(async () => (await import("./rooms_page.js")).roomsPage) },
  play: {
    open: lazily(async () => {
      prefetchModule();
      return (await import("./play_page.js")).playPage;
    }),
  },
  ladder: { open: lazily(async () => (await import("./ladder_page.js")).ladderPage) },
  lesson: { open: lazily(async () => (await import("./lesson_page.js")).lessonPage) },
  new: { open: lazily(async () => (await import("./play_new.js")).newRoomPage) },
  join: { open: lazily(async () => (await import("./play_new.js")).joinPage) },
  name: { open: lazily(async () => (await import("./name_page.js")).namePage) },
  room: { open: lazily(async () => (await import("./live_page.js")).roomPage) },
  player: { open: lazily(async () => (await import("./player_page.js")).playerPage) },
  replay: { open: lazily(async () => (await import("./replay_page.js")).replayPage) },
});

watchForUpgrades();
addEventListener("gamepadconnected", async () => (await import("./pad_focus.js")).focusByPads(), { once: true });
watchForCalls();

// An open session has proved its name already, and holds the key to do so again. Loading the page again ends them all.
whenIdentityIsForgotten(() => {
  stopWaiting();
  keepTicket(undefined);
  location.reload();
});
