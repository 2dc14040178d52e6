#include "client/sdl/shelf.h"

#include "base/hash.h"
#include "base/text.h"
#include "client/io/maze_request.h"
#include "data/arenas/arenas.h"
#include "data/mazes.h"
#include "map/maze_generate.h"
#include "match/match.h"
#include "os/files.h"
#include "os/maze_files.h"
#include "os/system.h"
#include "protocol/maze_message.h"

static void keep_complaint(void *context, const char *text)
{
    problem_set(context, "%s", text);
}

void shelf_fill(shelf_t *shelf, const char *folder)
{
    *shelf = (shelf_t){0};
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        shelf->items[shelf->count++] = (shelved_t){
            shipped_maze(shipped_maze_name(i)), ORIGIN_SHIPPED, {[TERRAIN_BOARD] = true}};
    }
    maze_t *mazes[SHELF_FOLDER_MAX];
    int32_t found = folder ? maze_folder_load(folder, mazes, SHELF_FOLDER_MAX, keep_complaint,
                                              &shelf->complaint)
                           : 0;
    for (int32_t i = 0; i < found; i++) {
        bool large = maze_is_larger_than_a_board(mazes[i]);
        shelf->items[shelf->count++] = (shelved_t){mazes[i], ORIGIN_FOLDER, {!large, !large, true}};
    }
    maze_t *example = maze_generate((uint64_t)system_seed(), MAZE_GENERATE_WIDTH,
                                    MAZE_GENERATE_HEIGHT, &shelf->complaint);
    shelf->items[shelf->count++] = (shelved_t){example, ORIGIN_RANDOM, {true, true, true}};
    for (int32_t i = 0; i < shipped_arena_count(); i++) {
        shelf->items[shelf->count++] = (shelved_t){
            shipped_arena(shipped_arena_name(i)), ORIGIN_SHIPPED, {[TERRAIN_OPEN] = true}};
    }
}

static void drop_preview(shelf_t *shelf)
{
    maze_destroy(shelf->preview.maze);
    shelf->preview.maze = NULL;
    shelf->preview.key = 0;
}

void shelf_free(shelf_t *shelf)
{
    drop_preview(shelf);
    while (shelf->count > 0) {
        maze_destroy(shelf->items[--shelf->count].maze);
    }
}

int32_t shelf_find(const shelf_t *shelf, const char *name)
{
    for (int32_t i = 0; i < shelf->count; i++) {
        if (text_equal_any_case(shelf->items[i].maze->name, name)) {
            return i;
        }
    }
    return -1;
}

bool shelf_suits(const shelf_t *shelf, int32_t place, int32_t mode)
{
    return place >= 0 && shelf->items[place].suits[mode_terrain(mode)];
}

int32_t shelf_default(const shelf_t *shelf, int32_t mode)
{
    return max_i32(0, shelf_find(shelf, mode_default_maze(mode)));
}

int32_t shelf_step(const shelf_t *shelf, int32_t place, int32_t mode, int32_t step)
{
    do {
        place = (place + step + shelf->count) % shelf->count;
    } while (!shelf_suits(shelf, place, mode)); /* the random one suits all */
    return place;
}

const maze_t *shelf_preview(shelf_t *shelf, int32_t place, const settings_t *settings)
{
    const shelved_t *item = &shelf->items[place];
    uint64_t key = hash_of(hash_of(place, mode_terrain(settings->mode), settings->no_tunnels),
                           settings->side, settings->level);
    if (key != shelf->preview.key) {
        bool generates = item->origin == ORIGIN_RANDOM && mode_is_world(settings->mode);
        problem_t unused;
        drop_preview(shelf);
        shelf->preview.key = key;
        shelf->preview.maze = match_maze(settings, generates ? NULL : item->maze, key, &unused);
    }
    return shelf->preview.maze;
}

static bool can_bring(const maze_t *maze, int32_t mode, problem_t *problem)
{
    bytes_t text = {0};
    bool can = maze_request_own(maze, &(settings_t){.mode = mode}, &text, problem);
    bytes_free(&text);
    return can;
}

/* The problem is that of the mode in which it was to be played. */
static bool try_modes(shelved_t *item, int32_t mode, problem_t *problem)
{
    static const int32_t modes[TERRAINS] = {MODE_BATTLE, MODE_SWARM, MODE_ARENA};
    bool to_arena = !mode_is_world(mode) && maze_is_larger_than_a_board(item->maze);
    terrain_t wanted = to_arena ? TERRAIN_OPEN : mode_terrain(mode);
    problem_t unused;
    for (terrain_t terrain = 0; terrain < TERRAINS; terrain++) {
        item->suits[terrain] =
            can_bring(item->maze, modes[terrain], terrain == wanted ? problem : &unused);
    }
    bytes_t text = {0};
    char folder[PATH_SIZE];
    if (!item->suits[wanted] && !maze_upload_write(item->maze, &text, &unused) &&
        user_path(FOLDER_DATA, "mazes", folder)) {
        problem_set(problem,
                    "that map is too large to send to a server. To play it here or host it, put it "
                    "in %s and choose it by name",
                    folder);
    }
    bytes_free(&text);
    return item->suits[wanted];
}

int32_t shelf_add_file(shelf_t *shelf, const char *path, int32_t mode, maze_notes_t *notes,
                       problem_t *problem)
{
    maze_t *maze = maze_load(path, notes, problem);
    shelved_t item = {.maze = maze, .origin = ORIGIN_FILE};
    if (!maze || !try_modes(&item, mode, problem)) {
        maze_destroy(maze);
        return -1;
    }
    int32_t place = 0;
    while (place < min_i32(shelf->count, SHELF_MAX - 1) &&
           (shelf->items[place].origin != ORIGIN_FILE ||
            !text_equal_any_case(shelf->items[place].maze->name, maze->name))) {
        place++;
    }
    if (place < shelf->count) {
        maze_destroy(shelf->items[place].maze);
    } else {
        shelf->count++;
    }
    shelf->items[place] = item;
    drop_preview(shelf);
    return place;
}

void shelf_write(const shelved_t *item, bytes_t *text)
{
    if (item->origin == ORIGIN_FOLDER || item->origin == ORIGIN_FILE) {
        problem_t unused;
        if (!maze_upload_write(item->maze, text, &unused)) {
            text->size = 0; /* our own server reads the same folder, so it knows the name */
        }
    }
}
