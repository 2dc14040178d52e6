#include "client/tool/folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

int folder_list(const char *path, size_t most, string_list_t *names)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return errno;
    }
    for (const struct dirent *entry; names->count <= most && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            STRING_LIST_ADD(names, entry->d_name);
        }
    }
    closedir(folder);
    string_list_sort(names);
    return names->count > most ? E2BIG : 0;
}

bool path_real(const char *path, char resolved[PATH_SIZE])
{
    uv_fs_t request;
    bool found = uv_fs_realpath(NULL, &request, path, NULL) == 0 &&
                 snprintf(resolved, PATH_SIZE, "%s", (const char *)request.ptr) < PATH_SIZE;
    uv_fs_req_cleanup(&request);
    return found;
}

bool path_real_nearest(const char *path, char resolved[PATH_SIZE])
{
    char nearest[PATH_SIZE];
    snprintf(nearest, sizeof nearest, "%s", path);
    while (!path_real(nearest[0] ? nearest : ".", resolved)) {
        if (!nearest[0]) {
            return false;
        }
        char *slash = strrchr(nearest, '/');
        *(slash ? slash + (slash == nearest) : nearest) = 0;
    }
    return true;
}

bool path_is_within(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == 0 || path[length] == '/');
}

/* The walk keeps a list of what is still to be seen, so it needs no recursion. */
typedef struct {
    EVP_MD_CTX *hash;
    string_list_t files; /* in pairs: the path, and the bot's name for it */
    int64_t size;
    error_text_t *error;
} walk_t;

static bool hash_file(walk_t *walk, const char *path, const char *name)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    uint8_t block[65536];
    ssize_t size = -1;
    while (file >= 0 && (size = read(file, block, sizeof block)) > 0) {
        EVP_DigestUpdate(walk->hash, block, (size_t)size);
    }
    bool done = size == 0 || FAIL(walk->error, "cannot read %.100s: %s", name, strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return done;
}

static bool enter_folder(walk_t *walk, const char *path, const char *name)
{
    int32_t depth = 0;
    for (const char *rest = name; *rest; rest++) {
        depth += *rest == '/';
    }
    if (depth > BOT_DEPTH_MAX) {
        return FAIL(walk->error, "its folders are more than %d deep", BOT_DEPTH_MAX);
    }
    string_list_t names = {0};
    int status_code = folder_list(path, BOT_FILES_MAX - walk->files.count / 2, &names);
    for (size_t i = 0; i < names.count && !status_code; i++) {
        /* Python fills it whenever someone tries the bot out, which is no change. */
        if (strcmp(names.items[i], "__pycache__") != 0) {
            string_list_printf(&walk->files, "%s/%s", path, names.items[i]);
            string_list_printf(&walk->files, "%s/%s", name, names.items[i]);
        }
    }
    string_list_free(&names);
    if (status_code == E2BIG) {
        return FAIL(walk->error, "it has more than %d files", BOT_FILES_MAX);
    }
    return !status_code || FAIL(walk->error, "cannot read %.100s: %s", name, strerror(status_code));
}

static bool visit(walk_t *walk, const char *path, const char *name)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        return FAIL(walk->error, "cannot read %.100s: %s", name, strerror(errno));
    }
    int64_t size = S_ISREG(status.st_mode) ? status.st_size : -1;
    char target[PATH_SIZE] = "";
    if (S_ISLNK(status.st_mode) && readlink(path, target, sizeof target - 1) < 0) {
        return FAIL(walk->error, "cannot read %.100s: %s", name, strerror(errno));
    }
    bytes_t head = {0};
    bytes_printf(&head, "%s%c%s%c%lld%c", name, 0, target, 0, (long long)size, 0);
    EVP_DigestUpdate(walk->hash, head.data, head.size);
    bytes_free(&head);
    if (size > BOT_SIZE_MAX - walk->size) {
        return FAIL(walk->error, "it is larger than %d MiB", BOT_SIZE_MAX >> 20);
    }
    if (size >= 0) {
        walk->size += size;
        return hash_file(walk, path, name);
    }
    return !S_ISDIR(status.st_mode) || enter_folder(walk, path, name);
}

bool bot_files_digest(const string_list_t *files, char digest[DIGEST_TEXT_SIZE],
                      error_text_t *error)
{
    if (files->count / 2 > BOT_FILES_MAX) {
        return FAIL(error, "it has more than %d files", BOT_FILES_MAX);
    }
    walk_t walk = {.hash = EVP_MD_CTX_new(), .error = error};
    string_list_add_all(&walk.files, (const char *const *)files->items);
    bool done = (walk.hash && EVP_DigestInit(walk.hash, EVP_sha256())) ||
                FAIL(error, "OpenSSL has no SHA-256");
    for (size_t i = 0; done && i < walk.files.count; i += 2) {
        done = visit(&walk, walk.files.items[i], walk.files.items[i + 1]);
    }
    uint8_t sum[EVP_MAX_MD_SIZE];
    done = done && EVP_DigestFinal(walk.hash, sum, NULL);
    for (size_t i = 0; done && i < DIGEST_TEXT_SIZE / 2; i++) {
        snprintf(digest + 2 * i, 3, "%02x", sum[i]);
    }
    EVP_MD_CTX_free(walk.hash);
    string_list_free(&walk.files);
    return done;
}
