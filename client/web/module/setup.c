#include "client/web/module/setup.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/render/match/match_text.h"
#include "client/render/training/opponents.h"
#include "client/web/module/exports.h"
#include "client/web/module/json.h"
#include "map/maze_read.h"
#include "map/maze_write.h"
#include "match/match.h"
#include "protocol/maze_message.h"
#include "protocol/messages.h"
#include "protocol/names.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SETTINGS MESSAGE_RECORDS[MSG_SET_UP]

static settings_t settings;

EXPORTED(void *, web_alloc, size_t size)
{
    return alloc_zeroed(1, size);
}

EXPORTED(void, web_free, void *memory)
{
    free(memory);
}

const settings_t *setup_settings(void)
{
    return &settings;
}

EXPORTED(void, web_settings_clear, void)
{
    settings = (settings_t){0};
}

/* It keeps to the protocol's bounds, so the number of a mode can be looked up. */
EXPORTED(void, web_settings_set_number, const char *key, double number)
{
    const field_t *field = json_field(SETTINGS, key);
    int64_t low = field->kind == FIELD_SOME_CHOICES ? 0 : field->low;
    int64_t value = (int64_t)fmin(fmax(number, (double)low), 0x1p62);
    value = min_i64(value, field->high);
    assert(field->kind == FIELD_INT32 || field->kind == FIELD_INT64 ||
           field->kind == FIELD_SOME_CHOICES);
    memcpy((uint8_t *)&settings + field->offset, &value, field->size); /* little-endian */
}

EXPORTED(void, web_settings_set_text, const char *key, const char *text)
{
    const field_t *field = json_field(SETTINGS, key);
    assert(field->kind == FIELD_TEXT);
    text_copy((char *)&settings + field->offset, field->size, text);
}

static void add_mode(bytes_t *out, int32_t mode)
{
    static const char *const terrains[] = {
        [TERRAIN_BOARD] = "board", [TERRAIN_LABYRINTH] = "labyrinth", [TERRAIN_OPEN] = "open"};
    const mode_info_t *info = &MODES[mode];
    json_open(out, NULL, '{');
    json_text(out, "name", MODE_NAMES[mode]);
    json_text(out, "title", MODE_TITLES[mode]);
    json_text(out, "blurb", MODE_BLURBS[mode]);
    json_text(out, "defaultMaze", info->default_maze);
    json_text(out, "terrain", terrains[info->terrain]);
    json_number(out, "seatsMin", info->seats_min);
    json_number(out, "seatsMax", info->seats_max);
    json_number(out, "throngMax", info->throng_max);
    json_bool(out, "realTime", info->real_time);
    json_bool(out, "cooperative", info->cooperative);
    json_bool(out, "hasRuleSets", info->has_rule_sets);
    json_bool(out, "quiz", info->quiz);
    json_bool(out, "rated", info->rated);
    json_close(out, '}');
}

static json_key_t key_of_option(const option_t *option)
{
    size_t offset = option->kind == TAKES_MAZE   ? offsetof(settings_t, maze)
                    : option->kind == TAKES_SEED ? offsetof(settings_t, seed)
                                                 : option->offset;
    const field_t *field = SETTINGS->fields;
    while (field->offset != offset) {
        field++;
    }
    return json_key_of(field);
}

static void add_option(bytes_t *out, const option_t *option)
{
    static const char *const kinds[] = {[TAKES_NOTHING] = "switch",
                                        [TAKES_NUMBER] = "number",
                                        [TAKES_WORD] = "word",
                                        [TAKES_MAZE] = "maze",
                                        [TAKES_SEED] = "seed"};
    json_open(out, NULL, '{');
    json_text(out, "key", key_of_option(option).text);
    json_text(out, "flag", option->flag);
    json_text(out, "kind", kinds[option->kind]);
    json_text(out, "label", option->label);
    json_text(out, "hint", option->hint);
    json_number(out, "low", option->low);
    json_number(out, "high", option->high);
    json_bool(out, "changesGame", option->changes_game);
    if (option->words) {
        json_open(out, "words", '[');
        for (int32_t value = 0; value <= option->high; value++) {
            json_text(out, NULL, option->words[value]);
        }
        json_close(out, ']');
    } else {
        json_null(out, "words");
    }
    json_open(out, "modes", '[');
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        if (option_applies(option, mode)) {
            json_number(out, NULL, mode);
        }
    }
    json_close(out, ']');
    json_close(out, '}');
}

static void add_step(bytes_t *out, int32_t step)
{
    const opponent_t *opponent = &OPPONENTS[step];
    settings_t duel = bot_ladder_settings(step);
    json_open(out, NULL, '{');
    json_text(out, "level", BOT_LEVEL_NAMES[duel.bot_level]);
    json_text(out, "name", opponent->name);
    json_text(out, "boast", opponent->boast);
    json_text(out, "hint", opponent->hint);
    json_text(out, "colour", phrase("#%06x", opponent->colour & 0xFFFFFFU).text);
    json_record(out, "settings", SETTINGS, &duel);
    json_close(out, '}');
}

EXPORTED(const char *, web_tables, void)
{
    bytes_t *out = json_begin();
    json_open(out, "modes", '[');
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        add_mode(out, mode);
    }
    json_close(out, ']');
    json_open(out, "ladder", '[');
    for (int32_t step = 0; step < LADDER_STEPS; step++) {
        add_step(out, step);
    }
    json_close(out, ']');
    json_open(out, "options", '[');
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        add_option(out, &OPTIONS[i]);
    }
    json_close(out, ']');
    json_open(out, "emotes", '[');
    for (int32_t kind = EMOTE_NONE + 1; kind < EMOTES; kind++) {
        json_open(out, NULL, '{');
        json_number(out, "kind", kind);
        json_text(out, "text", EMOTE_TEXTS[kind]);
        json_close(out, '}');
    }
    json_close(out, ']');
    return json_end(out);
}

static const char *answer_text(const char *key, const char *text)
{
    bytes_t *out = json_begin();
    json_text(out, key, text);
    return json_end(out);
}

EXPORTED(const char *, web_complete_settings, void)
{
    error_text_t error;
    if (!settings_complete(&settings, &error)) {
        return answer_text("error", error.text);
    }
    bytes_t *out = json_begin();
    json_record(out, "value", SETTINGS, &settings);
    json_text(out, "text", match_text_settings(&settings).text);
    return json_end(out);
}

EXPORTED(const char *, web_check_name, const char *typed)
{
    error_text_t error;
    char name[NAME_SIZE];
    return name_normalise(typed, name, &error) ? answer_text("value", name)
                                               : answer_text("error", error.text);
}

EXPORTED(const char *, web_check_room, char *typed)
{
    error_text_t error;
    if (!room_name_check(typed, &error)) {
        return answer_text("error", error.text);
    }
    text_to_upper(typed);
    return answer_text("value", typed);
}

/* From up to 53 random bits. */
EXPORTED(const char *, web_room_code, double random)
{
    char name[ROOM_NAME_SIZE];
    room_code((uint64_t)random, name);
    return answer_text("value", name);
}

/* The form in which the maze travels, which is smaller than a large file. */
static bytes_t upload;

static void add_legend(bytes_t *out, const legend_t *legend)
{
    json_bool(out, "isInDoubt", legend_leaves_doubt(legend));
    json_number(out, "mazeCount", legend->maze_count);
    json_number(out, "mazeNumber", legend->maze_number);
    json_open(out, "meanings", '[');
    for (meaning_t meaning = 0; meaning < MEANINGS; meaning++) {
        json_text(out, NULL, MEANING_NAMES[meaning]);
    }
    json_close(out, ']');
    json_open(out, "symbols", '[');
    for (const symbol_t *symbol = legend->symbols; symbol < legend->symbols + legend->count;
         symbol++) {
        json_open(out, NULL, '{');
        json_text(out, "text", symbol->text);
        json_number(out, "count", symbol->count);
        json_number(out, "meaning", symbol->meaning);
        json_bool(out, "isCertain", symbol->certainty == MEANING_CERTAIN);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void add_maze_summary(bytes_t *out, const maze_t *maze)
{
    json_open(out, "value", '{');
    json_text(out, "name", maze->name);
    json_number(out, "width", maze->width);
    json_number(out, "height", maze->height);
    json_number(out, "dots", maze_count(maze, TILE_DOT));
    json_number(out, "pellets", maze_count(maze, TILE_PELLET));
    json_open(out, "modes", '[');
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_terrain(mode) == TERRAIN_OPEN || !maze_is_larger_than_a_board(maze)) {
            json_number(out, NULL, mode);
        }
    }
    json_close(out, ']');
    json_close(out, '}');
}

EXPORTED(const char *, web_check_maze, const uint8_t *file, size_t size, const char *given)
{
    error_text_t error;
    legend_t legend = {.given = given};
    maze_t *maze = maze_read_with_legend((span_t){file, size}, &legend, NULL, &error);
    bytes_t *out = json_begin();
    add_legend(out, &legend);
    if (maze && given[0]) {
        bytes_t text = {0};
        maze_write(maze, &text);
        json_text(out, "text", bytes_text(&text));
        bytes_free(&text);
    }
    if (maze && maze_upload_write(maze, &upload, &error)) {
        add_maze_summary(out, maze);
    } else {
        json_text(out, "error", error.text);
    }
    maze_destroy(maze);
    return json_end(out);
}

span_t setup_maze_upload(span_t file)
{
    error_text_t unused;
    maze_t *maze = file.size > 0 ? maze_read(file, NULL, &unused) : NULL;
    bool is_written = maze && maze_upload_write(maze, &upload, &unused);
    maze_destroy(maze);
    return is_written ? bytes_span(&upload) : file;
}
