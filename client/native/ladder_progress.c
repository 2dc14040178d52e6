#include "client/native/ladder_progress.h"

#include "client/native/record_file.h"

#include <string.h>

#define LESSON "lesson"

static bool is_valid(const record_row_t *row)
{
    return strcmp(row->cells[0], LESSON) == 0 || bot_ladder_step_named(row->cells[0]) != NO_STEP;
}

static const record_format_t FORMAT = {"ladder", 1, 1, LADDER_STEPS + 1, is_valid, false};

bool ladder_progress_load(ladder_progress_t *progress, error_text_t *error)
{
    record_file_t table = {0};
    bool loaded = record_file_load(&FORMAT, &table, error);
    *progress = (ladder_progress_t){.had_lesson = record_file_find(&table, LESSON) != NULL};
    for (int32_t i = 0; i < table.count; i++) {
        progress->climbed =
            max_i32(progress->climbed, bot_ladder_step_named(table.rows[i].cells[0]) + 1);
    }
    record_file_free(&table);
    return loaded;
}

static void put(record_file_t *table, void *word)
{
    record_file_put(&FORMAT, table, (const char *[RECORD_FILE_COLUMNS_MAX]){*(const char **)word});
}

static bool note(const char *word, error_text_t *error)
{
    return record_file_change(&FORMAT, put, (void *)&word, error);
}

bool ladder_progress_note_lesson(error_text_t *error)
{
    return note(LESSON, error);
}

bool ladder_progress_note_win(int32_t step, error_text_t *error)
{
    return note(BOT_LEVEL_NAMES[LADDER_LEVELS[step]], error);
}

bot_level_t ladder_progress_next_level(void)
{
    ladder_progress_t progress;
    error_text_t unused;
    ladder_progress_load(&progress, &unused);
    return LADDER_LEVELS[bot_ladder_current(progress.climbed)];
}
