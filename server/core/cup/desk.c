#include "server/core/cup/desk.h"

#include "base/alloc.h"
#include "base/text.h"
#include "match/standard.h"
#include "protocol/names.h"
#include "server/core/allowance.h"
#include "server/core/cup/keeping.h"
#include "server/core/cup/usher.h"
#include "server/core/errands.h"
#include "server/core/gate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    standard_apply(&terms->settings, &host->config.standard);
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
    for (const cup_t *cup = lobby->cups.active; cup; cup = cup->next_active) {
        unfinished += !cup_is_over(cup);
    }
    if (lobby->host->stats.draining) {
        return FAIL(problem, "the server is shutting down");
    }
    if (lobby->cups.count >= CUPS_KEPT_MAX || lobby->cups.last_id >= TOURNAMENT_ID_MAX) {
        return FAIL(problem,
                    "a server keeps at most %d tournaments, and deletes none; more need a new data "
                    "folder",
                    CUPS_KEPT_MAX);
    }
    return unfinished < CUPS_UNFINISHED_MAX ||
           FAIL(problem, "a server holds at most %d tournaments at once; cancel one, or wait",
                CUPS_UNFINISHED_MAX);
}

/* An order for a new tournament. It becomes a cup only once its names are reserved, so nobody can
 * read an invited name in a list and claim it first. */
typedef struct {
    lobby_t *lobby;
    int32_t ticket; /* the `awaited_cup` of the host's connection, which may close meanwhile */
    int32_t start_seconds;
    cup_t cup;
    char names[ENTRANTS_MAX][NAME_SIZE];
} draft_t;

static void draft_destroy(draft_t *draft)
{
    draft->lobby->cups.drafts--;
    free(draft->cup.record.entrants);
    bytes_free(&draft->cup.maze_text);
    free(draft);
}

static bool fill_draft(draft_t *draft, const tournament_order_t *order, problem_t *problem)
{
    host_t *host = draft->lobby->host;
    cup_record_t *record = &draft->cup.record;
    record->terms = order->terms;
    if (!check_capacity(draft->lobby, problem) ||
        !check_size(&record->terms, order->name_count, problem) ||
        !check_room(host, &record->terms, order->maze_text, problem)) {
        return false;
    }
    for (int32_t i = 0; i < order->name_count; i++) {
        if (!name_normalise(order->names[i], draft->names[i], problem) ||
            !cup_add_entrant(&draft->cup, draft->names[i], problem)) {
            return false;
        }
        record->entrants[i].is_owned = host->config.store != NULL;
    }
    bytes_add(&draft->cup.maze_text, order->maze_text.data, order->maze_text.size);
    record->maze_text = bytes_span(&draft->cup.maze_text);
    draft->start_seconds = order->start_seconds;
    return true;
}

/* `invited` is NULL if the store was not asked. */
static void create(draft_t *draft, const store_invited_t *invited, micros_t now)
{
    host_t *host = draft->lobby->host;
    cups_t *cups = &draft->lobby->cups;
    cup_t *cup = cups_add(cups, host, cups->last_id + 1, &draft->cup.record);
    tournament_terms_t *terms = &cup->record.terms;
    if (!terms->title[0]) {
        snprintf(terms->title, TITLE_SIZE, "Tournament %d", cup->id);
    }
    if (!terms->no_show_seconds) {
        terms->no_show_seconds = NO_SHOW_SECONDS_DEFAULT;
    }
    cup->record.seed = terms->settings.has_seed ? terms->settings.seed : host_seed(host) >> 10;
    if (draft->start_seconds) {
        int64_t date = host->config.date ? host->config.date(host->config.context) : 0;
        cup->record.start_date = date + draft->start_seconds;
        cup->starts = now + SECONDS(draft->start_seconds);
    }
    cup->order_ticket = draft->ticket;
    cup->order_answer = alloc_zeroed(1, sizeof *cup->order_answer);
    cup->order_answer->id = cup->id;
    if (invited) {
        cup->order_answer->code_count = cup->record.entrant_count;
        memcpy(cup->order_answer->codes, invited->codes, sizeof invited->codes);
    }
    cup->is_changed = true;
    HOST_LOG(host, "tournament %d is made: %s", cup->id, terms->title);
    keeping_write(cup, now);
}

static void refuse_draft(const draft_t *draft, const problem_t *problem)
{
    LIST_EACH (node, &draft->lobby->host->peers) {
        if (HOST_PEER(node)->awaited_cup == draft->ticket) {
            HOST_PEER(node)->awaited_cup = 0;
            refuse(HOST_PEER(node), 0, problem);
        }
    }
}

static void on_invited(void *asker, const store_reply_t *reply, micros_t now)
{
    draft_t *draft = asker;
    problem_t problem;
    if (reply->status != STORE_DONE) {
        problem_set(&problem, "the players' names cannot be reserved: %s", reply->problem.text);
        refuse_draft(draft, &problem);
    } else if (!check_capacity(draft->lobby, &problem)) { /* another order may have come between */
        refuse_draft(draft, &problem);
    } else {
        create(draft, &reply->as.invited, now);
    }
    draft_destroy(draft);
}

static void take_creation(lobby_t *lobby, peer_t *peer, const tournament_order_t *order,
                          micros_t now)
{
    draft_t *draft = alloc_zeroed(1, sizeof *draft);
    draft->lobby = lobby;
    lobby->cups.drafts++;
    lobby->cups.last_ticket = lobby->cups.last_ticket % INT32_MAX + 1;
    peer->awaited_cup = draft->ticket = -lobby->cups.last_ticket;
    store_request_t request = {.kind = STORE_INVITE,
                               .as.invite = {order->name_count, draft->names}};
    problem_t problem;
    if (!fill_draft(draft, order, &problem)) {
        refuse_draft(draft, &problem);
    } else if (order->name_count == 0 || !lobby->host->config.store) {
        create(draft, NULL, now);
    } else if (errand_ask(lobby->host, &request, on_invited, draft)) {
        return;
    } else {
        problem_set(&problem, "the server is too busy; try again in a moment");
        refuse_draft(draft, &problem);
    }
    draft_destroy(draft);
}

static bool start_or_cancel(cup_t *cup, const tournament_order_t *order, problem_t *problem)
{
    if (order->kind == ORDER_START) {
        return cup->record.has_started || cup_start(cup, problem);
    }
    HOST_LOG(cup->host, "tournament %d is cancelled by the host", cup->id);
    cup_cancel(cup);
    return true;
}

void desk_take_order(lobby_t *lobby, peer_t *peer, const tournament_order_t *order, micros_t now)
{
    problem_t problem;
    bool may_order =
        gate_check_host(peer, order->key, now, &problem) && has_patience(peer, &problem);
    if (may_order && order->kind == ORDER_CREATE) {
        take_creation(lobby, peer, order, now);
        return;
    }
    cup_t *cup = may_order ? find_unfinished(lobby, order->id, &problem) : NULL;
    if (cup && start_or_cancel(cup, order, &problem)) {
        confirm(peer, cup, now);
    } else {
        refuse(peer, order->id, &problem);
    }
}
