#include "client/app/maze_list.h"

#include "base/hash.h"
#include "base/text.h"
#include "client/native/maze_request.h"
#include "data/mazes.h"
#include "map/maze_generate.h"
#include "match/match.h"
#include "platform/files.h"
#include "platform/maze_files.h"
#include "platform/system.h"
#include "protocol/maze_message.h"

static void keep_complaint(void *context, const char *text, bool is_left_out)
{
    (void)is_left_out;
    error_set(context, "%s", text);
}

void maze_list_fill(maze_list_t *maze_list, const char *folder)
{
    *maze_list = (maze_list_t){0};
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        maze_list->items[maze_list->count++] = (listed_maze_t){
            shipped_maze(shipped_maze_name(i)), ORIGIN_SHIPPED, {[TERRAIN_BOARD] = true}};
    }
    maze_t *mazes[MAZE_LIST_FOLDER_MAX];
    int32_t found = folder ? maze_folder_load(folder, mazes, MAZE_LIST_FOLDER_MAX, keep_complaint,
                                              &maze_list->complaint)
                           : 0;
    for (int32_t i = 0; i < found; i++) {
        bool large = maze_is_larger_than_a_board(mazes[i]);
        maze_list->items[maze_list->count++] =
            (listed_maze_t){mazes[i], ORIGIN_FOLDER, {!large, !large, true}};
    }
    maze_t *example = maze_generate((uint64_t)system_seed(), MAZE_GENERATE_WIDTH,
                                    MAZE_GENERATE_HEIGHT, &maze_list->complaint);
    maze_list->items[maze_list->count++] =
        (listed_maze_t){example, ORIGIN_RANDOM, {true, true, true}};
    for (int32_t i = 0; i < shipped_arena_count(); i++) {
        maze_list->items[maze_list->count++] = (listed_maze_t){
            shipped_arena(shipped_arena_name(i)), ORIGIN_SHIPPED, {[TERRAIN_OPEN] = true}};
    }
}

static void drop_preview(maze_list_t *maze_list)
{
    maze_destroy(maze_list->preview.maze);
    maze_list->preview.maze = NULL;
    maze_list->preview.key = 0;
}

void maze_list_free(maze_list_t *maze_list)
{
    drop_preview(maze_list);
    while (maze_list->count > 0) {
        maze_destroy(maze_list->items[--maze_list->count].maze);
    }
}

int32_t maze_list_find(const maze_list_t *maze_list, const char *name)
{
    for (int32_t i = 0; i < maze_list->count; i++) {
        if (text_equal_any_case(maze_list->items[i].maze->name, name)) {
            return i;
        }
    }
    return -1;
}

bool maze_list_suits(const maze_list_t *maze_list, int32_t place, int32_t mode)
{
    return place >= 0 && maze_list->items[place].suits[mode_terrain(mode)];
}

int32_t maze_list_default(const maze_list_t *maze_list, const settings_t *settings)
{
    return max_i32(0, maze_list_find(maze_list, settings_default_maze(settings)));
}

int32_t maze_list_step(const maze_list_t *maze_list, int32_t place, int32_t mode, int32_t step)
{
    do {
        place = (place + step + maze_list->count) % maze_list->count;
    } while (!maze_list_suits(maze_list, place, mode)); /* the random one suits all */
    return place;
}

const maze_t *maze_list_preview(maze_list_t *maze_list, int32_t place, const settings_t *settings)
{
    const listed_maze_t *item = &maze_list->items[place];
    uint64_t key = hash_of(hash_of(place, mode_terrain(settings->mode), settings->no_tunnels),
                           settings->side, settings->level);
    if (key != maze_list->preview.key) {
        bool generates = item->origin == ORIGIN_RANDOM && mode_is_world(settings->mode);
        error_text_t unused;
        drop_preview(maze_list);
        maze_list->preview.key = key;
        maze_list->preview.maze = match_maze(settings, generates ? NULL : item->maze, key, &unused);
    }
    return maze_list->preview.maze;
}

static bool can_bring(const maze_t *maze, int32_t mode, error_text_t *error)
{
    bytes_t text = {0};
    bool can = maze_request_own(maze, &(settings_t){.mode = mode}, &text, error);
    bytes_free(&text);
    return can;
}

/* Finds the terrains that the maze suits. Any error is about the mode that was asked for. */
static bool try_modes(listed_maze_t *item, int32_t mode, error_text_t *error)
{
    static const int32_t modes[TERRAINS] = {MODE_BATTLE, MODE_SWARM, MODE_ARENA};
    bool to_arena = !mode_is_world(mode) && maze_is_larger_than_a_board(item->maze);
    terrain_t wanted = to_arena ? TERRAIN_OPEN : mode_terrain(mode);
    error_text_t unused;
    for (terrain_t terrain = 0; terrain < TERRAINS; terrain++) {
        item->suits[terrain] =
            can_bring(item->maze, modes[terrain], terrain == wanted ? error : &unused);
    }
    bytes_t text = {0};
    char folder[PATH_SIZE];
    if (!item->suits[wanted] && !maze_upload_write(item->maze, &text, &unused) &&
        user_path(FOLDER_DATA, "mazes", folder)) {
        error_set(error,
                  "that map is too large to send to a server. To play it here or host it, put it "
                  "in %s and choose it by name",
                  folder);
    }
    bytes_free(&text);
    return item->suits[wanted];
}

int32_t maze_list_add_file(maze_list_t *maze_list, const char *path, legend_t *legend, int32_t mode,
                           maze_warnings_t *warnings, error_text_t *error)
{
    maze_t *maze = maze_load_symbols(path, legend, warnings, error);
    listed_maze_t item = {.maze = maze, .origin = ORIGIN_FILE};
    if (!maze || !try_modes(&item, mode, error)) {
        maze_destroy(maze);
        return -1;
    }
    int32_t place = 0;
    while (place < min_i32(maze_list->count, MAZE_LIST_MAX - 1) &&
           (maze_list->items[place].origin != ORIGIN_FILE ||
            !text_equal_any_case(maze_list->items[place].maze->name, maze->name))) {
        place++;
    }
    if (place < maze_list->count) {
        maze_destroy(maze_list->items[place].maze);
    } else {
        maze_list->count++;
    }
    maze_list->items[place] = item;
    drop_preview(maze_list);
    return place;
}

void maze_list_write(const listed_maze_t *item, bytes_t *text)
{
    if (item->origin == ORIGIN_FOLDER || item->origin == ORIGIN_FILE) {
        error_text_t unused;
        if (!maze_upload_write(item->maze, text, &unused)) {
            text->size = 0; /* our own server reads the same folder, so it knows the name */
        }
    }
}
