#include "base/csv.h"
#include "base/numbers.h"
#include "data/mazes.h"
#include "data/questions.h"
#include "match/match.h"
#include "protocol/replay/bots.h"
#include "quiz/quiz.h"
#include "sim/board/brain.h"
#include "sim/board/collision.h"
#include "sim/board/hero.h"

#include <criterion/criterion.h>
#include <string.h>

static int32_t first_level_without_fright(void)
{
    int32_t level = 1;
    while (level_row(level)->fright_seconds > 0) {
        level++;
    }
    return level;
}

static int32_t first_level_at_full_speed(void)
{
    enum { FULL_SPEED_STEPS = 20 };
    int32_t level = 1;
    while (__builtin_popcount(level_row(level)->hero_speed) < FULL_SPEED_STEPS) {
        level++;
    }
    return level;
}

static int32_t longest_fright_of(const int32_t levels[QUESTION_CHOICES])
{
    int32_t best = levels[0];
    for (int32_t i = 1; i < QUESTION_CHOICES; i++) {
        best = level_row(levels[i])->fright_seconds > level_row(best)->fright_seconds ? levels[i]
                                                                                      : best;
    }
    return best;
}

static int32_t count_no_up_tiles(const maze_t *maze)
{
    int32_t count = 0;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        count += (maze->tiles[i] & MARK_NO_UP) != 0;
    }
    return count;
}

typedef struct {
    int32_t lives, dots_before_fruit;
} arcade_t;

static arcade_t watch_arcade(const maze_t *maze)
{
    bytes_t file = {0};
    error_text_t error;
    cr_assert(
        replay_of_bots(&(settings_t){.mode = MODE_ARCADE, .rounds = 1}, maze, 1, &file, &error));
    replay_t *replay = replay_open(bytes_span(&file), &error);
    arcade_t seen = {0};
    for (replay_cursor_t cursor = {0}; !cursor.view.fruit && replay_next(replay, &cursor);) {
        seen.lives = seen.lives ? seen.lives : cursor.view.spare_lives + 1;
        for (int32_t i = 0; i < cursor.events.count; i++) {
            seen.dots_before_fruit += cursor.events.items[i].kind <= EVENT_PELLET;
        }
    }
    replay_close(replay);
    bytes_free(&file);
    return seen;
}

/* The number that the text starts with, such as 1,600. */
static int32_t leading_number(const char *text)
{
    int32_t number = 0;
    for (size_t i = 0; i < strspn(text, "0123456789,"); i++) {
        number = text[i] == ',' ? number : number * 10 + text[i] - '0';
    }
    return number;
}

Test(questions, each_has_a_source_and_each_number_is_the_codes)
{
    error_text_t error;
    maze_t *classic = shipped_maze("classic");
    arcade_t arcade = watch_arcade(classic);
    settings_t battle = {0};
    cr_assert(settings_complete(&battle, &error));
    const level_t *first = level_row(1);
    ghost_context_t pinky = {.ghost = PINKY, .chasing = true, .prey_facing = DIR_RIGHT};
    const struct {
        const char *words;
        int32_t number;
    } facts[] = {
        {"tiles ahead of you does Pinky", brain_target(classic, &pinky).x},
        {"does Clyde dare", CLYDE_SHY_TILES},
        {"first scatter of level 1", first->phase_frames[0] / FRAMES_PER_SECOND},
        {"first chase", first->phase_frames[1] / FRAMES_PER_SECOND},
        {"times do the ghosts scatter", (MODE_PHASES + 1) / 2},
        {"third chase", level_row(2)->phase_frames[5] / FRAMES_PER_SECOND / 60},
        {"Blinky first speeds up", first->elroy1_dots},
        {"bring Inky out", first->house_dots[INKY]},
        {"bring Clyde out", first->house_dots[INKY] + first->house_dots[CLYDE]},
        {"seconds without eating", first->idle_seconds},
        {"not turn up", count_no_up_tiles(classic)},
        {"stay blue on level 1", first->fright_seconds},
        {"no longer turns the ghosts blue", first_level_without_fright()},
        {"blue for longest", longest_fright_of((int32_t[]){5, 7, 9, 10})},
        {"stop getting harder", LEVEL_ROWS},
        {"his full speed", first_level_at_full_speed()},
        {"small dot worth", DOT_POINTS},
        {"pellet itself worth", PELLET_POINTS},
        {"first ghost after", FIRST_GHOST_POINTS},
        {"fourth ghost", FIRST_GHOST_POINTS << DOUBLINGS_MAX},
        {"all four ghosts", FIRST_GHOST_POINTS * ((2 << DOUBLINGS_MAX) - 1)},
        {"small dots has", maze_count(classic, TILE_DOT)},
        {"power pellets has", maze_count(classic, TILE_PELLET)},
        {"tiles wide", classic->width},
        {"extra life", EXTRA_LIFE_POINTS},
        {"lives do you start", arcade.lives},
        {"bonus on level 13", level_row(13)->fruit_points},
        {"first fruit", arcade.dots_before_fruit},
        {"fruit wait", FRUIT_FRAMES / FRAMES_PER_SECOND},
        {"does a turn last", battle.turn_seconds},
        {"death cost", DEATH_COST_FRAMES / FRAMES_PER_SECOND},
        {"eating a rival", RIVAL_POINTS},
        {"for a catch", CATCH_POINTS},
    };
    quiz_t quiz;
    cr_assert(quiz_read_csv(shipped_questions(), &quiz, &error), "%s", error.text);
    cr_expect_geq(quiz.count, 80);
    csv_t *csv = csv_open(shipped_questions(), (const char *[]){"source"}, 1, 1, &error);
    size_t fact = 0;
    for (int32_t i = 0; i < quiz.count; i++) {
        const question_t *question = &quiz.questions[i];
        cr_assert(csv_next(csv) && csv_text(csv, 0)[0] && question->explanation[0]);
        int32_t number = leading_number(question->choices[question->right]);
        bool is_history = strncmp(csv_text(csv, 0), "http", 4) == 0;
        if (number > 0 && !is_history) {
            cr_assert(fact < COUNT_OF(facts) && strstr(question->text, facts[fact].words),
                      "no fact for: %s", question->text);
            cr_expect_eq(number, facts[fact++].number, "%s", question->text);
        }
    }
    cr_expect_eq(fact, COUNT_OF(facts));
    csv_close(csv, &error);
    quiz_free(&quiz);
    maze_destroy(classic);
}
