#include "base/numbers.h"
#include "client/render/draw/font.h"
#include "client/render/draw/glyphs.h"
#include "software_gfx.h"

#include <criterion/criterion.h>
#include <string.h>

static const font_t FONT = {12, false, &SOFTWARE_GFX};

static bool same_shape(glyph_t a, glyph_t b)
{
    return strcmp(a.strokes, b.strokes) == 0 && strcmp(a.accent, b.accent) == 0;
}

static bool is_covered(int32_t character)
{
    return (character > ' ' && character < 0x7F) || (character >= 0xC0 && character <= 0xFF);
}

Test(font, every_ascii_and_latin_1_letter_has_a_shape_of_its_own)
{
    for (int32_t character = 0; character <= 0xFF; character++) {
        if (!is_covered(character)) {
            continue;
        }
        cr_expect_not(same_shape(glyph_of(character), glyph_of(0x674E)), "U+%04X", character);
        for (int32_t other = ' '; other < character; other++) {
            if (same_shape(glyph_of(character), glyph_of(other))) {
                cr_expect_fail("U+%04X looks like U+%04X", character, other);
            }
        }
    }
}

Test(font, no_glyph_is_blank_or_cut_off_by_its_image)
{
    for (int32_t character = 0; character <= 0xFF; character++) {
        for (int32_t height = 7; is_covered(character) && height < 40; height += 13) {
            raster_t image = font_paint((font_t){height, true, &SOFTWARE_GFX}, character, false);
            int32_t inked = 0;
            int32_t on_edge = 0;
            for (int32_t i = 0; i < image.width * image.height; i++) {
                int32_t x = i % image.width;
                int32_t y = i / image.width;
                bool ink = image.pixels[i] >> 24 > 128;
                inked += ink;
                on_edge +=
                    ink && (x == 0 || y == 0 || x == image.width - 1 || y == image.height - 1);
            }
            cr_expect(inked > 0 && on_edge == 0, "U+%04X at %d", character, height);
            raster_free(&image);
        }
    }
}

Test(font, a_changing_score_keeps_its_width)
{
    for (int32_t digit = '1'; digit <= '9'; digit++) {
        cr_expect_eq(font_advance(FONT, digit), font_advance(FONT, '0'));
    }
}

Test(font, fitting_never_splits_a_character)
{
    span_t text = span_of_text("aé李");
    int32_t two = font_width(FONT, span_of_text("aé"));
    cr_expect_eq(font_fit(FONT, text, two), 3);
    cr_expect_eq(font_fit(FONT, text, two - 1), 1);
    cr_expect_eq(font_fit(FONT, text, 1000), 6);
    cr_expect_eq(font_fit(FONT, text, 0), 0);
}

Test(font, lines_break_at_spaces_and_a_long_word_anywhere)
{
    int32_t width = font_width(FONT, span_of_text("one two"));
    span_t text = span_of_text("one two three");
    cr_expect_eq(font_take_line(FONT, &text, width).size, 7);
    cr_expect_str_eq((const char *)text.data, "three");

    text = span_of_text("éé");
    cr_expect_eq(font_take_line(FONT, &text, 0).size, 2);
    cr_expect_eq(text.size, 2);
}

/* A back end that gives whole words, in which each byte is 3 pixels wide. */
static int32_t measure_words(gfx_words_t words)
{
    return 3 * (int32_t)words.text.size;
}

static const gfx_t WORDS_GFX = {.measure_words = measure_words};

Test(font, words_of_another_script_stay_together_in_one_run)
{
    const font_t font = {12, false, &WORDS_GFX};
    const char *const runs[] = {"Zoë v ", "דן כהן's", " turn, ", "Nguyễn李"};
    span_t text = span_of_text("Zoë v דן כהן's turn, Nguyễn李");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        text_run_t run = font_take_run(font, &text);
        cr_assert_eq(run.text.size, strlen(runs[i]), "%s", runs[i]);
        cr_expect_eq(run.is_foreign, i % 2, "%s", runs[i]);
    }
    cr_expect_eq(text.size, 0);
}

Test(font, a_foreign_run_is_measured_and_cut_by_the_back_end)
{
    const font_t font = {12, false, &WORDS_GFX};
    int32_t before = font_advance(font, 'a') + font_advance(font, ' ');
    cr_expect_eq(font_width(font, span_of_text("a Жук")), before + 18);
    cr_expect_eq(font_fit(font, span_of_text("a Жук"), before + 17), strlen("a Жу"));
}
