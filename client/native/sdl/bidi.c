#include "client/native/sdl/bidi.h"

#include "client/render/gfx.h"

#include <assert.h>
#include <fribidi.h>
#include <stddef.h>

/* No ligatures, so that a line keeps its number of characters. */
#define FLAGS                                                                                      \
    (FRIBIDI_FLAG_SHAPE_MIRRORING | FRIBIDI_FLAG_SHAPE_ARAB_PRES | FRIBIDI_FLAG_REORDER_NSM)

/* Our lines are English with names in them. Unicode would take the 3 of "NAME 3 deaths" as part of
 * a Hebrew name, and move it. So a space ends the name, unless the next letter is right-to-left
 * too. Returns whether there is any such letter. */
static bool end_names_at_spaces(FriBidiCharType *types, int32_t count)
{
    bool next_is_rtl = false;
    bool any = false;
    for (int32_t i = count - 1; i >= 0; i--) {
        if (FRIBIDI_IS_LETTER(types[i])) {
            next_is_rtl = FRIBIDI_IS_RTL(types[i]);
            any |= next_is_rtl;
        } else if (types[i] == FRIBIDI_TYPE_WS && !next_is_rtl) {
            types[i] = FRIBIDI_TYPE_LTR;
        }
    }
    return any;
}

void bidi_arrange(int32_t *characters, int32_t count)
{
    assert(count <= GFX_LINE_MAX);
    FriBidiChar *line = (FriBidiChar *)characters;
    FriBidiCharType types[GFX_LINE_MAX];
    FriBidiBracketType brackets[GFX_LINE_MAX];
    FriBidiLevel levels[GFX_LINE_MAX];
    FriBidiArabicProp joins[GFX_LINE_MAX];
    FriBidiParType direction = FRIBIDI_PAR_LTR;
    fribidi_get_bidi_types(line, count, types);
    if (!end_names_at_spaces(types, count)) {
        return;
    }
    fribidi_get_bracket_types(line, count, types, brackets);
    if (fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels)) {
        fribidi_get_joining_types(line, count, joins);
        fribidi_join_arabic(types, count, levels, joins);
        fribidi_shape(FLAGS, levels, count, joins, line);
        (void)!fribidi_reorder_line(FLAGS, types, count, 0, direction, levels, line, NULL);
    }
}
