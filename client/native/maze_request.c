#include "client/native/maze_request.h"

#include "base/text.h"
#include "match/match.h"
#include "platform/maze_files.h"
#include "protocol/maze_message.h"

#include <string.h>

bool maze_request_own(const maze_t *maze, const settings_t *settings, bytes_t *text,
                      error_text_t *error)
{
    settings_t complete = *settings;
    maze_t *played =
        settings_complete(&complete, error) ? match_maze(&complete, maze, 0, error) : NULL;
    bool playable = played != NULL;
    maze_destroy(played);
    return playable && maze_upload_write(maze, text, error);
}

bool maze_request(const char *name_or_path, const char *legend, settings_t *settings, bytes_t *text,
                  error_text_t *error)
{
    bool could_be_name = !strpbrk(name_or_path, "/.") && strlen(name_or_path) < MAZE_NAME_SIZE;
    if (text_equal_any_case(name_or_path, RANDOM_MAZE) ||
        (could_be_name && !maze_is_local_file(name_or_path))) {
        text_copy(settings->maze, sizeof settings->maze, name_or_path);
        return true;
    }
    maze_t *maze = maze_load_with_legend(name_or_path, legend, NULL, error);
    bool brought = maze && maze_request_own(maze, settings, text, error);
    maze_destroy(maze);
    return brought;
}
