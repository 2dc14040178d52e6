#include "server/io/admin_finder.h"

#include "base/lines.h"
#include "platform/fingerprint.h"
#include "server/io/admin_socket.h"
#include "server/io/paths.h"

#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LINK_FOLDER "servers/"

/* False where the flags alone say where the socket is. Two servers can share a settings file if
 * each has its own --data, so that is part of the name. */
static bool link_path(const server_options_t *options, char link[PATH_SIZE])
{
    if (!options->config_file || options_flag(options, "admin.socket")) {
        return false;
    }
    char paths[2][PATH_SIZE] = {0};
    path_resolve(options->config_file, paths[0]);
    if (options_flag(options, "server.data")) {
        path_resolve(options_flag(options, "server.data"), paths[1]);
    }
    uint8_t hash[SHA256_DIGEST_LENGTH] = {0};
    SHA256((const uint8_t *)paths, sizeof paths, hash);
    char name[32] = LINK_FOLDER;
    hex_format(hash, sizeof(uint64_t), name + strlen(LINK_FOLDER));
    return user_path(FOLDER_STATE, name, link);
}

void admin_link_make(const server_options_t *options, const char *socket)
{
    char link[PATH_SIZE];
    char target[PATH_SIZE];
    error_text_t error;
    path_make_absolute(socket, target);
    if (link_path(options, link) && file_make_folders_above(link, &error)) {
        uv_fs_t request;
        unlink(link);
        uv_fs_symlink(NULL, &request, target, link, 0, NULL);
        uv_fs_req_cleanup(&request);
    }
}

void admin_link_remove(const server_options_t *options)
{
    char link[PATH_SIZE];
    if (link_path(options, link)) {
        unlink(link);
    }
}

bool admin_ask_path(const char *socket, const char *kind, char path[PATH_SIZE])
{
    bytes_t text = {0};
    error_text_t error;
    bool answered = admin_socket_call(socket, (const char *[]){"files", NULL}, &text, &error) == 0;
    path[0] = 0;
    for (lines_t lines = {.rest = bytes_span(&text)}; answered && lines_next(&lines);) {
        if (span_take_prefix(&lines.line, kind) && span_take_prefix(&lines.line, "\t")) {
            snprintf(path, PATH_SIZE, "%.*s", (int)lines.line.size, (const char *)lines.line.data);
        }
    }
    bytes_free(&text);
    return path[0];
}

/* A command such as `erase` must never go to another server by a guess. */
static bool runs_with(const char *socket, const char *config_file)
{
    char its_file[PATH_SIZE];
    char resolved[2][PATH_SIZE];
    if (!admin_ask_path(socket, "config", its_file)) {
        return false;
    }
    path_resolve(its_file, resolved[0]);
    path_resolve(config_file, resolved[1]);
    return strcmp(resolved[0], resolved[1]) == 0;
}

void admin_find_socket(const server_options_t *options, char socket[PATH_SIZE])
{
    if (link_path(options, socket) && runs_with(socket, options->config_file)) {
        return;
    }
    configuration_t places;
    bool is_sure = options_locate(options, &places) || options_flag(options, "admin.socket") ||
                   options_flag(options, "server.data");
    admin_socket_path(&places, socket);
    if (!is_sure && !runs_with(socket, options->config_file)) {
        socket[0] = 0;
    }
}
