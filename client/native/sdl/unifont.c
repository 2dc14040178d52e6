#include "client/native/sdl/unifont.h"

#include "base/numbers.h"
#include "platform/files.h"

#include <SDL_ttf.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_SLOTS = 4096, PLANE_SIZE = 0x10000, FACES = 2 };

/* Those without a leading slash are in the user's home. */
static const char *const FOLDERS[] = {
    "/usr/share/fonts", "/usr/local/share/fonts", ".local/share/fonts",
    ".fonts",           "Library/Fonts",          "/Library/Fonts",
};
static const char *const DEPTHS[] = {"", "*/", "*/*/"};

/* One face has the first plane, and the other the rest, such as emoji. */
static const char *const FILES[FACES][2] = {
    {"[Uu]nifont.[ot]tf", "unifont-[0-9]*.[ot]tf"},
    {"[Uu]nifont_[Uu]pper.[ot]tf", "unifont_upper-[0-9]*.[ot]tf"},
};

static struct {
    bool started, sought[FACES], complained;
    TTF_Font *faces[FACES];
    bitmap_t cache[CACHE_SLOTS];
} fonts;

static TTF_Font *open_in(const char *root, const char *folder, int32_t face)
{
    TTF_Font *font = NULL;
    for (size_t i = 0; !font && i < 2 * COUNT_OF(DEPTHS); i++) {
        char pattern[PATH_SIZE];
        glob_t found = {0};
        snprintf(pattern, sizeof pattern, "%s/%s/%s%s", root, folder, DEPTHS[i / 2],
                 FILES[face][i % 2]);
        if (glob(pattern, 0, NULL, &found) == 0) {
            font = TTF_OpenFont(found.gl_pathv[0], UNIFONT_SIDE);
        }
        globfree(&found);
    }
    return font;
}

static TTF_Font *seek(int32_t face)
{
    fonts.started = fonts.started || TTF_Init() == 0;
    const char *chosen = getenv("PACBATTLE_FONTS");
    if (chosen) {
        return open_in(chosen, ".", face);
    }
    const char *home = getenv("HOME");
    TTF_Font *font = NULL;
    for (size_t i = 0; !font && i < COUNT_OF(FOLDERS); i++) {
        font = open_in(FOLDERS[i][0] != '/' && home ? home : "", FOLDERS[i], face);
    }
    return font;
}

static TTF_Font *face_for(int32_t character)
{
    int32_t face = character >= PLANE_SIZE;
    if (!fonts.sought[face]) {
        fonts.sought[face] = true;
        fonts.faces[face] = seek(face);
    }
    return fonts.faces[face];
}

/* The image starts at the pen, or at the ink if that lies further left. */
static void copy_dots(const SDL_Surface *image, int32_t start, bitmap_t *bitmap)
{
    uint32_t rows[UNIFONT_SIDE] = {0};
    uint32_t columns = 0;
    for (int32_t y = 0; y < min_i32(image->h, UNIFONT_SIDE); y++) {
        const uint8_t *row = (const uint8_t *)image->pixels + (ptrdiff_t)y * image->pitch;
        for (int32_t x = 0; x < min_i32(image->w, 2 * UNIFONT_SIDE); x++) {
            rows[y] |= (uint32_t)(row[x] != 0) << x;
        }
        columns |= rows[y];
    }
    if (columns) {
        int32_t first = __builtin_ctz(columns);
        bitmap->left = (int8_t)(start + first);
        bitmap->width = (int8_t)min_i32(32 - __builtin_clz(columns) - first, UNIFONT_SIDE);
        for (int32_t y = 0; y < UNIFONT_SIDE; y++) {
            bitmap->rows[y] = (uint16_t)(rows[y] >> first);
        }
    }
}

static bitmap_t load(int32_t character)
{
    bitmap_t bitmap = {.character = character};
    TTF_Font *font = face_for(character);
    int left = 0;
    int advance = 0;
    if (!font || !TTF_GlyphIsProvided32(font, (Uint32)character) ||
        TTF_GlyphMetrics32(font, (Uint32)character, &left, NULL, NULL, NULL, &advance) != 0) {
        return bitmap;
    }
    bitmap.exists = true;
    bitmap.cell = (int8_t)clamp_i32(advance, 0, UNIFONT_SIDE);
    SDL_Surface *image =
        TTF_RenderGlyph32_Solid(font, (Uint32)character, (SDL_Color){255, 255, 255, 255});
    if (image) {
        copy_dots(image, clamp_i32(left, -UNIFONT_SIDE, 0), &bitmap);
        SDL_FreeSurface(image);
    }
    return bitmap;
}

const bitmap_t *unifont_find(int32_t character)
{
    if (character <= ' ') {
        return NULL;
    }
    bitmap_t *slot = &fonts.cache[character % CACHE_SLOTS];
    if (slot->character != character) {
        *slot = load(character);
    }
    return slot->exists ? slot : NULL;
}

bool unifont_take_complaint(void)
{
    bool missed = (fonts.sought[0] && !fonts.faces[0]) || (fonts.sought[1] && !fonts.faces[1]);
    bool fresh = missed && !fonts.complained;
    fonts.complained = missed;
    return fresh;
}

void unifont_close(void)
{
    for (int32_t face = 0; face < FACES; face++) {
        if (fonts.faces[face]) {
            TTF_CloseFont(fonts.faces[face]);
        }
    }
    if (fonts.started) {
        TTF_Quit();
    }
    memset(&fonts, 0, sizeof fonts);
}
