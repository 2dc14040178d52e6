/* The window's main loop. It turns SDL's events into input for the app, and gives the app's frames,
 * sounds and preferences to the window, the speakers and the disk. */
#include "base/alloc.h"
#include "base/product.h"
#include "client/app/app.h"
#include "client/native/sdl/audio.h"
#include "client/native/sdl/controls.h"
#include "client/native/sdl/key_names.h"
#include "client/native/sdl/unifont.h"
#include "client/native/sdl/window.h"
#include "client/render/draw/accessibility.h"

#include "platform/files.h"
#include "platform/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    app_t app;
    window_t *window;
    controls_t controls;
    sound_t *sound;

    preferences_t saved;
    bool closing; /* the close button was pressed, so the next SDL_QUIT is not from a signal */
} program_t;

static void steer(void *context, int32_t player, dir_t dir, bool down)
{
    app_t *app = context;
    screen_t *screen = app_top(app);
    server_connection_t *connection = &app->flow.connection;
    if (screen->take_direction) {
        screen->take_direction(screen, dir, down);
    } else if (connection->link && player < connection->scene.local_count) {
        WITH_SESSION(connection->link, session_key(session, player, dir, down, system_now()));
    }
}

static void obey(program_t *program, ui_input_t input)
{
    preferences_t *preferences = &program->app.preferences;

    if (input.command == COMMAND_FULL_SCREEN) {
        preferences->full_screen = !preferences->full_screen;
    } else if (input.command == COMMAND_MUTE && !(input.by_letter && SDL_IsTextInputActive())) {
        preferences->muted = !preferences->muted;
        shell_toast(&program->app.shell, COLOUR_INFO, preferences->muted ? "Muted" : "Sound on");
    } else if (input.command == COMMAND_PASTE) {
        char *pasted = SDL_GetClipboardText();
        input.text = pasted ? pasted : "";
        app_input(&program->app, input);
        SDL_free(pasted);
    } else if (input.command != COMMAND_NONE || input.row != NO_ROW) {
        app_input(&program->app, input);
    }
}

static void handle(program_t *program, const SDL_Event *event)
{
    app_t *app = &program->app;
    ui_t *ui = &app->shell.ui;
    ui->presses += event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                   event->type == SDL_MOUSEWHEEL || event->type == SDL_CONTROLLERBUTTONDOWN;
    switch (event->type) {
    case SDL_QUIT:
        app_go(app, go(program->closing ? SCREEN_ASK_TO_QUIT : MOVE_QUIT));
        program->closing = false;
        break;
    case SDL_WINDOWEVENT:
        program->closing |= event->window.event == SDL_WINDOWEVENT_CLOSE;
        if (event->window.event == SDL_WINDOWEVENT_RESIZED) {
            window_note_size(program->window);
        }
        break;
    case SDL_KEYMAPCHANGED:
        key_names_follow(&app->preferences.bindings);
        break;
    case SDL_MOUSEMOTION:
        ui->pointer = window_point(program->window, ui->page, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        ui->pointer = window_point(program->window, ui->page, event->button.x, event->button.y);
        if (event->button.button == SDL_BUTTON_LEFT) {
            ui->pointer_held = true;
            obey(program, ui_click(ui));
        }
        break;
    case SDL_MOUSEBUTTONUP:
        ui->pointer_held &= event->button.button != SDL_BUTTON_LEFT;
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0) {
            obey(program, (ui_input_t){.command = event->wheel.y > 0 ? COMMAND_UP : COMMAND_DOWN,
                                       .row = NO_ROW});
        }
        break;
    case SDL_DROPFILE:
        app_drop_file(app, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_RENDER_DEVICE_RESET:
        sprite_cache_clear(&program->window->sprite_cache);
        break;
    default:
        break;
    }
    program->controls.players = app->flow.connection.scene.local_count;
    program->controls.bare = ui->seconds < app_top(app)->bare_until;
    obey(program, controls_read(&program->controls, event));
    ui->pad_names = program->controls.pad_was_last;
}

static void warn(app_t *app, const char *text)
{
    fprintf(stderr, PRODUCT_SLUG ": warning: %s\n", text);
    shell_toast(&app->shell, COLOUR_WARNING, text);
}

static void load_preferences(program_t *program, app_options_t *options)
{
    preferences_t *preferences = &program->app.preferences;
    error_text_t error;
    if (!preferences_load(preferences, &error)) {
        error_set(&error, "%s. Using the default settings.", error.text);
        warn(&program->app, error.text);
    }
    /* Only later changes are saved, so what the command line says lasts for this run alone. */
    preferences->muted |= options->mute;
    preferences->full_screen =
        options->full_screen || (preferences->full_screen && !options->width);
    program->saved = *preferences;
    for (int32_t player = 0; player < LOCAL_PLAYERS_MAX; player++) {
        if (!options->named[player] && preferences->names[player][0]) {
            memcpy(options->setup.names[player], preferences->names[player], NAME_SIZE);
        }
    }
}

static void save_preferences(program_t *program)
{
    const preferences_t *preferences = &program->app.preferences;
    error_text_t error;
    if (!preferences_save(&program->saved, preferences, &error)) {
        error_set(&error, "the change is not saved: %s", error.text);
        warn(&program->app, error.text);
    }
    program->saved = *preferences;
}

static void apply_preferences(program_t *program)
{
    const preferences_t *preferences = &program->app.preferences;
    bool heard = !preferences->muted;
    sound_set_volumes(program->sound, heard ? preferences->effects_volume : 0,
                      heard ? preferences->music_volume : 0);
    accessibility_choose((accessibility_t){preferences->colour_blind, preferences->reduced_flash});
    key_names_follow(&preferences->bindings);
    window_set_full_screen(program->window, preferences->full_screen);
}

/* A drag gives a stream of sizes, so the last is saved at the end. */
static void save_window_size(program_t *program)
{
    if (program->window->dragged_width) {
        program->app.preferences.width = program->window->dragged_width;
        program->app.preferences.height = program->window->dragged_height;
        save_preferences(program);
    }
}

static void play_sounds(program_t *program)
{
    bool *sounds = program->app.shell.sounds;
    if (sounds[SOUND_SUMMONS]) {
        SDL_FlashWindow(program->window->window, SDL_FLASH_UNTIL_FOCUSED);
    }
    /* An entrant who has put the window away must still hear their call. */
    sound_suspend(program->sound,
                  window_is_hidden(program->window) && !program->app.flow.tournament.has_entered);
    sound_follow(program->sound, app_shown(&program->app)->heard);
    for (sound_effect_t effect = 0; effect < SOUND_EFFECTS; effect++) {
        if (sounds[effect]) {
            sounds[effect] = false;
            sound_play(program->sound, effect);
        }
    }
}

static phrase_t window_title(const app_t *app)
{
    const screen_t *top = app_top(app);
    const char *state = app_state(app);
    return top->action && state == top->title ? phrase(PRODUCT_NAME " - %s: %s", state, top->action)
                                              : phrase(PRODUCT_NAME " - %s", state);
}

static void run(program_t *program)
{
    app_t *app = &program->app;
    micros_t start = system_now();
    while (!app->done) {
        SDL_Event event;
        bool lively = app_shown(app)->is_lively;
        while (!app->done && window_wait(program->window, lively, &event)) {
            handle(program, &event);
        }
        app->shell.ui.seconds = (double)(system_now() - start) / SECONDS(1);
        app_update(app);
        if (!preferences_equal(&program->saved, &app->preferences)) {
            apply_preferences(program);
            save_preferences(program);
        }
        if (unifont_take_complaint()) {
            warn(app, "to see names in every script, install GNU Unifont (the package "
                      "fonts-unifont on Debian and Ubuntu)");
        }
        play_sounds(program);
        window_set_title(program->window, window_title(app).text);
        /* An input method would swallow the steering keys, or pop up when one is held. */
        bool typing = app_top(app)->takes_text;
        if (typing != SDL_IsTextInputActive()) {
            (typing ? SDL_StartTextInput : SDL_StopTextInput)();
        }
        if (!window_is_hidden(program->window)) {
            app->shell.ui.canvas = window_begin(program->window, &app->shell.ui.page);
            app_draw(app);
            window_show(program->window);
        }
    }
}

static bool prepare(program_t *program, app_options_t *options, error_text_t *error)
{
    app_t *app = &program->app;
    char folder[PATH_SIZE];
    maze_list_fill(&app->maze_list, user_path(FOLDER_DATA, "mazes", folder) ? folder : NULL);
    if (app->maze_list.complaint.text[0]) {
        warn(app, app->maze_list.complaint.text);
    }
    maze_warnings_t warnings = {0};
    if (!options_find_maze(options, &app->maze_list, &warnings, error)) {
        return false;
    }
    if (warnings.count > 0) {
        app_announce_maze(app, options->setup.maze, &warnings);
    }
    if ((options->quiz && !app_open_file(app, FILE_QUIZ, options->quiz, error)) ||
        (options->replay && !app_open_file(app, FILE_REPLAY, options->replay, error))) {
        return false;
    }
    load_preferences(program, options);
    app->setup = options->setup;
    const preferences_t *preferences = &app->preferences;
    program->controls =
        (controls_t){.steer = steer, .context = app, .bindings = &preferences->bindings};
    program->window = options->width
                          ? window_open(options->width, options->height, false, error)
                          : window_open(preferences->width, preferences->height, true, error);
    if (program->window) {
        program->sound = sound_open();
        apply_preferences(program);
    }
    return program->window;
}

int main(int argc, char **argv)
{
    system_prepare_process();
    app_options_t options;
    error_text_t error;
    if (!options_parse(argv + (argc > 0), getenv("USER"), &options, &error)) {
        fprintf(stderr, PRODUCT_SLUG ": %s\nSee " PRODUCT_SLUG " --help.\n", error.text);
        return EXIT_USAGE;
    }
    if (options.opening == OPEN_HELP) {
        bytes_t help = {0};
        settings_help(&help);
        printf("%s%s", OPTIONS_HELP, bytes_text(&help));
        bytes_free(&help);
        return EXIT_SUCCESS;
    }
    if (options.opening == OPEN_VERSION) {
        puts(PRODUCT_SLUG " " PRODUCT_VERSION);
        return EXIT_SUCCESS;
    }
    program_t *program = alloc_zeroed(1, sizeof *program);
    int status = EXIT_FAILURE;
    if (prepare(program, &options, &error)) {
        app_open(&program->app, options.opening);
        run(program);
        status = program->app.flow.exit_status;
        if (!options.width) {
            save_window_size(program);
        }
        sound_close(program->sound);
        unifont_close();
        controls_close(&program->controls);
        window_close(program->window);
    } else {
        fprintf(stderr, PRODUCT_SLUG ": %s\n", error.text);
    }
    app_close(&program->app);
    free(program);
    return status;
}
