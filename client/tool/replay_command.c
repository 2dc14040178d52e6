#include "client/tool/commands.h"

#include "protocol/json/documents.h"
#include "protocol/replay/replay.h"

#include <stdio.h>
#include <stdlib.h>

int command_replay_verify(args_t *args)
{
    bytes_t file = {0};
    if (!command_read_operand(args, "a replay file", REPLAY_SIZE_MAX, &file)) {
        return EXIT_FAILURE;
    }
    error_text_t error;
    replay_t *replay = replay_open(bytes_span(&file), &error);
    bytes_free(&file);
    bool verified = replay && replay_verify(replay, &error);
    if (verified) {
        print_json_line(stdout, result_to_json(&replay->result));
    }
    replay_close(replay);
    return verified ? EXIT_SUCCESS : command_fail(&error);
}
