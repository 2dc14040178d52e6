#include "server/core/lobby/briefing.h"

#include "base/alloc.h"
#include "server/core/store_requests.h"

#include <stdlib.h>
#include <string.h>

struct briefing {
    briefing_t **pending; /* NULL once it is cancelled, when the room may be gone too */
    room_t *room;
    briefed_fn *briefed;
    int32_t day;
};

bool briefing_is_due(const room_t *room)
{
    const settings_t *settings = &room->info.settings;
    return settings->seats == 1 && room->is_standard && room->is_stored;
}

static void on_reply(void *asker, const store_reply_t *reply, micros_t now)
{
    briefing_t briefing = *(briefing_t *)asker;
    free(asker);
    if (!briefing.pending) {
        return;
    }
    *briefing.pending = NULL;
    room_t *room = briefing.room;
    if (reply->status == STORE_DONE) {
        room->info.solo = reply->as.briefed.solo;
        room->info.settings.daily = briefing.day;
        room->daily_seed = reply->as.briefed.seed;
    }
    briefing.briefed(room, reply->status == STORE_DONE ? NULL : reply->error.text, now);
}

void briefing_ask(briefing_t **pending, room_t *room, briefed_fn *briefed, micros_t now)
{
    const room_info_t *info = &room->info;
    store_request_t request = {.kind = STORE_BRIEFING};
    store_briefing_t *wanted = &request.as.briefing;
    memcpy(wanted->name, info->seats[0].name, sizeof wanted->name);
    wanted->kind = info->seats[0].kind;
    wanted->settings = info->settings;
    /* The day may have changed while the room waited. A rematch is offered as practice, so it stays
     * with its day, and never spends the first attempt of the next. */
    if (info->settings.daily && !room->seats[0].has_played) {
        wanted->settings.daily = day_of(server_date(room->config));
        wanted->fresh_seed = server_seed(room->config);
    }
    briefing_cancel(pending);
    briefing_t *briefing = alloc_zeroed(1, sizeof *briefing);
    *briefing = (briefing_t){pending, room, briefed, wanted->settings.daily};
    if (store_request_send(room->config, &request, on_reply, briefing)) {
        *pending = briefing;
    } else {
        free(briefing);
        briefed(room, "too many are waiting for the disk", now);
    }
}

void briefing_cancel(briefing_t **pending)
{
    if (*pending) {
        (*pending)->pending = NULL;
        *pending = NULL;
    }
}
