#include "client/render/match/match_text.h"

#include "base/text.h"
#include "client/render/ui/steering_keys.h"
#include "match/standard.h"
#include "match/turn.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { WARNING_FRAMES = 5 * FRAMES_PER_SECOND, RETURN_FRAMES_MAX = 3 * FRAMES_PER_SECOND };

const char *const MODE_BLURBS[MODE_COUNT] = {
    [MODE_BATTLE] = "Two players take short turns on one board. The higher score wins.",
    [MODE_ARCADE] = "One hero, three lives, and level after level.",
    [MODE_COOP] = "Two to four heroes clear levels together, on shared lives.",
    [MODE_VERSUS] = "Everyone at once, against the clock. A pellet lets you eat your rivals.",
    [MODE_GHOSTS] = "One player is the hero and the others steer ghosts. The roles rotate.",
    [MODE_SWARM] = "Race for the fruit in a huge maze, and eat whole trains of ghosts.",
    [MODE_ARENA] = "Move freely, gather a crowd of ghosts, and eat it in one chain.",
};

/* Under the countdown. A mode without one says which keys steer, or who plays which part. */
static const char *const MODE_HINTS[MODE_COUNT] = {
    [MODE_COOP] = "Clear the board together",
    [MODE_VERSUS] = "A pellet lets you eat your rivals",
};

const char *const GHOST_NAMES[GHOSTS_MAX] = {"Blinky", "Pinky", "Inky", "Clyde"};

phrase_t phrase(const char *format, ...)
{
    phrase_t made;
    va_list values;
    va_start(values, format);
    vsnprintf(made.text, sizeof made.text, format, values);
    va_end(values);
    return made;
}

int32_t match_text_local_player(const scene_t *scene, int32_t seat)
{
    for (int32_t player = 0; seat != NO_SEAT && player < scene->local_count; player++) {
        if (scene->local_seats[player] == seat) {
            return player;
        }
    }
    return NOT_LOCAL;
}

/* With two at the keyboard, "you" would not say which. */
static bool is_you(const scene_t *scene, int32_t seat)
{
    return scene->local_count == 1 && match_text_local_player(scene, seat) == 0;
}

const char *match_text_name(const scene_t *scene, int32_t seat)
{
    return seat == NO_SEAT ? "" : scene->room.seats[seat].name;
}

int32_t match_text_actor_of(const scene_t *scene, int32_t seat)
{
    return view_seat_actor(&scene->view, seat);
}

bool match_text_is_out(const scene_t *scene, int32_t hero)
{
    const view_t *view = &scene->view;
    return view->actors[hero].look == LOOK_HIDDEN && view->spare_lives == 0 &&
           view->frame - view->actors[hero].died_frame > RETURN_FRAMES_MAX;
}

int32_t match_text_other_players(const scene_t *scene)
{
    int32_t count = 0;
    for (int32_t seat = 0; seat < scene->room.seat_count; seat++) {
        int32_t state = scene->room.seats[seat].state;
        count += (state == SEAT_PRESENT || state == SEAT_AWAY) &&
                 match_text_local_player(scene, seat) == NOT_LOCAL;
    }
    return count;
}

int32_t match_text_other_watchers(const scene_t *scene)
{
    return max_i32(0, scene->room.watchers - (scene->local_count == 0));
}

bool match_text_is_steering(const scene_t *scene)
{
    for (int32_t player = 0; player < scene->local_count; player++) {
        if (match_text_actor_of(scene, scene->local_seats[player]) != NO_ACTOR) {
            return true;
        }
    }
    return false;
}

int32_t match_text_next_seat(const scene_t *scene)
{
    const settings_t *settings = &scene->room.settings;
    int32_t mover = scene->view.actors[0].seat;
    if (!MODES[settings->mode].has_rule_sets || mover == NO_SEAT ||
        scene->view.turn >= 2 * settings->rounds) {
        return NO_SEAT;
    }
    /* Whoever closes a round opens the next, except under the original rules. */
    bool again = settings->rules != RULES_ORIGINAL && scene->view.turn % 2 == 0;
    return again ? mover : !mover;
}

bool match_text_is_next_soon(const scene_t *scene)
{
    const view_t *view = &scene->view;
    return !match_text_is_steering(scene) && view->phase != PHASE_COUNTDOWN &&
           match_text_local_player(scene, match_text_next_seat(scene)) != NOT_LOCAL &&
           (phase_ends_turn(view->phase) || view_clock_frames(view) <= WARNING_FRAMES);
}

static phrase_t keys_of(const scene_t *scene, int32_t seat)
{
    if (steering_keys_are_touch()) {
        return phrase("Swipe anywhere to steer");
    }
    return scene->local_count == 1
               ? phrase("Steer with %s or %s", steering_keys_in_words(1), steering_keys_in_words(0))
               : phrase("Steer with %s",
                        steering_keys_in_words(match_text_local_player(scene, seat) != 0));
}

static headline_t battle_turn(const scene_t *scene, int32_t mover)
{
    headline_t line = {.seat = mover};
    line.title = is_you(scene, mover) ? phrase("YOUR TURN")
                                      : phrase("%s's turn", match_text_name(scene, mover));
    if (match_text_is_steering(scene)) {
        line.detail = keys_of(scene, mover);
    } else if (is_you(scene, view_lure_seat(&scene->view))) {
        line.detail = phrase("Lure the ghosts into their way");
    } else if (is_you(scene, match_text_next_seat(scene))) {
        line.detail = phrase("You are next");
    }
    return line;
}

static headline_t ghosts_turn(const scene_t *scene, int32_t hero)
{
    if (is_you(scene, hero)) {
        return (headline_t){phrase("YOU ARE THE HERO"), phrase("Eat, and don't get caught"), hero};
    }
    if (scene->local_count == 1 && match_text_is_steering(scene)) {
        return (headline_t){phrase("YOU ARE A GHOST"),
                            phrase("Catch %s", match_text_name(scene, hero)),
                            scene->local_seats[0]};
    }
    return (headline_t){phrase("%s is the hero", match_text_name(scene, hero)),
                        phrase("The others steer ghosts"), hero};
}

/* Under the countdown in a swarm or an arena. Free movement is explained once, at the start. */
static phrase_t goal_hint(const scene_t *scene)
{
    int32_t dots = scene->view.goal.dots;
    phrase_t goal = dots ? phrase("Eat %d dot%s", COUNTED(dots)) : phrase("Eat every dot");
    if (scene->maze->terrain != TERRAIN_OPEN || scene->local_count == 0 || scene->view.turn > 1) {
        return phrase("%s%s", goal.text, dots ? ", then the fruit" : "");
    }
    return phrase("%s. %s", goal.text,
                  steering_keys_are_touch() ? "Drag anywhere to move" : "Two keys make a diagonal");
}

headline_t match_text_turn(const scene_t *scene)
{
    int32_t hero = scene->view.actors[0].seat;
    int32_t own = scene->local_count == 1 ? scene->local_seats[0] : NO_SEAT;
    int32_t mode = scene->room.settings.mode;
    if (MODES[mode].hero_rotates) {
        return MODES[mode].steered_ghosts ? ghosts_turn(scene, hero) : battle_turn(scene, hero);
    }
    phrase_t title = MODES[mode].cooperative ? phrase("LEVEL %d", scene->view.level)
                                             : phrase("ROUND %d", scene->view.round);
    if (scene->room.settings.daily) {
        bool is_practice = own != NO_SEAT && !scene->room.solo.is_first_attempt;
        title = phrase("%s", is_practice ? "PRACTICE" : "DAILY CHALLENGE");
    }
    if (mode_is_world(mode)) {
        return (headline_t){title, goal_hint(scene), own};
    }
    if (MODE_HINTS[mode]) {
        return (headline_t){title, phrase("%s", MODE_HINTS[mode]), own};
    }
    return (headline_t){title, own == NO_SEAT ? NO_PHRASE : keys_of(scene, own), hero};
}

headline_t match_text_turn_end(const scene_t *scene)
{
    int32_t phase = scene->view.phase;
    int32_t next = match_text_next_seat(scene);
    headline_t line = {.seat = NO_SEAT};
    line.title = phrase("%s", phase == PHASE_TIME_UP   ? "TIME UP"
                              : phase == PHASE_CLEARED ? "BOARD CLEARED"
                                                       : "GAME OVER");
    if (phase == PHASE_CLEARED && scene->view.goal.dots > 0) {
        line.title = phrase("LEVEL %d CLEAR", scene->view.level);
        line.detail = phrase(
            "in %s", match_text_clock(max_i32(0, scene->view.phase_start - COUNTDOWN_FRAMES)).text);
    }
    /* An empty board can skip a turn or end the match, so it promises nothing. */
    if (next != NO_SEAT && phase == PHASE_TIME_UP) {
        bool again = next == scene->view.actors[0].seat;
        line.detail = is_you(scene, next) ? phrase("%s", again ? "You go again" : "You are next")
                                          : phrase("%s %s", match_text_name(scene, next),
                                                   again ? "goes again" : "is next");
    }
    return line;
}

headline_t match_text_pause(const scene_t *scene)
{
    const room_info_t *room = &scene->room;
    int32_t seconds = (max_i32(0, room->pause_left_ms) + 999) / 1000;
    if (scene->awaits_restart) {
        return (headline_t){phrase("Server restarting"),
                            phrase("The match goes on when it is back"), NO_SEAT};
    }
    if (room->pause == PAUSE_RESUMING) {
        return (headline_t){phrase("GET READY"), phrase("Play goes on in %d", seconds), NO_SEAT};
    }
    if (room->is_restored) {
        return (headline_t){phrase("The server is back"),
                            phrase("Waiting up to %d s for everyone", seconds), NO_SEAT};
    }
    for (int32_t seat = 0; room->pause == PAUSE_ABSENCE && seat < room->seat_count; seat++) {
        if (room->seats[seat].state == SEAT_AWAY) {
            return (headline_t){phrase("%s is away", match_text_name(scene, seat)),
                                phrase("%d s to come back, or forfeit", seconds), seat};
        }
    }
    bool has_key = scene->local_count > 0 && !steering_keys_are_touch();
    return (headline_t){phrase("PAUSED"), phrase("%s", has_key ? "Press P to go on" : ""), NO_SEAT};
}

static phrase_t winning_margin(const result_t *result)
{
    int32_t runner_up = 0;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        if (seat != result->winner && !result->standings[seat].forfeited) {
            runner_up = max_i32(runner_up, result->standings[seat].score);
        }
    }
    return result->ending == ENDED_BY_FORFEIT ? phrase("by forfeit")
           : result->ending == ENDED_ON_DEATHS
               ? phrase("level on points, with fewer deaths")
               : phrase("by %d points", result->standings[result->winner].score - runner_up);
}

headline_t match_text_result(const scene_t *scene)
{
    const result_t *result = &scene->result;
    if (result->abandoned) {
        bool awards = scene->room.tournament && result->winner != NO_SEAT;
        return (headline_t){phrase("ABANDONED"),
                            awards ? phrase("It counts only in the tournament, for %s",
                                            result->standings[result->winner].name)
                                   : phrase("It ended in its first seconds, so it does not count"),
                            NO_SEAT};
    }
    if (result->ending == ENDED_TOGETHER) {
        int64_t total = 0;
        for (int32_t seat = 0; seat < result->seats; seat++) {
            total += result->standings[seat].score;
        }
        bool finished = scene->has_view && scene->view.phase == PHASE_CLEARED;
        return (headline_t){phrase("%s", finished ? "ALL CLEAR" : "GAME OVER"),
                            phrase("%lld points%s, level %d", (long long)total,
                                   result->seats > 1 ? " as a team" : "", result->level),
                            NO_SEAT};
    }
    if (result->winner == NO_SEAT && result->ending == ENDED_BY_FORFEIT) {
        return (headline_t){phrase("NO WINNER"), phrase("Everyone forfeited"), NO_SEAT};
    }
    if (result->winner == NO_SEAT) {
        return (headline_t){phrase("A DRAW"), phrase("Nothing between them"), NO_SEAT};
    }
    return (headline_t){is_you(scene, result->winner)
                            ? phrase("YOU WIN")
                            : phrase("%s wins", result->standings[result->winner].name),
                        winning_margin(result), result->winner};
}

phrase_t match_text_prize(int32_t points, int32_t lures)
{
    phrase_t of_points = points ? phrase("+%d points", points) : NO_PHRASE;
    phrase_t of_lures = lures ? phrase("+%d lure%s", COUNTED(lures)) : NO_PHRASE;
    return phrase("%s%s%s", of_points.text, points && lures ? ", " : "", of_lures.text);
}

phrase_t match_text_answer(const verdict_t *verdict)
{
    if (verdict->chosen != verdict->right) {
        return phrase("%s", verdict->chosen == NO_CHOICE ? "Out of time." : "Not that one.");
    }
    phrase_t prize = match_text_prize(verdict->points, verdict->lures);
    return prize.text[0] ? phrase("Right! %s.", prize.text) : phrase("Right!");
}

static phrase_t feat_of(moment_t moment)
{
    static const char *const feats[MOMENT_KINDS] = {
        [MOMENT_CLOSE_CALL] = "Slipped away from a ghost",
        [MOMENT_SHORT_CHAIN] = "Ate two ghosts on one pellet",
        [MOMENT_CATCH] = "Caught the hero",
        [MOMENT_RIVAL_EATEN] = "Ate a rival",
        [MOMENT_CHAIN] = "Ate three ghosts on one pellet",
        [MOMENT_LURE_CATCH] = "Made a catch with a lure",
        [MOMENT_FULL_CHAIN] = "Ate all four ghosts on one pellet",
    };
    if (moment.kind == MOMENT_TURN) {
        return phrase("Scored %d", moment.count);
    }
    if (moment.kind == MOMENT_FEAST) {
        return phrase("Ate a chain of %d ghosts", moment.count);
    }
    return moment.count > 2 ? phrase("%s %d times", feats[moment.kind], moment.count)
                            : phrase("%s%s", feats[moment.kind], moment.count == 2 ? " twice" : "");
}

phrase_t match_text_moment(moment_t moment, int32_t mode)
{
    return moment.kind == MOMENT_NONE
               ? NO_PHRASE
               : phrase("%s %s %d", feat_of(moment).text,
                        mode_has_lives(mode) ? "on board" : "in round", moment.round);
}

int32_t match_text_dots_left(const scene_t *scene)
{
    int32_t left = 0;
    for (int32_t word = 0; word < DOT_WORDS; word++) {
        left += __builtin_popcount(scene->view.dots.words[word]);
    }
    return left;
}

int32_t match_text_goal_left(const scene_t *scene)
{
    return max_i32(0, match_text_dots_left(scene) - scene->view.goal.spare_dots);
}

phrase_t match_text_goal(const scene_t *scene)
{
    return scene->view.phase == PHASE_CLEARED ? phrase("Level clear")
           : scene->view.fruit != FRUIT_NONE
               ? phrase("Get the fruit!")
               : phrase("%d dot%s to go", COUNTED(match_text_goal_left(scene)));
}

phrase_t match_text_following(const scene_t *scene, int32_t seat)
{
    int32_t player = match_text_local_player(scene, seat);
    return player == NOT_LOCAL
               ? phrase("Following %s", match_text_name(scene, seat))
               : phrase("%s · %s", match_text_name(scene, seat), steering_keys_name(player));
}

phrase_t match_text_clock(int32_t frames)
{
    int32_t seconds = frames / FRAMES_PER_SECOND;
    return phrase("%d:%02d", seconds / 60, seconds % 60);
}

phrase_t match_text_progress(const scene_t *scene)
{
    const settings_t *settings = &scene->room.settings;
    if (settings->daily) {
        return phrase("Daily");
    }
    if (mode_has_lives(settings->mode)) {
        return settings->rounds ? phrase("%s, board %d of %d", MODE_TITLES[settings->mode],
                                         scene->view.round, settings->rounds)
                                : phrase("%s", MODE_TITLES[settings->mode]);
    }
    return phrase("Round %d of %s%d", scene->view.round,
                  settings->rules == RULES_ORIGINAL ? "up to " : "", settings->rounds);
}

phrase_t match_text_settings(const settings_t *settings)
{
    if (settings->daily) {
        return phrase("Daily challenge · %d s", settings->turn_seconds);
    }
    static const char *const rule_notes[RULE_SETS] = {[RULES_DEFAULT] = "",
                                                      [RULES_ORIGINAL] = ", original rules",
                                                      [RULES_BATTLE] = ", no lures",
                                                      [RULES_DUEL] = ""};
    bool original = settings->rules == RULES_ORIGINAL;
    phrase_t length = !mode_has_lives(settings->mode)
                          ? phrase("%s%d round%s · %d s turns", original ? "up to " : "",
                                   COUNTED(settings->rounds), settings->turn_seconds)
                      : settings->rounds ? phrase("%d level%s", COUNTED(settings->rounds))
                                         : phrase("without end");
    phrase_t level = settings->level > 1 ? phrase(" · level %d", settings->level) : NO_PHRASE;
    if (mode_is_world(settings->mode)) {
        phrase_t side =
            settings->side ? phrase(" · %d × %d", settings->side, settings->side) : NO_PHRASE;
        phrase_t throng =
            settings->throng ? phrase(" · up to %d ghosts", settings->throng) : NO_PHRASE;
        return phrase("%s · %s%s%s%s", MODE_TITLES[settings->mode], length.text, level.text,
                      side.text, throng.text);
    }
    return phrase("%s%s · %s%s%s%s", MODE_TITLES[settings->mode], rule_notes[settings->rules],
                  length.text, level.text,
                  settings->ghosts == GHOSTS_RANDOM   ? " · random ghosts"
                  : settings->ghosts == GHOSTS_HUNTER ? " · hunters"
                                                      : "",
                  settings->no_tunnels ? " · no tunnels" : "");
}

bool match_text_is_rated(const room_info_t *room)
{
    return room->rated || (!room->unrated_reason && MODES[room->settings.mode].rated &&
                           room->state != ROOM_PLAYING && match_text_has_free_seat(room));
}

phrase_t match_text_stakes(const room_info_t *room)
{
    const char *reason = unrated_reason_text(room->unrated_reason);
    return match_text_is_rated(room) ? phrase("rated")
                                     : phrase("unrated%s%s", reason[0] ? ": " : "", reason);
}

bool match_text_is_still_seated(const scene_t *scene, int32_t seat)
{
    const seat_info_t *now = &scene->room.seats[seat];
    return now->state != SEAT_EMPTY && now->state != SEAT_LEFT &&
           strcmp(now->name, scene->result.standings[seat].name) == 0;
}

bool match_text_has_free_seat(const room_info_t *room)
{
    for (int32_t seat = 0; seat < room->seat_count; seat++) {
        if (room->seats[seat].state == SEAT_EMPTY || room->seats[seat].state == SEAT_LEFT) {
            return true;
        }
    }
    return false;
}

const char *match_text_leaving(const scene_t *scene)
{
    if (scene->room.solo.is_first_attempt) {
        return "Your score so far stands for today. The clock runs on meanwhile.";
    }
    if (mode_has_lives(scene->room.settings.mode)) {
        return match_text_other_players(scene) > 0
                   ? "You forfeit your place. Your team plays on meanwhile."
                   : "You forfeit the game, and cannot take it up again.";
    }
    if (scene->room.rated) {
        return "You forfeit this rated match, even if you lead. Play goes on meanwhile.";
    }
    return match_text_other_players(scene) > 0
               ? "You forfeit the match, even if you lead. Play goes on meanwhile."
               : "You forfeit the match, and cannot take it up again.";
}

const char *match_text_state(const scene_t *scene)
{
    if (scene->room.pause != PAUSE_NONE) {
        return "paused";
    }
    if (scene->local_count == 0) {
        return "watching";
    }
    if (!MODES[scene->room.settings.mode].has_rule_sets) {
        return "playing";
    }
    return match_text_is_steering(scene) ? "your turn" : "their turn";
}
