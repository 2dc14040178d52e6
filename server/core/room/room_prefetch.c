#include "server/core/room/room_prefetch.h"

#include "base/prefetch.h"
#include "server/core/room/match_runner.h"

#include <stddef.h>

static void prefetch_member(const room_member_t *member, int32_t distance)
{
    if (distance == 3) {
        prefetch(member, 1);
        PREFETCH_MEMBERS(member, room, input_queue.queue[0]);
    } else if (distance == 2) {
        const input_queue_t *inputs = &member->input_queue;
        prefetch(member->peer, sizeof *member->peer);
        prefetch(&inputs->queue[inputs->first], 1);
    } else {
        prefetch(member->peer->output.data, CACHE_LINE);
    }
}

static void prefetch_runner(const match_runner_t *runner, int32_t distance)
{
    if (distance == 3) {
        prefetch(runner, offsetof(match_runner_t, result));
    } else if (distance == 2) {
        prefetch(runner->match, sizeof *runner->match);
    } else {
        prefetch(runner->match->maze, offsetof(maze_t, doors));
    }
}

void room_prefetch_tick(const room_t *room, int32_t distance)
{
    if (distance == ROOM_PREFETCH_DEPTH) {
        prefetch(room, offsetof(room_t, last_result));
        return;
    }
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (room->seats[seat].member) {
            prefetch_member(room->seats[seat].member, distance);
        }
    }
    if (room->runner) {
        prefetch_runner(room->runner, distance);
    }
}

void room_prefetch_input(const room_member_t *member)
{
    const room_t *room = member->room;
    prefetch(member->peer->reader.buffer.data, 1);
    if (room) {
        prefetch(&room->info, offsetof(room_info_t, seats));
        PREFETCH_MEMBERS(room, runner, is_saving);
        prefetch(&room->info.pause, 1);
    }
}
