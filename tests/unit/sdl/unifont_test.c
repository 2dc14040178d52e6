#include "base/numbers.h"
#include "base/text.h"
#include "client/native/sdl/bidi.h"
#include "client/native/sdl/unifont.h"
#include "client/render/draw/font.h"

#include <criterion/criterion.h>
#include <stdlib.h>

TestSuite(unifont, .fini = unifont_close);

static const gfx_t GFX = {.find_glyph = unifont_find, .arrange_line = bidi_arrange};

static void expect_glyphs(const char *text, const int32_t *expected, int32_t count)
{
    int32_t glyphs[GFX_LINE_MAX];
    cr_assert_eq(font_arrange((font_t){12, false, &GFX}, span_of_text(text), glyphs), count);
    cr_expect_arr_eq(glyphs, expected, count * sizeof *glyphs, "%s", text);
}

Test(unifont, hebrew_turns_round_but_not_its_numbers_or_its_neighbours)
{
    expect_glyphs("a \u05D0\u05D112 b", (int32_t[]){'a', ' ', '1', '2', 0x5D1, 0x5D0, ' ', 'b'}, 8);
    expect_glyphs("\u05D0\u05B8\u05D1", (int32_t[]){0x5D1, 0x5D0, 0x5B8}, 3);
    expect_glyphs("\xFF\u05D0\xFF", (int32_t[]){-1, 0x5D0, -1}, 3);
}

Test(unifont, a_number_after_a_hebrew_name_stays_after_it)
{
    expect_glyphs("\u05D0 \u05D1 3 x", (int32_t[]){0x5D1, ' ', 0x5D0, ' ', '3', ' ', 'x'}, 7);
    expect_glyphs("\u05D0 3 \u05D1", (int32_t[]){0x5D1, ' ', '3', ' ', 0x5D0}, 5);
    expect_glyphs("\u05D0(\u05D1)", (int32_t[]){'(', 0x5D1, ')', 0x5D0}, 4);
}

Test(unifont, arabic_letters_join_where_they_can)
{
    expect_glyphs("\u0645\u062D\u0645\u062F", (int32_t[]){0xFEAA, 0xFEE4, 0xFEA4, 0xFEE3}, 4);
    expect_glyphs("\u062F\u0627\u0631\u064A", (int32_t[]){0xFEF1, 0xFEAD, 0xFE8D, 0xFEA9}, 4);
}

Test(unifont, the_second_face_has_the_emoji)
{
    cr_expect(unifont_find(0x1F600));
}

static box_t ink_of(font_t font, int32_t character)
{
    raster_t image = font_paint(font, character, false);
    vec2f_t low = {image.width, image.height};
    vec2f_t high = {0, 0};
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            if (image.pixels[y * image.width + x] >> 24 > 128) {
                low = (vec2f_t){fmin(low.x, x), fmin(low.y, y)};
                high = (vec2f_t){fmax(high.x, x + 1), y + 1};
            }
        }
    }
    raster_free(&image);
    return (box_t){low.x - image.origin.x, low.y - image.origin.y, high.x - low.x, high.y - low.y};
}

Test(unifont, borrowed_letters_stand_like_our_own_and_within_their_width)
{
    cr_assert(unifont_find(0x416), "Unifont is not installed");
    for (int32_t height = 7; height < 60; height += 3) {
        font_t font = {height, height % 2, &GFX};
        box_t ours = ink_of(font, 'H');
        box_t cyrillic = ink_of(font, 0x41D);
        cr_expect(ours.y == cyrillic.y && ours.h == cyrillic.h, "at %d", height);
        for (span_t text = span_of_text("Жλłש龍さ김"); text.size > 0;) {
            int32_t character = text_take_character(&text);
            box_t ink = ink_of(font, character);
            cr_expect(ink.w > 0 && ink.x >= 0 && ink.x + ink.w <= font_advance(font, character),
                      "U+%04X at %d", character, height);
        }
    }
}

Test(unifont, what_is_said_to_fit_does)
{
    cr_assert(unifont_find(0x416), "Unifont is not installed");
    font_t font = {11, false, &GFX};
    span_t text = span_of_text("Ada 李小龍 \u0633\u0639\u064A\u062F \u067E\u06CC ที่ Жанна");
    for (int32_t width = 0; width < 300; width++) {
        cr_expect_leq(font_width(font, (span_t){text.data, font_fit(font, text, width)}), width);
    }
}

Test(unifont, without_the_font_a_placeholder_shows_and_it_is_said_once)
{
    setenv("PACBATTLE_FONTS", SOURCE_ROOT "/tests/unit/sdl/samples", 1);
    font_t font = {12, false, &GFX};
    font_width(font, span_of_text("Zoë…"));
    cr_expect_not(unifont_take_complaint());
    cr_expect_gt(ink_of(font, 0x674E).w, 0);
    cr_expect(unifont_take_complaint());
    cr_expect_eq(font_advance(font, 0x416), font_advance(font, 0x674E));
    cr_expect_not(unifont_take_complaint());
}
