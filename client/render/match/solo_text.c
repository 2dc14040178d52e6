#include "client/render/match/solo_text.h"

#include "base/text.h"

/* Practice is in no table, so it has only itself to beat. */
static int32_t top_score(const room_info_t *room)
{
    bool is_practice = room->settings.daily && !room->solo.is_first_attempt;
    return is_practice || room->solo.top_score == room->solo.own_best ? 0 : room->solo.top_score;
}

static bool beats(int32_t score, int32_t record)
{
    return record > 0 && score > record;
}

int32_t solo_score_to_beat(const scene_t *scene)
{
    int32_t score = scene->view.scores[0];
    int32_t own = beats(score, scene->room.solo.own_best) ? 0 : scene->room.solo.own_best;
    int32_t top = beats(score, top_score(&scene->room)) ? 0 : top_score(&scene->room);
    return own && top ? min_i32(own, top) : own + top;
}

int32_t solo_records_broken(const room_info_t *room, int32_t score)
{
    return beats(score, room->solo.own_best) + beats(score, top_score(room));
}

phrase_t solo_text_record(const room_info_t *room, int32_t score)
{
    if (beats(score, top_score(room))) {
        return phrase("%s", room->settings.daily ? "TOP OF THE DAY" : "SERVER RECORD");
    }
    if (!beats(score, room->solo.own_best)) {
        return NO_PHRASE;
    }
    return phrase("%s", room->settings.daily && !room->solo.is_first_attempt ? "BEST TRY TODAY"
                                                                             : "NEW RECORD");
}

static phrase_t daily_outcome(const scene_t *scene)
{
    const solo_t *solo = &scene->room.solo;
    if (solo->is_first_attempt) {
        return phrase(" · %d day%s in a row", COUNTED(solo->streak));
    }
    return phrase("%s", scene->local_count > 0 ? " in practice" : "");
}

headline_t solo_text_result(const scene_t *scene, headline_t usual)
{
    const room_info_t *room = &scene->room;
    int32_t score = scene->result.standings[0].score;
    int32_t own = room->solo.own_best;
    headline_t line = usual;
    if (scene->result.abandoned) {
        return line;
    }
    if (room->settings.daily) {
        line.title = scene->view.phase == PHASE_TIME_UP ? phrase("TIME UP") : line.title;
        line.detail = phrase("%d points%s", score, daily_outcome(scene).text);
    } else if (solo_records_broken(room, score)) {
        int32_t before = beats(score, top_score(room)) ? top_score(room) : own;
        line.detail = phrase("%s · it was %d", usual.detail.text, before);
    } else if (own) {
        line.detail = phrase("%s · your best is %d", usual.detail.text, own);
    }
    if (solo_records_broken(room, score)) {
        line.title = solo_text_record(room, score);
        line.seat = 0;
    }
    return line;
}
