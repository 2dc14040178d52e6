#include "server/core/tournament/commands.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/names.h"
#include "server/core/net/admission.h"
#include "server/core/net/rate_limit.h"
#include "server/core/tournament/correction.h"
#include "server/core/tournament/drop_in_pool.h"
#include "server/core/tournament/scheduler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void refuse(peer_t *peer, int32_t id, const error_text_t *error)
{
    tournament_answer_t answer = {.id = id};
    text_copy(answer.error, sizeof answer.error, error->text);
    peer_send(peer, MSG_TOURNAMENT_ANSWER, &answer);
}

static void confirm(room_member_t *member, hosted_tournament_t *hosted)
{
    if (hosted_is_saved(hosted)) {
        peer_send(member->peer, MSG_TOURNAMENT_ANSWER, &(tournament_answer_t){.id = hosted->id});
    } else {
        ATTENDEE(member)->awaited = hosted->id;
        hosted_save(hosted, hosted->net->now);
    }
}

static bool has_none_pending(const room_member_t *member, error_text_t *error)
{
    return !ATTENDEE(member)->awaited || FAIL(error, "your last request is still being saved");
}

static hosted_tournament_t *find(hosted_tournaments_t *tournaments, int32_t id, error_text_t *error)
{
    hosted_tournament_t *hosted = hosted_list_find(tournaments, id);
    if (!hosted) {
        error_set(error, "there is no tournament %d on this server", id);
    }
    return hosted;
}

static hosted_tournament_t *find_unfinished(hosted_tournaments_t *tournaments, int32_t id,
                                            error_text_t *error)
{
    hosted_tournament_t *hosted = find(tournaments, id, error);
    if (hosted && hosted_is_over(hosted)) {
        error_set(error, "tournament %d is %s", id, TOURNAMENT_STATE_NAMES[hosted_state(hosted)]);
        return NULL;
    }
    return hosted;
}

/* A guest's name costs nothing to make up, so one address could fill a tournament with them. */
static bool afford_guest(room_member_t *member, error_text_t *error)
{
    rate_t rate = rate_per_hour(member->peer->net->config->limits.new_names_per_hour);
    return member->people[0].kind == PLAYER_CLAIMED || !member->peer->ip_usage ||
           rate_limit_spend(&member->peer->ip_usage->names_refilled_at, rate, 1,
                            member->peer->net->now) ||
           FAIL(error, "your address has reached its limit of %d new names an hour", rate.burst);
}

static bool enter(hosted_tournament_t *hosted, room_member_t *member, error_text_t *error)
{
    int32_t place = hosted_find_member(hosted, member);
    if (place != NOBODY) {
        drop_in_pool_set_paused(hosted, place, false);
        return !hosted->record.entrants[place].withdrawn ||
               FAIL(error, "you have withdrawn from tournament %d", hosted->id);
    }
    if (member->people_count != 1) {
        return FAIL(error, "it takes a connection with one player's name to enter a tournament");
    }
    if (hosted->record.is_closed) {
        return FAIL(error, "the time of tournament %d is up", hosted->id);
    }
    if (hosted->record.has_started && !hosted_is_drop_in(hosted)) {
        return FAIL(error, "tournament %d has started without you", hosted->id);
    }
    if (!hosted->record.terms.is_open) {
        return FAIL(error, "tournament %d is only for those whom the host has invited", hosted->id);
    }
    if (!afford_guest(member, error) ||
        !hosted_add_entrant(hosted, member->people[0].name, error)) {
        return false;
    }
    hosted->record.entrants[hosted->record.entrant_count - 1].is_owned =
        member->people[0].kind == PLAYER_CLAIMED;
    return true;
}

/* That forfeits a running match. */
static void withdraw(hosted_tournament_t *hosted, int32_t place)
{
    LIST_EACH (node, &hosted->net->peers) {
        room_member_t *seated = NET_MEMBER(node);
        if (seated->room && seated->room->info.tournament == hosted->id &&
            hosted_find_member(hosted, seated) == place) {
            scheduler_lead_to_lobby(seated, hosted->net->now);
        }
    }
    hosted_withdraw(hosted, place);
}

static bool step_out(hosted_tournament_t *hosted, room_member_t *member, error_text_t *error)
{
    int32_t place = hosted_find_member(hosted, member);
    if (place == NOBODY) {
        return FAIL(error, "you are not in tournament %d", hosted->id);
    }
    if (hosted_is_drop_in(hosted) && hosted->record.has_started) {
        drop_in_pool_set_paused(hosted, place, true);
    } else {
        withdraw(hosted, place);
    }
    return true;
}

void tournament_commands_take_entry(hosted_tournaments_t *tournaments, room_member_t *member,
                                    const tournament_entry_t *entry)
{
    error_text_t error;
    hosted_tournament_t *hosted =
        has_none_pending(member, &error) ? find_unfinished(tournaments, entry->id, &error) : NULL;
    if (hosted && (entry->enters ? enter : step_out)(hosted, member, &error)) {
        confirm(member, hosted);
    } else {
        refuse(member->peer, entry->id, &error);
    }
}

static bool check_room(const room_table_t *table, tournament_terms_t *terms, span_t maze_text,
                       error_text_t *error)
{
    if (terms->settings.is_private) {
        return FAIL(error, "anyone may watch a tournament, so its matches cannot be private");
    }
    terms->settings.bot_level = 0; /* completed settings have one, though no bot sits down */
    standard_apply(&terms->settings, &table->config->standard);
    if (!tournament_settings_check(&terms->settings, error)) {
        return false;
    }
    room_t trial = {0};
    room_init(&trial, table->config, table->catalog, "");
    bool playable = room_set_up(&trial, &terms->settings, maze_text, error);
    terms->settings = trial.info.settings;
    room_free(&trial);
    return playable;
}

static bool check_clock(tournament_terms_t *terms, error_text_t *error)
{
    if (terms->format != FORMAT_DROP_IN) {
        return !terms->seconds || FAIL(error, "only a drop-in tournament runs for a set time");
    }
    terms->is_open = true;
    terms->by_lot = false; /* a lot would come out differently with each latecomer */
    return terms->seconds || FAIL(error, "a drop-in tournament needs a time to run for");
}

static bool check_size(tournament_terms_t *terms, int32_t names, error_text_t *error)
{
    int32_t limit = terms->format == FORMAT_ROUND_ROBIN ? HOSTED_ROUND_ROBIN_MAX : ENTRANTS_MAX;
    if (!terms->is_open || !terms->most) {
        terms->most = terms->is_open ? limit : names;
    }
    if (max_i32(terms->most, names) > limit) {
        return FAIL(error, "a round robin on a server takes at most %d players", limit);
    }
    if (names > terms->most) {
        return FAIL(error, "%d players are named, but the most is %d", names, terms->most);
    }
    if (terms->swiss_rounds > HOSTED_SWISS_ROUNDS_MAX) {
        return FAIL(error, "a Swiss tournament on a server has at most %d rounds",
                    HOSTED_SWISS_ROUNDS_MAX);
    }
    tournament_plan_t fullest = {terms->format, terms->swiss_rounds, .entrants = terms->most};
    return tournament_plan_check(&fullest, error);
}

static bool check_capacity(const hosted_tournaments_t *tournaments, error_text_t *error)
{
    int32_t unfinished = 0;
    LIST_EACH (node, &tournaments->active) {
        unfinished += !hosted_is_over(ACTIVE_HOSTED(node));
    }
    if (tournaments->table->stats->draining) {
        return FAIL(error, "the server is shutting down");
    }
    if (tournaments->count >= HOSTED_LIST_KEPT_MAX || tournaments->last_id >= TOURNAMENT_ID_MAX) {
        return FAIL(error,
                    "a server keeps at most %d tournaments, and deletes none; more need a new data "
                    "folder",
                    HOSTED_LIST_KEPT_MAX);
    }
    return unfinished < HOSTED_LIST_UNFINISHED_MAX ||
           FAIL(error, "a server holds at most %d tournaments at once; cancel one, or wait",
                HOSTED_LIST_UNFINISHED_MAX);
}

/* An order for a new tournament. It becomes a tournament only once its names are reserved, so
 * nobody can read an invited name in a list and claim it first. */
typedef struct {
    hosted_tournaments_t *tournaments;
    int32_t ticket; /* the `awaited` of the host's connection, which may close meanwhile */
    int32_t start_seconds;
    hosted_tournament_t hosted;
    char names[ENTRANTS_MAX][NAME_SIZE];
} tournament_draft_t;

static bool fill_draft(tournament_draft_t *draft, const tournament_order_t *order,
                       error_text_t *error)
{
    const room_table_t *table = draft->tournaments->table;
    hosted_record_t *record = &draft->hosted.record;
    record->terms = order->terms;
    if (!check_capacity(draft->tournaments, error) || !check_clock(&record->terms, error) ||
        !check_size(&record->terms, order->name_count, error) ||
        !check_room(table, &record->terms, order->maze_text, error)) {
        return false;
    }
    for (int32_t i = 0; i < order->name_count; i++) {
        if (!name_normalise(order->names[i], draft->names[i], error) ||
            !hosted_add_entrant(&draft->hosted, draft->names[i], error)) {
            return false;
        }
        record->entrants[i].is_owned = table->config->store != NULL;
    }
    bytes_add(&draft->hosted.maze_text, order->maze_text.data, order->maze_text.size);
    record->maze_text = bytes_span(&draft->hosted.maze_text);
    draft->start_seconds = order->start_seconds;
    return true;
}

/* Frees it. Unless `error` is NULL, the host is told that the order has failed. */
static void end_draft(tournament_draft_t *draft, const error_text_t *error)
{
    LIST_EACH (node, &draft->tournaments->table->net->peers) {
        attendee_t *attendee = ATTENDEE(NET_MEMBER(node));
        if (error && attendee->awaited == draft->ticket) {
            attendee->awaited = 0;
            refuse(NET_PEER(node), 0, error);
        }
    }
    draft->tournaments->drafts--;
    free(draft->hosted.record.entrants);
    bytes_free(&draft->hosted.maze_text);
    free(draft);
}

/* `invited` is NULL if the store was not asked. */
static void create(tournament_draft_t *draft, const store_invited_t *invited)
{
    hosted_tournaments_t *tournaments = draft->tournaments;
    hosted_tournament_t *hosted =
        hosted_list_add(tournaments, tournaments->last_id + 1, &draft->hosted.record);
    tournament_terms_t *terms = &hosted->record.terms;
    if (!terms->title[0]) {
        snprintf(terms->title, TITLE_SIZE, "Tournament %d", hosted->id);
    }
    if (!terms->no_show_seconds) {
        terms->no_show_seconds =
            hosted_is_drop_in(hosted) ? DROP_IN_READY_SECONDS : NO_SHOW_SECONDS_DEFAULT;
    }
    hosted->record.seed =
        terms->settings.has_seed ? terms->settings.seed : server_seed(hosted->config) >> 10;
    if (draft->start_seconds) {
        hosted->record.start_date = server_date(hosted->config) + draft->start_seconds;
        hosted->starts = hosted->net->now + SECONDS(draft->start_seconds);
    }
    hosted->order_ticket = draft->ticket;
    hosted->order_answer = alloc_zeroed(1, sizeof *hosted->order_answer);
    hosted->order_answer->id = hosted->id;
    if (invited) {
        hosted->order_answer->code_count = hosted->record.entrant_count;
        memcpy(hosted->order_answer->codes, invited->codes, sizeof invited->codes);
    }
    hosted->is_changed = true;
    SERVER_LOG(hosted->config, "tournament %d is made: %s", hosted->id, terms->title);
    error_text_t unused; /* a drop-in can start with any number of entrants */
    if (hosted_is_drop_in(hosted) && terms->starts_when_full) {
        hosted_start(hosted, hosted->net->now, &unused);
    }
    hosted_save(hosted, hosted->net->now);
    end_draft(draft, NULL);
}

static void on_invited(void *asker, const store_reply_t *reply, micros_t now)
{
    (void)now;
    tournament_draft_t *draft = asker;
    error_text_t error;
    /* The capacity is checked again, since another order may have come in between. */
    if ((reply->status == STORE_DONE ||
         FAIL(&error, "the players' names cannot be reserved: %s", reply->error.text)) &&
        check_capacity(draft->tournaments, &error)) {
        create(draft, &reply->as.invited);
    } else {
        end_draft(draft, &error);
    }
}

static void take_creation(hosted_tournaments_t *tournaments, room_member_t *member,
                          const tournament_order_t *order)
{
    tournament_draft_t *draft = alloc_zeroed(1, sizeof *draft);
    draft->tournaments = tournaments;
    tournaments->drafts++;
    tournaments->last_ticket = tournaments->last_ticket % INT32_MAX + 1;
    ATTENDEE(member)->awaited = draft->ticket = -tournaments->last_ticket;
    store_request_t request = {.kind = STORE_INVITE,
                               .as.invite = {order->name_count, draft->names}};
    error_text_t error;
    if (!fill_draft(draft, order, &error)) {
        end_draft(draft, &error);
    } else if (order->name_count == 0 || !tournaments->table->config->store) {
        create(draft, NULL);
    } else if (!store_request_send(tournaments->table->config, &request, on_invited, draft)) {
        error_set(&error, "the server is too busy; try again in a moment");
        end_draft(draft, &error);
    }
}

static bool withdraw_by_name(hosted_tournament_t *hosted, const char *name, error_text_t *error)
{
    int32_t place = hosted_find_name(hosted, name);
    if (place == NOBODY) {
        return FAIL(error, "tournament %d has no player called \"%s\"", hosted->id, name);
    }
    LIST_EACH (node, &hosted->net->peers) {
        if (hosted_find_member(hosted, NET_MEMBER(node)) == place) {
            peer_notify(NET_PEER(node), "the host has withdrawn you from the tournament");
        }
    }
    SERVER_LOG(hosted->config, "tournament %d: the host has withdrawn %s", hosted->id, name);
    withdraw(hosted, place);
    return true;
}

static bool finish(hosted_tournament_t *hosted, error_text_t *error)
{
    if (!hosted_is_drop_in(hosted) || !hosted->record.has_started) {
        return FAIL(error, "only a drop-in that has started can finish early; you can cancel this");
    }
    drop_in_pool_close(hosted);
    return true;
}

static bool carry_out(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted,
                      const tournament_order_t *order, error_text_t *error)
{
    switch (order->kind) {
    case ORDER_START:
        return hosted->record.has_started || hosted_start(hosted, hosted->net->now, error);
    case ORDER_WITHDRAW:
        return withdraw_by_name(hosted, order->player, error);
    case ORDER_CORRECT:
        return correction_make(tournaments, hosted, order->fixture, order->player, error);
    case ORDER_FINISH:
        return finish(hosted, error);
    default:
        SERVER_LOG(hosted->config, "tournament %d is cancelled by the host", hosted->id);
        hosted_cancel(hosted);
        return true;
    }
}

void tournament_commands_take_order(hosted_tournaments_t *tournaments, room_member_t *member,
                                    const tournament_order_t *order)
{
    error_text_t error;
    bool may_order =
        admission_check_host(member->peer, order->key, &error) && has_none_pending(member, &error);
    if (may_order && order->kind == ORDER_CREATE) {
        take_creation(tournaments, member, order);
        return;
    }
    hosted_tournament_t *hosted = NULL;
    if (may_order) {
        hosted =
            (order->kind == ORDER_CORRECT ? find : find_unfinished)(tournaments, order->id, &error);
    }
    if (hosted && carry_out(tournaments, hosted, order, &error)) {
        confirm(member, hosted);
    } else {
        refuse(member->peer, order->id, &error);
    }
}
