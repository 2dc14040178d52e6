/* The small readers of text. The first byte picks one by its letter in READERS. Those that take a
 * path get a file or a socket in a temporary folder. No bot's command is ever run. */
#include "tests/fuzz/fuzz_target.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/text.h"
#include "client/native/record_file.h"
#include "client/tool/external_bot/bot_protocol.h"
#include "client/tool/tournament/journal.h"
#include "platform/search_packet.h"
#include "server/io/admin_commands.h"
#include "server/io/ban_file.h"
#include "server/io/config_file.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { SHORT_PATH_SIZE = 100 };

static char folder[] = "/tmp/pacbattle-fuzz-XXXXXX";
static char file_path[SHORT_PATH_SIZE], socket_path[SHORT_PATH_SIZE];

static void remove_folder(void)
{
    unlink(file_path);
    unlink(socket_path);
    rmdir(folder);
}

static void make_folder_once(void)
{
    if (!file_path[0]) {
        REQUIRE(mkdtemp(folder));
        /* Only a journal's name matters. */
        snprintf(file_path, sizeof file_path, "%s/journal.jsonl", folder);
        snprintf(socket_path, sizeof socket_path, "%s/admin.sock", folder);
        atexit(remove_folder);
    }
}

/* Not file_replace(), which waits for the disk. */
static const char *as_file(span_t text)
{
    make_folder_once();
    unlink(file_path);
    FILE *file = fopen(file_path, "wb");
    REQUIRE(file && fwrite(text.data, 1, text.size, file) == text.size && fclose(file) == 0);
    return file_path;
}

static bool read_settings(span_t text, error_text_t *error)
{
    configuration_t configuration = configuration_defaults();
    int32_t lines[SETTINGS_MAX] = {0};
    if (!config_file_parse(text, "folder/pacbattle.ini", &configuration, lines, error)) {
        return false;
    }
    bytes_t shown = {0};
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        setting_format(setting, &configuration, &shown);
    }
    bytes_free(&shown);
    return configuration_check(&configuration, error);
}

static bool rewrite_bans(span_t text, bytes_t *out, error_text_t *error)
{
    bans_t bans;
    bool read = ban_file_read(as_file(text), &bans, error);
    bytes_add_text(out, "version 1\n");
    for (int32_t i = 0; i < bans.count; i++) {
        ban_format(&bans.items[i], out);
        bytes_add_byte(out, '\n');
    }
    bans_free(&bans);
    return read;
}

static bool read_bans(span_t text, error_text_t *error)
{
    bytes_t once = {0}, twice = {0};
    bool read = rewrite_bans(text, &once, error);
    REQUIRE(!read || (rewrite_bans(bytes_span(&once), &twice, error) &&
                      strcmp(bytes_text(&once), bytes_text(&twice)) == 0));
    bytes_free(&once);
    bytes_free(&twice);
    return read;
}

/* Reads a command and its operands as the server does, but carries nothing out. */
static void check_command(void *context, admin_call_t *call, const char *const *words)
{
    (void)context;
    error_text_t error;
    ban_t ban;
    bool usable = admin_check_usage(words, &error) &&
                  (!words[1] || !words[2] || ban_parse(words[1], words[2], &ban, &error));
    if (!usable) {
        require_reason(&error);
    }
    admin_answer(call, !usable, "");
}

static bool read_admin_request(span_t text, error_text_t *error)
{
    static admin_socket_t *admin;
    make_folder_once();
    uv_loop_t *loop = uv_default_loop();
    admin = admin ? admin : admin_socket_open(loop, socket_path, check_command, NULL, error);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    text_copy(address.sun_path, sizeof address.sun_path, socket_path);
    int caller = socket(AF_UNIX, SOCK_STREAM, 0);
    REQUIRE(admin && caller >= 0);
    REQUIRE(connect(caller, (struct sockaddr *)&address, sizeof address) == 0);
    REQUIRE(write(caller, text.data, text.size) == (ssize_t)text.size);
    shutdown(caller, SHUT_WR);
    char status = 0;
    while (recv(caller, &status, 1, MSG_DONTWAIT) < 0) {
        uv_run(loop, UV_RUN_NOWAIT);
    }
    uv_run(loop, UV_RUN_NOWAIT);
    close(caller);
    REQUIRE(status >= '0' && status <= '2');
    return true;
}

static bool read_bot_answer(span_t text, error_text_t *error)
{
    program_answer_t answer;
    bool read = bot_protocol_read_answer(text, &answer, error);
    REQUIRE((int32_t)answer.stick >= 0 && (int32_t)answer.stick < STICKS);
    REQUIRE(answer.annotation.mark_count <= TILE_MARKS_MAX &&
            text_printable_length(span_of_text(answer.annotation.note)) >= 0);
    return read;
}

static bool take_order(tournament_args_t *order, char **words, error_text_t *error)
{
    args_t args = {.rest = words};
    return tournament_args_read(&args, order, error) ||
           (args.failed && FAIL(error, "%s", args.error.text));
}

static bool read_roster(span_t text, error_text_t *error)
{
    char *words[] = {"--seed=1", "--roster", (char *)as_file(text), NULL};
    tournament_args_t *order = alloc_zeroed(1, sizeof *order);
    bool read = take_order(order, words, error);
    tournament_args_free(order);
    free(order);
    return read;
}

/* The order takes its format from the journal, which would otherwise be refused at once. */
static bool read_journal(span_t text, error_text_t *error)
{
    static tournament_args_t order;
    if (!order.folder) {
        char *words[] = {"--player=A=easy",
                         "--player=B=easy",
                         "--player=C=easy",
                         "--player=D=easy",
                         "--player=E=easy",
                         "--out",
                         folder,
                         NULL};
        REQUIRE(take_order(&order, words, error));
    }
    bytes_t copy = {0};
    bytes_add(&copy, text.data, text.size);
    order.plan.format = 0;
    for (int32_t format = 0; format <= FORMAT_SWISS; format++) {
        order.plan.format =
            strstr(bytes_text(&copy), FORMAT_NAMES[format]) ? format : order.plan.format;
    }
    as_file(text);
    journal_t journal;
    bool read = journal_open(&journal, &order, error);
    journal.folder = NULL; /* so the tables are not written to the disk */
    REQUIRE(!read || journal_export(&journal, &order, &copy, error));
    journal_close(&journal);
    bytes_free(&copy);
    return read;
}

static bool read_address(span_t text, error_text_t *error)
{
    bytes_t copy = {0};
    bytes_add(&copy, text.data, text.size);
    address_t address, again;
    bool read = address_parse(bytes_text(&copy), &address, error);
    if (read) {
        char shown[ADDRESS_TEXT_SIZE];
        address_format(&address, shown);
        REQUIRE(address_parse(shown, &again, error) && again.port == address.port &&
                strcmp(again.host, address.host) == 0 && strcmp(again.room, address.room) == 0);
    }
    bytes_free(&copy);
    return read;
}

static bool starts_with_address(const record_row_t *row)
{
    return record_file_is_address(row->cells[0]);
}

static bool read_table(span_t text, error_text_t *error)
{
    static const record_format_t format = {"servers", 1, 3, 8, starts_with_address, false};
    record_file_t table = {0};
    bool read = record_file_parse(&format, text, "servers", &table, error);
    record_file_free(&table);
    return read;
}

static bool read_search_answer(span_t bytes, error_text_t *error)
{
    (void)error;
    search_packet_t packet;
    REQUIRE(!search_packet_read(SEARCH_ANSWER, bytes, &packet) ||
            text_printable_length(span_of_text(packet.name)) >= 0);
    return true;
}

static const struct {
    uint8_t letter;
    bool (*read)(span_t text, error_text_t *error);
} READERS[] = {
    {'i', read_settings},   {'b', read_bans},   {'a', read_admin_request},
    {'m', read_bot_answer}, {'r', read_roster}, {'j', read_journal},
    {'l', read_address},    {'t', read_table},  {'s', read_search_answer},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t i = 0; size > 0 && i < COUNT_OF(READERS); i++) {
        error_text_t error = {""};
        if (data[0] == READERS[i].letter &&
            !READERS[i].read(span_skip((span_t){data, size}, 1), &error)) {
            require_reason(&error);
        }
    }
    return 0;
}
