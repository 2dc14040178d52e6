#include "nav/scenario_file.h"

#include "base/lines.h"
#include "base/text.h"
#include "nav/pathfinder.h"

enum { WIDTH, HEIGHT, FROM_X, FROM_Y, TO_X, TO_Y, NUMBERS, WORD_SIZE = 32 };

static bool take_version(span_t *line)
{
    *line = span_trim(*line);
    return span_take_prefix(line, "version");
}

/* A table's header may start with the same word, but no number follows it there. */
bool is_scenario_file(span_t file)
{
    span_take_prefix(&file, "\xEF\xBB\xBF");
    while (span_take_prefix(&file, "\r") || span_take_prefix(&file, "\n")) {
    }
    if (!take_version(&file)) {
        return false;
    }
    file = span_trim(file);
    return file.size > 0 && file.data[0] >= '0' && file.data[0] <= '9';
}

/* A map's name may hold spaces, so a line is read from its end. */
static void take_last_word(span_t *line, char word[WORD_SIZE])
{
    span_t text = span_trim(*line);
    size_t start = text.size;
    while (start > 0 && text.data[start - 1] > ' ') {
        start--;
    }
    text_copy_printable(word, WORD_SIZE, span_skip(text, start));
    *line = (span_t){text.data, start};
}

static bool read_trip(span_t line, const maze_t *maze, trip_t *trip, error_text_t *error)
{
    char word[WORD_SIZE];
    int64_t numbers[NUMBERS] = {0};
    take_last_word(&line, word);
    bool is_whole = word[0] >= '0' && word[0] <= '9';
    for (int32_t i = NUMBERS - 1; i >= 0; i--) {
        take_last_word(&line, word);
        is_whole &= text_to_integer(word, 0, INT32_MAX, &numbers[i]);
    }
    take_last_word(&line, word);
    if (!is_whole || span_trim(line).size == 0) {
        return FAIL(error, "expected a bucket, a map, its width and height, x and y of the start "
                           "and of the goal, and a length, with tabs or spaces between them");
    }
    if (numbers[WIDTH] != maze->width || numbers[HEIGHT] != maze->height) {
        return FAIL(error, "this trip is for %s, of %d x %d tiles, and the map has %d x %d", word,
                    (int32_t)numbers[WIDTH], (int32_t)numbers[HEIGHT], maze->width, maze->height);
    }
    *trip = (trip_t){.from = {(int32_t)numbers[FROM_X], (int32_t)numbers[FROM_Y]},
                     .to = {(int32_t)numbers[TO_X], (int32_t)numbers[TO_Y]}};
    return (maze_contains(maze, trip->from) && maze_contains(maze, trip->to)) ||
           FAIL(error, "the start or the goal is outside the %d x %d map", maze->width,
                maze->height);
}

bool scenario_file_read(span_t file, const maze_t *maze, bytes_t *trips, error_text_t *error)
{
    bytes_t text = {0};
    bool done = text_from_file(file, &text, error);
    for (lines_t lines = {.rest = bytes_span(&text)}; done && lines_next(&lines);) {
        span_t rest = lines.line;
        trip_t trip;
        if (take_version(&rest)) {
            rest = span_trim(rest);
            done = (span_take_prefix(&rest, "1") && (rest.size == 0 || rest.data[0] == '.')) ||
                   FAIL(error, "only version 1 of a scenario can be read");
        } else if ((done = read_trip(lines.line, maze, &trip, error))) {
            bytes_add(trips, &trip, sizeof trip);
        }
        if (!done) {
            error_set(error, "line %d: %s", lines.number, error->text);
        }
    }
    bytes_free(&text);
    return done;
}
