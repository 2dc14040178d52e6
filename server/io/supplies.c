#include "server/io/supplies.h"

#include "base/alloc.h"
#include "base/text.h"
#include "data/questions.h"
#include "match/standard.h"
#include "os/kept_file.h"
#include "os/maze_files.h"
#include "server/io/ban_file.h"
#include "server/io/certificate.h"
#include "server/io/log.h"
#include "server/io/options.h"

#include <openssl/ssl.h>
#include <stdlib.h>

static bool load_quiz(const char *path, quiz_t *quiz, problem_t *problem)
{
    if (!path[0]) {
        return quiz_read_csv(shipped_questions(), quiz, problem);
    }
    bytes_t file = {0};
    bool loaded = file_read(path, QUIZ_FILE_MAX, &file, problem) &&
                  (quiz_read_csv(bytes_span(&file), quiz, problem) ||
                   FAIL(problem, "%s: %s", path, problem->text));
    bytes_free(&file);
    return loaded;
}

static bool load_certificate(const configuration_t *configuration, bool may_make_key, SSL_CTX **tls,
                             problem_t *problem)
{
    char own_path[PATH_SIZE];
    data_path(configuration, OWN_KEY_NAME, own_path);
    certificate_options_t wanted = {
        .certificate = configuration->certificate[0] ? configuration->certificate : NULL,
        .key = configuration->key[0] ? configuration->key : NULL,
        .own_path = own_path,
        .log = log_info,
    };
    if (!wanted.certificate && !may_make_key && kept_file_is_missing(own_path)) {
        return true;
    }
    *tls = certificate_load(&wanted, problem);
    return *tls;
}

static void note_left_out(void *context, const char *text)
{
    supplies_t *supplies = context;
    log_warning(NULL, text);
    bytes_printf(&supplies->left_out, "left out: %s\n", text);
    supplies->left_out_count++;
}

static void load_mazes(const char *folder, supplies_t *supplies)
{
    int32_t count =
        maze_folder_load(folder, supplies->mazes, HOST_FOLDER_MAZES_MAX, note_left_out, supplies);
    for (int32_t i = 0; i < count; i++) {
        maze_t *maze = supplies->mazes[i];
        if (text_equal_any_case(maze->name, RANDOM_MAZE) ||
            text_equal_any_case(maze->name, OWN_MAZE)) {
            problem_t problem;
            problem_set(&problem, "the maze \"%s\": the game uses that name, so rename the file",
                        maze->name);
            note_left_out(supplies, problem.text);
            maze_destroy(maze);
        } else {
            supplies->mazes[supplies->maze_count++] = maze;
        }
    }
}

bool supplies_load(const configuration_t *configuration, bool may_make_key, supplies_t *supplies,
                   problem_t *problem)
{
    *supplies = (supplies_t){.quiz = alloc_zeroed(1, sizeof(quiz_t))};
    char path[PATH_SIZE];
    data_path(configuration, BAN_FILE_NAME, path);
    if (!load_quiz(configuration->quiz, supplies->quiz, problem) ||
        !ban_file_read(path, &supplies->bans, problem) ||
        !load_certificate(configuration, may_make_key, &supplies->tls, problem)) {
        supplies_free(supplies);
        return false;
    }
    data_path(configuration, "mazes", path);
    load_mazes(path, supplies);
    return true;
}

void supplies_free_mazes(supplies_t *supplies)
{
    while (supplies->maze_count > 0) {
        maze_destroy(supplies->mazes[--supplies->maze_count]);
    }
}

void supplies_free(supplies_t *supplies)
{
    if (supplies->quiz) {
        quiz_free(supplies->quiz);
        free(supplies->quiz);
    }
    bytes_free(&supplies->left_out);
    bans_free(&supplies->bans);
    SSL_CTX_free(supplies->tls);
    supplies_free_mazes(supplies);
    *supplies = (supplies_t){0};
}
