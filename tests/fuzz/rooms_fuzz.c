/* Whatever stored room a server takes up can be played on, stored again and taken up again.
 * The input is a script (script.h). Each step is a frame of the room's record, the text of its
 * maze, or its log. The seeds' players have the rig's first seat keys, so they come back and play.
 */
#include "tests/fuzz/fuzz_target.h"

#include "tests/fuzz/script.h"
#include "tests/netsim/rig.h"

#include <string.h>

#define MATCH "0123456789abcdef"

enum { DEED_FRAME, DEED_MAZE, DEED_LOG, DEED_UNFRAMED, DEEDS };
enum { PLAY_MS = 4500 };

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed)
{
    return script_mutate(data, size, size_max, seed);
}

static void fill_room(fake_room_t *room, span_t script)
{
    bytes_t *parts[DEEDS] = {&room->record, &room->maze_text, &room->log, &room->record};
    *room = (fake_room_t){.match = MATCH};
    for (step_t step; script_next(&script, &step);) {
        if (step.deed % DEEDS == DEED_FRAME) {
            script_add_frame(&room->record, step.bytes);
        } else {
            bytes_add(parts[step.deed % DEEDS], step.bytes.data, step.bytes.size);
        }
    }
}

static void play_on(rig_t *rig)
{
    for (int32_t i = 0; i < 3; i++) {
        session_options_t options = {.players = i < 2, .match = MATCH};
        rig_add(rig, options, (weather_t){0})->screen_hz = 2;
    }
    rig_run_ms(rig, PLAY_MS);
    rig_stop_server(rig, STOP_ORDERLY);
    rig->log.size = 0;
    rig_start_server(rig);
    REQUIRE(!strstr(bytes_text(&rig->log), "its record") &&
            !strstr(bytes_text(&rig->log), "the field"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rig_t *rig = rig_create_keeping_rooms(1, NULL);
    rig->many_rooms = true;
    rig->room_file.count = 1;
    fill_room(&rig->room_file.rooms[0], (span_t){data, size});
    rig_start_server(rig);
    if (server_stats(rig->server).rooms > 0) {
        play_on(rig);
    }
    rig_destroy(rig);
    return 0;
}
