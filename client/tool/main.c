/* The tool's table of commands, with their help. main() finds the command and runs it. */
#include "client/tool/commands.h"

#include "base/numbers.h"
#include "client/tool/external_bot/external_bot.h"
#include "client/tool/server_args.h"
#include "match/settings.h"
#include "platform/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name; /* one word, or two */
    command_fn *run;
    const char *arguments;
    const char *summary; /* one line */
    const char *details; /* whole lines for the command's --help, or NULL */
} tool_command_t;

#define MATCH_OPTIONS "[MATCH OPTIONS]"

#define MAZE_HELP                                                                                  \
    "MAZE is a file, - for standard input, or the name of a shipped maze or of one in your own\n"  \
    "maze folder. A file may be in the game's own format, a Berkeley .lay, a Pelita layout, a\n"   \
    "Moving AI .map, or JavaScript, Python or C code with an array of strings or numbers.\n\n"     \
    "--legend says what the symbols mean, as in 1=wall,2=dot,3=pellet. The other meanings are\n"   \
    "floor, start, ghost, door, house and fruit. other=wall covers all that are not known, and\n"  \
    "maze=2 takes the second maze in the file.\n"

#define ROOM_HELP                                                                                  \
    "ADDRESS is host, host:port, [v6]:port or an invitation link. The room is MAIN unless "        \
    "given.\n"                                                                                     \
    "Connections use TLS, unless --plain. --tls remembers the certificate on loopback too.\n"      \
    "--stats prints the link's figures as JSON on standard error at the end.\n"

#define PASSWORD_HELP                                                                              \
    "If the server has a password, give it with --password or in $" PASSWORD_VARIABLE ".\n"        \
    "It is sent only over TLS or loopback.\n"

#define HOST_HELP                                                                                  \
    "Only the server's host may do this. Under the server's own account on its own computer "      \
    "that\n"                                                                                       \
    "takes nothing more. Elsewhere, give the file host.key from its data folder with\n"            \
    "--host-key-file FILE, or its text in $" HOST_KEY_VARIABLE ".\n"

static const tool_command_t COMMANDS[] = {
    {"bot", command_bot, "ADDRESS [--name NAME] [--room ROOM] [--level BOT] " MATCH_OPTIONS,
     "Play one match in a room, and print the result as JSON.",
     ROOM_HELP
     "BOT is normal unless given; --program means the same as --level.\n"
     "--code CODE claims a name that the host has reserved.\n"
     "--no-prediction plays from the view alone.\n"
     "--replay FILE keeps the match's replay, with your program's marks and notes.\n"
     "--quick asks for a quick match instead of a room.\n"
     "--tournament ID enters that tournament instead, plays it through and prints its standings.\n"
     "The match options count only if the bot is the one who makes the room.\n\n" PROGRAM_HELP},
    {"watch", command_watch, "ADDRESS [--room ROOM]",
     "Print a match's events as JSON lines, and its result last.", ROOM_HELP},
    {"load", command_load, "ADDRESS --matches N [--watchers M] --seconds S " MATCH_OPTIONS,
     "Keep many matches going on a server, and print how well it kept time as JSON.",
     "The seconds count from when all are in place. --churn N replaces N matches a second with\n"
     "new people. Use it only on a server of your own. Its matches stay out of the scores, unless\n"
     "--keep-results is given. On loopback it uses no TLS, unless --tls is given.\n"},
    {"find", command_find, "[--port N]",
     "Search the local network for two seconds, and print each server as a line of JSON.",
     "It finds servers on one port: 1980, unless given.\n"},
    {"trust", command_trust, "ADDRESS [--fingerprint SHA256] [--same-server] [--forget]",
     "Accept a server's certificate, and print its fingerprint as JSON.",
     "It accepts the one that the server shows now, or with --fingerprint the one that its host\n"
     "read out from the server's log. A new certificate counts as a new server; --same-server\n"
     "says otherwise: it is then accepted at every address that had the old one, and gets the\n"
     "secrets that you made at this address. --forget makes the next visit a first one.\n"},
    {"names list", command_names_list, "", "Print your names and their servers as JSON lines.",
     NULL},
    {"names code", command_names_code, "ADDRESS --name NAME",
     "Print a one-time code that lets a browser or another computer have one of your names too.",
     "It works for 10 minutes. --password, --tls and --plain are as for `bot`.\n"},
    {"names take", command_names_take, "ADDRESS --name NAME --code CODE",
     "Get a name on this computer, by a code from another device or from the host.",
     "--password, --tls and --plain are as for `bot`.\n"},
    {"names export", command_names_export, "[--name NAME] [--server ADDRESS] [-o FILE]",
     "Print your names with their secrets, to take to another computer.",
     "Whoever has this text can play as you. -o writes a new file that only you can read.\n"},
    {"names import", command_names_import, "FILE", "Take in names from `names export`.",
     "FILE may be - for standard input.\n"},
    {"arcade decide", command_arcade_decide, "[FILE]",
     "Print the target and the turn that a ghost chooses, for each row of a CSV table.",
     "The table comes from FILE or standard input. Its columns are ghost, mode, elroy, ghost_x,\n"
     "ghost_y, ghost_dir, pac_x, pac_y, pac_dir, blinky_x and blinky_y, in the arcade's screen\n"
     "tiles. The output's columns are target_x, target_y and next_dir.\n"},
    {"arcade trace", command_arcade_trace, "[--level N] [FILE]",
     "Play the classic maze from a CSV table of stick moves, and print every frame.",
     "The table comes from FILE or standard input. Its stick column holds up, down, left, right\n"
     "or none for each frame. The level is 1 to 255 (default: 1). Positions are the arcade's\n"
     "screen pixels. A trace is one life: it ends with the frame of a death or of the last dot.\n"},
    {"maze check", command_maze_check, "MAZE [--legend L]",
     "Print a maze's size, dots and warnings as JSON, or say where it is broken.", MAZE_HELP},
    {"maze convert", command_maze_convert, "MAZE [--legend L]",
     "Print a maze in the game's own format.", MAZE_HELP},
    {"maze generate", command_maze_generate, "--seed N [--size WxH]",
     "Print a new maze in the game's own format.",
     "The same seed and size always give the same maze. The size is 28x31 unless given, and may\n"
     "be from 13x11 to 1024x1024. A match takes up to 64x64.\n"},
    {"path", command_path, "MAZE [--algo A] [--moves 4|8] [--legend L] [QUERIES]",
     "Print the length of the shortest path for each row of a table, or none.",
     "The table has the columns from_x, from_y, to_x and to_y, counted from 0 at the top left.\n"
     "It comes from QUERIES or standard input. It may also be a Moving AI .scen file, for which\n"
     "--moves is 8 unless given.\n"
     "Paths do not wrap at the edges. The defaults are astar and 4. With 8 moves a diagonal\n"
     "costs the square root of 2, and needs both tiles beside it free.\n\n"
     "A is dijkstra, astar, fast or field, which are exact; hpa, which may be a little long;\n"
     "or navmesh, which goes at any angle.\n\n"
     "MAZE is a file or the name of a maze, as for `maze check`.\n"},
    {"quiz check", command_quiz_check, "FILE",
     "Print a CSV file's questions as the game reads them, or name the line that is wrong.",
     "The columns are question, a, b, c, d, answer and, if you like, explanation. The answer is\n"
     "a letter, a number or the right choice's text. Each question is one line of JSON, and the\n"
     "last line counts them.\n"},
    {"replay get", command_replay_get, "ADDRESS MATCH -o FILE",
     "Download a match's replay from a server.",
     "MATCH is the id in the match's result. FILE may be - for standard output.\n"},
    {"replay verify", command_replay_verify, "FILE",
     "Run a replay's match again from its inputs, and print the result as JSON.",
     "It fails unless every frame, the scores and the winner come out as they were recorded.\n"},
    {"scores", command_scores, "ADDRESS [--csv] [--people | --bots]",
     "Print everyone who has finished a match on a server, best first, as JSON or CSV.",
     "People and bots are ranked apart, and the people come first. --people or --bots lists one\n"
     "ladder.\n"},
    {"simulate", command_simulate,
     "--matches N --players BOT,BOT [--jobs N] [--replay FILE] " MATCH_OPTIONS,
     "Play bots against each other offline, at full speed, and print the tally as JSON.",
     "Each BOT takes a seat. --replay keeps a single match. --jobs is the number of threads\n"
     "(default: one for each core) and does not change the result. The first match has --seed as\n"
     "its seed, and the others' seeds follow from it. Modes with lives stop after 10 levels,\n"
     "unless --rounds says otherwise.\n\n" PROGRAM_HELP},
    {"grade", command_grade,
     "--submissions FOLDER --out FOLDER [--against LEVEL]... [--matches N] " MATCH_OPTIONS,
     "Play every submission in the same matches, and write a row for each in grades.csv.",
     "Each folder in --submissions holds a bot.py or a program named bot. Downloads from Moodle "
     "and\n"
     "Canvas work as they are unpacked. Run it again to grade only what is new or changed.\n"
     "  --against LEVEL     an opponent, such as easy or hard; may be repeated (default: normal)\n"
     "  --matches N         against each of them (default: 20)\n"
     "  --roster FILE       a class list, for the students' ids and those who handed in nothing\n"
     "  --again             play everything again, also under other options\n"
     "  --jobs N            matches at once (default: one for each core)\n"
     "  --move-ms N         the time that a bot has for each answer (default: 1000)\n"
     "  --show-stderr       pass on what bots write to standard error\n"
     "The seed is 1 unless given. Modes with lives stop after 10 levels, unless --rounds says\n"
     "otherwise.\n\n" SANDBOX_HELP},
    {"tournament list", command_tournament_list, "ADDRESS",
     "Print a server's tournaments as JSON lines.", NULL},
    {"tournament start", command_tournament_start, "ADDRESS ID",
     "Start a server's tournament now, with those who have entered.", HOST_HELP},
    {"tournament cancel", command_tournament_cancel, "ADDRESS ID",
     "Call a server's tournament off. Its results so far stay.", HOST_HELP},
    {"tournament finish", command_tournament_finish, "ADDRESS ID",
     "End a drop-in's time now. Its running matches are played out, and count.", HOST_HELP},
    {"tournament withdraw", command_tournament_withdraw, "ADDRESS ID NAME",
     "Take a player out of a server's tournament for good. Their results stay.", HOST_HELP},
    {"tournament correct", command_tournament_correct, "ADDRESS ID FIXTURE (WINNER | --draw)",
     "Change who won a match of a server's tournament.",
     "FIXTURE is the match's `fixture` in `tournament export`.\n" HOST_HELP},
    {"tournament export", command_tournament_export, "ADDRESS ID [--roster FILE] [--out FOLDER]",
     "Print a server's tournament as it stands, and keep its tables and replays.",
     "--roster FILE adds the students' ids to the tables. The server never has them.\n"},
    {"tournament resume", command_tournament_resume,
     "ADDRESS ID [--player NAME=BOT]... [--out FOLDER]",
     "Run those bots in a server's tournament again, and follow it to its end.",
     "--roster FILE and --submissions FOLDER name bots too, as for `tournament`.\n\n" PROGRAM_HELP
     "\n" SANDBOX_HELP},
    {"tournament", command_tournament,
     "--format F --player NAME=BOT... [--server ADDRESS] [--out FOLDER] " MATCH_OPTIONS,
     "Hold a tournament, here at full speed or on a server, and print the standings as JSON.",
     "  --format F          round-robin (default), knockout, swiss, or on a server drop-in\n"
     "  --player NAME=BOT   one for each of 2 to 256 players, the best seed first\n"
     "  --roster FILE       or take them from a class list in CSV, with an added column bot\n"
     "  --submissions FOLDER or take them from a folder, as `grade` does\n"
     "  --games N           games for each pairing, in pairs with swapped seats: 1, 2, 4 and so\n"
     "                      on (default: 2 with --submissions, else 1). Not on a server\n"
     "  --shuffle           draw the seeding by lot\n"
     "  --swiss-rounds N    up to half the players (default: as many as a knockout has)\n"
     "  --out FOLDER        keep the tables and every replay there. After an interruption, the\n"
     "                      same command goes on where it stopped\n"
     "  --jobs N            matches at once (default: one for each core)\n\n"
     "With --server ADDRESS that server holds it, in real time, and people can take part:\n"
     "  --invite NAME       keep a place for someone, who plays from their own computer. A new\n"
     "                      name gets a code, for the player's --code\n"
     "  --open              let anyone enter from the lobby until it starts\n"
     "  --most N            so many at most; it starts when it is full\n"
     "  --start-in SECONDS  start then at the latest\n"
     "  --start-by-hand     do not start when it is full; wait for `tournament start`\n"
     "  --minutes N         how long a drop-in runs. It starts at once, and anyone may enter\n"
     "  --title TEXT        its name in the lobby\n"
     "  --no-show-seconds N the time to come to each match (default: 120)\n"
     "  --detach            print the new tournament as JSON, and do not wait for its "
     "end\n" HOST_HELP
     "See also `tournament list`, `start`, `finish`, `cancel`, `withdraw`, `correct`, `export`\n"
     "and `resume`.\n\n" PROGRAM_HELP "\n" SANDBOX_HELP},
};

static int fail(const error_text_t *error)
{
    fprintf(stderr, PROGRAM ": %s\n", error->text);
    return EXIT_FAILURE;
}

static bool is_help(const char *word)
{
    return word && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0);
}

static bool first_word_is(const tool_command_t *command, const char *word)
{
    size_t length = strcspn(command->name, " ");
    return strlen(word) == length && strncmp(command->name, word, length) == 0;
}

/* Lists the commands that start with the word, or all of them for NULL. */
static void print_commands(FILE *out, const char *word)
{
    fprintf(out, "Usage: " PROGRAM " COMMAND [ARGUMENTS]\n\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const tool_command_t *command = &COMMANDS[i];
        if (!word || first_word_is(command, word)) {
            fprintf(out, "  %s %s\n      %s\n", command->name, command->arguments,
                    command->summary);
        }
    }
    fprintf(out, "\nEach command has its own --help. --version prints the version.\n");
}

static int run_command(const tool_command_t *command, char **words)
{
    for (char **word = words; *word; word++) {
        if (is_help(*word)) {
            printf("Usage: " PROGRAM " %s %s\n\n%s\n", command->name, command->arguments,
                   command->summary);
            if (command->details) {
                printf("\n%s", command->details);
            }
            if (strncmp(command->arguments, "ADDRESS", strlen("ADDRESS")) == 0 &&
                command->run != command_trust) {
                printf("\n%s", PASSWORD_HELP);
            }
            if (strstr(command->arguments, MATCH_OPTIONS)) {
                bytes_t help = {0};
                settings_help(&help);
                printf("\nMatch options:\n%s", bytes_text(&help));
                bytes_free(&help);
            }
            return EXIT_SUCCESS;
        }
    }
    args_t args = {.rest = words};
    error_text_t error = {0};
    bool done = command->run(&args, &error);
    if (args.failed) {
        fail(&args.error);
        fprintf(stderr, "Usage: " PROGRAM " %s %s\n", command->name, command->arguments);
        return EXIT_USAGE;
    }
    return done ? EXIT_SUCCESS : error.text[0] ? fail(&error) : EXIT_FAILURE;
}

static int run(char **words)
{
    if (!words[0] || is_help(words[0]) || strcmp(words[0], "help") == 0) {
        print_commands(words[0] ? stdout : stderr, NULL);
        return words[0] ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf(PROGRAM " " PRODUCT_VERSION "\n");
        return EXIT_SUCCESS;
    }
    const char *group = NULL;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (first_word_is(&COMMANDS[i], words[0])) {
            const char *second = strchr(COMMANDS[i].name, ' ');
            if (!second || (words[1] && strcmp(second + 1, words[1]) == 0)) {
                return run_command(&COMMANDS[i], words + (second ? 2 : 1));
            }
            group = words[0];
        }
    }
    if (group && is_help(words[1])) {
        print_commands(stdout, group);
        return EXIT_SUCCESS;
    }
    error_text_t error;
    if (group && !words[1]) {
        error_set(&error, "\"%s\" needs a second word", group);
    } else {
        error_set(&error, "unknown command \"%s%s%s\"", words[0], group ? " " : "",
                  group ? words[1] : "");
    }
    fail(&error);
    print_commands(stderr, group);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    system_prepare_process();
    int status = run(argv + (argc > 0));
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_text_t error;
        error_set(&error, "cannot write the output: %s", strerror(errno ? errno : EIO));
        return fail(&error);
    }
    return status;
}
