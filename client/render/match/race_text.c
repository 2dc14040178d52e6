#include "client/render/match/race_text.h"

#include "base/text.h"
#include "match/duel.h"

/* Every score is a multiple of a dot's. */
enum { LEAST_POINTS = 10 };

bool race_is_on(const scene_t *scene)
{
    return scene->room.seat_count > 1 && !MODES[scene->room.settings.mode].cooperative;
}

static int32_t turns_per_round(const scene_t *scene)
{
    return MODES[scene->room.settings.mode].hero_rotates ? scene->room.seat_count : 1;
}

static bool opens_round(const scene_t *scene)
{
    return race_is_on(scene) && (scene->view.turn - 1) % turns_per_round(scene) == 0;
}

bool race_is_opening(const scene_t *scene)
{
    return race_is_on(scene) && scene->view.turn == 1;
}

bool race_is_in_last_round(const scene_t *scene)
{
    return race_is_on(scene) && scene->view.round > 1 &&
           scene->view.round == scene->room.settings.rounds;
}

bool race_opens_last_round(const scene_t *scene)
{
    return opens_round(scene) && race_is_in_last_round(scene);
}

static bool is_duel(const scene_t *scene)
{
    return view_lure_seat(&scene->view) != NO_SEAT;
}

double race_pressure(const scene_t *scene)
{
    int32_t rounds = scene->room.settings.rounds;
    return is_duel(scene) && rounds > 1
               ? (double)clamp_i32(scene->view.round - 1, 0, rounds - 1) / (rounds - 1)
               : 0;
}

int32_t race_points_needed(const scene_t *scene)
{
    const view_t *view = &scene->view;
    const settings_t *settings = &scene->room.settings;
    int32_t mover = view->actors[0].seat;
    if (!MODES[settings->mode].has_rule_sets || view->turn != 2 * settings->rounds ||
        (mover != 0 && mover != 1) || phase_ends_turn(view->phase)) {
        return 0;
    }
    bool wins_a_tie =
        settings->rules != RULES_ORIGINAL && view->deaths[mover] < view->deaths[!mover];
    return max_i32(0, view->scores[!mover] - view->scores[mover] + (wins_a_tie ? 0 : LEAST_POINTS));
}

/* Over the best of the others. It is negative for a seat that is behind. */
static int32_t lead_of(const scene_t *scene, int32_t seat)
{
    int32_t best = 0;
    for (int32_t other = 0; other < scene->room.seat_count; other++) {
        best = other == seat ? best : max_i32(best, scene->view.scores[other]);
    }
    return scene->view.scores[seat] - best;
}

phrase_t race_text_standing(const scene_t *scene, int32_t seat)
{
    if (seat == scene->view.actors[0].seat && race_points_needed(scene) > 0) {
        return phrase("needs %d", race_points_needed(scene));
    }
    return race_is_on(scene) && lead_of(scene, seat) > 0 ? phrase("%d ahead", lead_of(scene, seat))
                                                         : NO_PHRASE;
}

static bool is_you(const scene_t *scene, int32_t seat)
{
    return scene->local_count == 1 && scene->local_seats[0] == seat;
}

static phrase_t lead_in_words(const scene_t *scene)
{
    for (int32_t seat = 0; seat < scene->room.seat_count; seat++) {
        int32_t lead = lead_of(scene, seat);
        if (lead > 0) {
            return is_you(scene, seat)
                       ? phrase("You lead by %d", lead)
                       : phrase("%s leads by %d", match_text_name(scene, seat), lead);
        }
    }
    return phrase("Level at the top");
}

static phrase_t joined(phrase_t first, phrase_t second)
{
    return phrase("%s%s%s", first.text, first.text[0] && second.text[0] ? " · " : "", second.text);
}

static phrase_t rise_in_pressure(const scene_t *scene)
{
    const settings_t *settings = &scene->room.settings;
    int32_t round = scene->view.round;
    if (!is_duel(scene)) {
        return NO_PHRASE;
    }
    bool faster = duel_level(settings, round) > duel_level(settings, round - 1);
    bool more = duel_lures(settings, round) > duel_lures(settings, round - 1);
    return joined(faster ? phrase("Everything speeds up") : NO_PHRASE,
                  more ? phrase("%d lure%s each", COUNTED(duel_lures(settings, round)))
                       : NO_PHRASE);
}

headline_t race_text_round(const scene_t *scene)
{
    if (!opens_round(scene) || scene->view.round < 2) {
        return (headline_t){.seat = NO_SEAT};
    }
    phrase_t rise = rise_in_pressure(scene);
    if (race_opens_last_round(scene)) {
        return (headline_t){phrase("FINAL ROUND"), joined(rise, lead_in_words(scene)), NO_SEAT};
    }
    return (headline_t){rise.text[0] ? phrase("ROUND %d", scene->view.round) : NO_PHRASE, rise,
                        NO_SEAT};
}

/* The only hero. Where all move at once it is the player here, or else whoever scored most. */
static int32_t seat_to_total(const scene_t *scene, const int32_t *opening)
{
    if (MODES[scene->room.settings.mode].hero_rotates) {
        return scene->view.actors[0].seat;
    }
    if (scene->local_count == 1) {
        return scene->local_seats[0];
    }
    const int32_t *scores = scene->view.scores;
    int32_t best = 0;
    for (int32_t seat = 1; seat < scene->room.seat_count; seat++) {
        best = scores[seat] - opening[seat] > scores[best] - opening[best] ? seat : best;
    }
    return best;
}

headline_t race_text_turn_end(const scene_t *scene, const int32_t *opening)
{
    headline_t line = match_text_turn_end(scene);
    if (!race_is_on(scene)) {
        return line;
    }
    int32_t seat = opening ? seat_to_total(scene, opening) : NO_SEAT;
    if (seat != NO_SEAT) {
        line.seat = seat;
        line.title = phrase("%s +%d", is_you(scene, seat) ? "YOU" : match_text_name(scene, seat),
                            scene->view.scores[seat] - opening[seat]);
        line.detail = scene->view.phase == PHASE_CLEARED ? phrase("Board cleared") : line.detail;
    }
    line.detail = joined(lead_in_words(scene), line.detail);
    return line;
}
