#include "server/io/loaded_files.h"

#include "base/alloc.h"
#include "base/text.h"
#include "data/questions.h"
#include "platform/locked_file.h"
#include "platform/maze_files.h"
#include "server/io/ban_file.h"
#include "server/io/certificate.h"
#include "server/io/log.h"
#include "server/io/options.h"

#include <openssl/ssl.h>
#include <stdlib.h>

static bool load_quiz(const char *path, quiz_t *quiz, error_text_t *error)
{
    if (!path[0]) {
        return quiz_read_csv(shipped_questions(), quiz, error);
    }
    bytes_t file = {0};
    quiz_report_t report = {0};
    bool loaded = file_read(path, QUIZ_FILE_MAX, &file, error);
    if (loaded && !quiz_read_sheet(bytes_span(&file), quiz, &report)) {
        faults_summarise(&report.faults, error);
        loaded = FAIL(error, "%s: %s", path, error->text);
    } else if (report.warnings.count > 0) {
        error_text_t warning;
        faults_summarise(&report.warnings, &warning);
        log_write(LEVEL_WARNING, "%s: %s", path, warning.text);
    }
    quiz_report_free(&report);
    bytes_free(&file);
    return loaded;
}

static bool load_certificate(const configuration_t *configuration, bool may_make_key, SSL_CTX **tls,
                             error_text_t *error)
{
    char own_path[PATH_SIZE];
    data_path(configuration, OWN_KEY_NAME, own_path);
    if (!configuration->certificate[0] && !may_make_key && locked_file_is_missing(own_path)) {
        return true;
    }
    *tls = certificate_load(configuration, own_path, error);
    return *tls;
}

static void note_left_out(void *context, const char *text)
{
    loaded_files_t *loaded_files = context;
    log_warning(NULL, text);
    bytes_printf(&loaded_files->left_out, "left out: %s\n", text);
    loaded_files->left_out_count++;
}

static void note_complaint(void *context, const char *text, bool is_left_out)
{
    if (is_left_out) {
        note_left_out(context, text);
    } else {
        log_warning(NULL, text);
    }
}

static void load_mazes(const char *folder, loaded_files_t *loaded_files)
{
    int32_t count = maze_folder_load(folder, loaded_files->mazes, HOST_FOLDER_MAZES_MAX,
                                     note_complaint, loaded_files);
    for (int32_t i = 0; i < count; i++) {
        maze_t *maze = loaded_files->mazes[i];
        if (text_equal_any_case(maze->name, RANDOM_MAZE) ||
            text_equal_any_case(maze->name, OWN_MAZE)) {
            error_text_t error;
            error_set(&error, "the maze \"%s\": the game uses that name, so rename the file",
                      maze->name);
            note_left_out(loaded_files, error.text);
            maze_destroy(maze);
        } else {
            loaded_files->mazes[loaded_files->maze_count++] = maze;
        }
    }
}

bool loaded_files_load(const configuration_t *configuration, bool may_make_key,
                       loaded_files_t *loaded_files, error_text_t *error)
{
    *loaded_files = (loaded_files_t){.quiz = alloc_zeroed(1, sizeof(quiz_t))};
    char path[PATH_SIZE];
    data_path(configuration, BAN_FILE_NAME, path);
    if (!load_quiz(configuration->quiz, loaded_files->quiz, error) ||
        !ban_file_read(path, &loaded_files->bans, error) ||
        !load_certificate(configuration, may_make_key, &loaded_files->tls, error)) {
        loaded_files_free(loaded_files);
        return false;
    }
    data_path(configuration, "mazes", path);
    load_mazes(path, loaded_files);
    return true;
}

void loaded_files_free_mazes(loaded_files_t *loaded_files)
{
    while (loaded_files->maze_count > 0) {
        maze_destroy(loaded_files->mazes[--loaded_files->maze_count]);
    }
}

void loaded_files_free(loaded_files_t *loaded_files)
{
    if (loaded_files->quiz) {
        quiz_free(loaded_files->quiz);
        free(loaded_files->quiz);
    }
    bytes_free(&loaded_files->left_out);
    bans_free(&loaded_files->bans);
    SSL_CTX_free(loaded_files->tls);
    loaded_files_free_mazes(loaded_files);
    *loaded_files = (loaded_files_t){0};
}
