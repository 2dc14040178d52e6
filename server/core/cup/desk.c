#include "server/core/cup/desk.h"

#include "base/text.h"
#include "protocol/names.h"
#include "server/core/allowance.h"
#include "server/core/cup/keeping.h"
#include "server/core/cup/usher.h"
#include "server/core/gate.h"

#include <stdio.h>

static void refuse(peer_t *peer, int32_t id, const problem_t *problem)
{
    tournament_answer_t answer = {.id = id};
    text_copy(answer.error, sizeof answer.error, problem->text);
    peer_send(peer, MSG_TOURNAMENT_ANSWER, &answer);
}

static void confirm(peer_t *peer, cup_t *cup, micros_t now)
{
    if (keeping_is_done(cup)) {
        peer_send(peer, MSG_TOURNAMENT_ANSWER, &(tournament_answer_t){.id = cup->id});
    } else {
        peer->awaited_cup = cup->id;
        keeping_write(cup, now);
    }
}

static bool has_patience(const peer_t *peer, problem_t *problem)
{
    return !peer->awaited_cup || FAIL(problem, "your last request is still being saved");
}

static cup_t *find_unfinished(lobby_t *lobby, int32_t id, problem_t *problem)
{
    cup_t *cup = cups_find(&lobby->cups, id);
    if (!cup) {
        problem_set(problem, "there is no tournament %d on this server", id);
    } else if (cup_is_over(cup)) {
        problem_set(problem, "tournament %d is %s", id, TOURNAMENT_STATE_NAMES[cup_state(cup)]);
        return NULL;
    }
    return cup;
}

/* A guest's name costs nothing to make up, so one address could fill a tournament with them. */
static bool afford_guest(peer_t *peer, micros_t now, problem_t *problem)
{
    rate_t rate = rate_per_hour(peer->host->config.limits.new_names_per_hour);
    return peer->people[0].kind == PLAYER_CLAIMED || !peer->visitor ||
           allowance_spend(&peer->visitor->names_repaid, rate, 1, now) ||
           FAIL(problem, "your address has reached its limit of %d new names an hour", rate.burst);
}

static bool enter(cup_t *cup, peer_t *peer, micros_t now, problem_t *problem)
{
    int32_t place = cup_find_peer(cup, peer);
    if (place != NOBODY) {
        return !cup->record.entrants[place].withdrawn ||
               FAIL(problem, "you have withdrawn from tournament %d", cup->id);
    }
    if (peer->people_count != 1) {
        return FAIL(problem, "it takes a connection with one player's name to enter a tournament");
    }
    if (cup->record.has_started) {
        return FAIL(problem, "tournament %d has started without you", cup->id);
    }
    if (!cup->record.terms.is_open) {
        return FAIL(problem, "tournament %d is only for those whom the host has invited", cup->id);
    }
    if (!afford_guest(peer, now, problem) || !cup_add_entrant(cup, peer->people[0].name, problem)) {
        return false;
    }
    cup->record.entrants[cup->record.entrant_count - 1].is_owned =
        peer->people[0].kind == PLAYER_CLAIMED;
    return true;
}

static bool withdraw(cup_t *cup, peer_t *peer, micros_t now, problem_t *problem)
{
    int32_t place = cup_find_peer(cup, peer);
    if (place == NOBODY) {
        return FAIL(problem, "you are not in tournament %d", cup->id);
    }
    LIST_EACH (node, &cup->host->peers) {
        peer_t *seated = HOST_PEER(node);
        if (seated->room && seated->room->info.tournament == cup->id &&
            cup_find_peer(cup, seated) == place) {
            usher_lead_to_lobby(seated, now);
        }
    }
    cup_withdraw(cup, place);
    return true;
}

void desk_take_entry(lobby_t *lobby, peer_t *peer, const tournament_entry_t *entry, micros_t now)
{
    problem_t problem;
    cup_t *cup = has_patience(peer, &problem) ? find_unfinished(lobby, entry->id, &problem) : NULL;
    if (cup && (entry->enters ? enter : withdraw)(cup, peer, now, &problem)) {
        confirm(peer, cup, now);
    } else {
        refuse(peer, entry->id, &problem);
    }
}

static bool check_room(host_t *host, tournament_terms_t *terms, span_t maze_text,
                       problem_t *problem)
{
    if (terms->settings.is_private) {
        return FAIL(problem, "anyone may watch a tournament, so its matches cannot be private");
    }
    terms->settings.bot_level = 0; /* completed settings have one, though no bot sits down */
    if (!tournament_settings_check(&terms->settings, problem)) {
        return false;
    }
    room_t *trial = room_create(host, "");
    bool playable = room_set_up(trial, &terms->settings, maze_text, problem);
    if (playable) {
        terms->settings = trial->info.settings;
    }
    room_destroy(trial);
    return playable;
}

static bool check_size(tournament_terms_t *terms, int32_t names, problem_t *problem)
{
    int32_t limit = terms->format == FORMAT_ROUND_ROBIN ? CUP_ROUND_ROBIN_MAX : ENTRANTS_MAX;
    terms->most = !terms->is_open ? names : terms->most ? terms->most : limit;
    if (max_i32(terms->most, names) > limit) {
        return FAIL(problem, "a round robin on a server takes at most %d players", limit);
    }
    if (names > terms->most) {
        return FAIL(problem, "%d players are named, but the most is %d", names, terms->most);
    }
    if (terms->swiss_rounds > CUP_SWISS_ROUNDS_MAX) {
        return FAIL(problem, "a Swiss tournament on a server has at most %d rounds",
                    CUP_SWISS_ROUNDS_MAX);
    }
    tournament_plan_t fullest = {terms->format, terms->swiss_rounds, .entrants = terms->most};
    return tournament_plan_check(&fullest, problem);
}

static bool check_capacity(const lobby_t *lobby, problem_t *problem)
{
    int32_t unfinished = 0;
    for (int32_t i = 0; i < lobby->cups.count; i++) {
        unfinished += !cup_is_over(lobby->cups.items[i]);
    }
    if (lobby->host->stats.draining) {
        return FAIL(problem, "the server is shutting down");
    }
    return (unfinished < CUPS_UNFINISHED_MAX && lobby->cups.last_id < TOURNAMENT_ID_MAX) ||
           FAIL(problem, "a server holds at most %d tournaments at once; cancel one, or wait",
                CUPS_UNFINISHED_MAX);
}

/* On a draft, so that a refused order displaces no other cup. */
static bool enter_names(cup_t *draft, const tournament_order_t *order, problem_t *problem)
{
    for (int32_t i = 0; i < order->name_count; i++) {
        char name[NAME_SIZE];
        if (!name_normalise(order->names[i], name, problem) ||
            !cup_add_entrant(draft, name, problem)) {
            return false;
        }
    }
    return true;
}

static cup_t *create(lobby_t *lobby, const tournament_order_t *order, micros_t now,
                     problem_t *problem)
{
    host_t *host = lobby->host;
    int32_t id = lobby->cups.last_id + 1;
    cup_t draft = {.record = {.terms = order->terms, .maze_text = order->maze_text}};
    tournament_terms_t *terms = &draft.record.terms;
    if (!check_capacity(lobby, problem) || !check_size(terms, order->name_count, problem) ||
        !check_room(host, terms, order->maze_text, problem) ||
        !enter_names(&draft, order, problem)) {
        return NULL;
    }
    if (!terms->title[0]) {
        snprintf(terms->title, TITLE_SIZE, "Tournament %d", id);
    }
    if (!terms->no_show_seconds) {
        terms->no_show_seconds = NO_SHOW_SECONDS_DEFAULT;
    }
    draft.record.seed = terms->settings.has_seed ? terms->settings.seed : host_seed(host) >> 10;
    if (order->start_seconds) {
        int64_t date = host->config.date ? host->config.date(host->config.context) : 0;
        draft.record.start_date = date + order->start_seconds;
    }
    cup_t *cup = cups_add(&lobby->cups, host, id, &draft.record);
    if (!cup) {
        problem_set(problem, "the server is too busy; try again in a moment");
        return NULL;
    }
    cup->starts = order->start_seconds ? now + SECONDS(order->start_seconds) : NEVER;
    cup->is_changed = true;
    HOST_LOG(host, "tournament %d is made: %s", id, terms->title);
    return cup;
}

static cup_t *carry_out(lobby_t *lobby, const tournament_order_t *order, micros_t now,
                        problem_t *problem)
{
    if (order->kind == ORDER_CREATE) {
        return create(lobby, order, now, problem);
    }
    cup_t *cup = find_unfinished(lobby, order->id, problem);
    if (cup && order->kind == ORDER_CANCEL) {
        HOST_LOG(cup->host, "tournament %d is cancelled by the host", cup->id);
        cup_cancel(cup);
    } else if (cup && !cup->tournament && !cup_start(cup, problem)) {
        return NULL;
    }
    return cup;
}

void desk_take_order(lobby_t *lobby, peer_t *peer, const tournament_order_t *order, micros_t now)
{
    problem_t problem;
    cup_t *cup = gate_check_host(peer, order->key, now, &problem) && has_patience(peer, &problem)
                     ? carry_out(lobby, order, now, &problem)
                     : NULL;
    if (cup) {
        confirm(peer, cup, now);
    } else {
        refuse(peer, order->id, &problem);
    }
}
