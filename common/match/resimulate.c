#include "match/resimulate.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "match/turn_state.h"

static int32_t add_points(int32_t score, int32_t points)
{
    return min_i32(score + points, SCORE_MAX);
}

/* Returns whether an input was among the entries. An entry for a past frame is never applied, and
 * so blocks those after it. */
static bool take_due(log_feed_t *feed, int32_t turn, int32_t frame, turn_input_t *input)
{
    const log_entry_t *entry = &feed->reader.entry;
    bool steered = false;
    while (feed->has_entry && entry->turn == turn &&
           (entry->kind == ENTRY_BONUS || entry->frame == frame)) {
        switch (entry->kind) {
        case ENTRY_BONUS:
            feed->bonuses[entry->seat] = add_points(feed->bonuses[entry->seat], entry->points);
            break;
        case ENTRY_STICK:
            input->sticks[entry->seat] = entry->stick;
            break;
        case ENTRY_LURE:
            input->lure = entry->lure;
            break;
        case ENTRY_EARNED_LURE:
            input->earns_lure = true;
            break;
        }
        steered |= entry->kind != ENTRY_BONUS;
        feed->has_entry = log_reader_next(&feed->reader);
    }
    return steered;
}

void log_feed_step(log_feed_t *feed, const sim_map_t *map, turn_t *turn, events_t *events)
{
    turn_input_t input = turn_held_input(turn);
    bool steered = take_due(feed, turn->number, turn->frame + 1, &input);
    turn_step(map, turn, &input, events);
    if (steered) {
        feed->trail = hash_add(feed->trail, (int64_t)turn_hash(map, turn));
    }
}

static void pay_bonuses(log_feed_t *feed, turn_t *turn)
{
    turn_input_t unused;
    take_due(feed, turn->number, -1, &unused);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        turn->scores[seat] = add_points(turn->scores[seat], feed->bonuses[seat]);
        feed->bonuses[seat] = 0;
    }
}

resimulation_t resimulation_begin(const settings_t *settings, const maze_t *chosen, uint64_t seed,
                                  span_t log, int32_t stop_turn, int32_t stop_frame)
{
    resimulation_t run = {
        .match = match_create(settings, chosen, seed),
        .feed.reader.rest = log,
        .stop_turn = stop_turn,
        .stop_frame = stop_frame,
    };
    run.feed.has_entry = log_reader_next(&run.feed.reader);
    return run;
}

static bool is_at_stop(const resimulation_t *run)
{
    return run->match->turn.number == run->stop_turn && run->match->turn.frame == run->stop_frame;
}

bool resimulation_next(resimulation_t *run)
{
    turn_t *turn = &run->match->turn;
    if (!is_at_stop(run) && !turn_is_over(turn)) {
        log_feed_step(&run->feed, &run->match->map, turn, &run->events);
        return true;
    }
    pay_bonuses(&run->feed, turn);
    run->events.count = 0;
    return !is_at_stop(run) && match_next_turn(run->match);
}

bool resimulation_gave(resimulation_t *run, const result_t *result)
{
    for (int32_t seat = 0; seat < result->seats; seat++) {
        run->match->forfeited[seat] = result->standings[seat].forfeited;
    }
    result_t own;
    match_result(run->match, &own);
    bool same = is_at_stop(run) && !run->feed.has_entry && run->feed.reader.rest.size == 0 &&
                own.mode == result->mode && own.ending == result->ending &&
                own.winner == result->winner && own.first == result->first &&
                own.level == result->level && own.seats == result->seats;
    for (int32_t seat = 0; same && seat < own.seats; seat++) {
        same = own.standings[seat].score == result->standings[seat].score &&
               own.standings[seat].deaths == result->standings[seat].deaths;
    }
    return same;
}

void resimulation_free(resimulation_t *run)
{
    match_destroy(run->match);
    run->match = NULL;
}
