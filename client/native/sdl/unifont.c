#include "client/native/sdl/unifont.h"

#include "base/numbers.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_SLOTS = 4096, PLANE_SIZE = 0x10000, FACES = 2 };

/* One face has Unicode's first plane. The other has the rest, such as emoji. */
static const char *const PATTERNS[FACES] = {"Unifont:outline=true", "Unifont Upper:outline=true"};

typedef struct {
    bool exists;
    glyph_bitmap_t bitmap;
} cached_glyph_t;

static struct {
    bool started, sought[FACES], complained;
    TTF_Font *faces[FACES];
    cached_glyph_t cache[CACHE_SLOTS];
} fonts;

/* It lists the fonts of that name, because the "best match" would be any font if there is none. */
static TTF_Font *open_face(int32_t face)
{
    fonts.started = fonts.started || TTF_Init() == 0;
    const char *folder = getenv("PACBATTLE_FONTS");
    FcConfig *config = folder ? FcInitLoadConfig() : FcInitLoadConfigAndFonts();
    if (folder) {
        FcConfigAppFontAddDir(config, (const FcChar8 *)folder);
    }
    FcPattern *pattern = FcNameParse((const FcChar8 *)PATTERNS[face]);
    FcObjectSet *wanted = FcObjectSetBuild(FC_FILE, NULL);
    FcFontSet *found = FcFontList(config, pattern, wanted);
    FcChar8 *path = NULL;
    if (found->nfont > 0) {
        FcPatternGetString(found->fonts[0], FC_FILE, 0, &path);
    }
    TTF_Font *font = path ? TTF_OpenFont((const char *)path, UNIFONT_SIDE) : NULL;
    FcFontSetDestroy(found);
    FcObjectSetDestroy(wanted);
    FcPatternDestroy(pattern);
    FcConfigDestroy(config);
    return font;
}

static TTF_Font *face_for(int32_t character)
{
    int32_t face = character >= PLANE_SIZE;
    if (!fonts.sought[face]) {
        fonts.sought[face] = true;
        fonts.faces[face] = open_face(face);
    }
    return fonts.faces[face];
}

/* The image starts at the pen, or at the ink if that lies further left. */
static void copy_dots(const SDL_Surface *image, int32_t start, glyph_bitmap_t *bitmap)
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

static cached_glyph_t load(int32_t character)
{
    glyph_bitmap_t bitmap = {.character = character};
    TTF_Font *font = face_for(character);
    int left = 0;
    int advance = 0;
    if (!font || !TTF_GlyphIsProvided32(font, (Uint32)character) ||
        TTF_GlyphMetrics32(font, (Uint32)character, &left, NULL, NULL, NULL, &advance) != 0) {
        return (cached_glyph_t){false, bitmap};
    }
    bitmap.cell = (int8_t)clamp_i32(advance, 0, UNIFONT_SIDE);
    SDL_Surface *image =
        TTF_RenderGlyph32_Solid(font, (Uint32)character, (SDL_Color){255, 255, 255, 255});
    if (image) {
        copy_dots(image, clamp_i32(left, -UNIFONT_SIDE, 0), &bitmap);
        SDL_FreeSurface(image);
    }
    return (cached_glyph_t){true, bitmap};
}

const glyph_bitmap_t *unifont_find(int32_t character)
{
    if (character <= ' ') {
        return NULL;
    }
    cached_glyph_t *slot = &fonts.cache[character % CACHE_SLOTS];
    if (slot->bitmap.character != character) {
        *slot = load(character);
    }
    return slot->exists ? &slot->bitmap : NULL;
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
