/*
 * The functions of utf8proc that the client calls. Its tables would be a third of the module, and a
 * browser has its own, so stand_ins.js looks characters up. The server has the last word on a name.
 */
#include "base/alloc.h"
#include "client/web/module/boundary.h"

#include <string.h>
#include <utf8proc.h>

/* No character grows more than this when it is normalised. */
enum { GROWTH_MAX = 11 };

IMPORT(stand_ins, category) int32_t page_category(int32_t character);
IMPORT(stand_ins, is_ignorable) bool page_is_ignorable(int32_t character);
IMPORT(stand_ins, normalise)
void page_normalise(const uint8_t *text, size_t size, bool fold, uint8_t *result, size_t capacity);

/* By the size of a character in UTF-8: the mark on its first byte, and the least that needs it. */
static const uint8_t LEADS[] = {[1] = 0x00, 0xC0, 0xE0, 0xF0, 0xF8};
static const int32_t LEAST[] = {[1] = 0, 0x80, 0x800, 0x10000, 0x110000};
enum { BYTES_MAX = 4 };

utf8proc_ssize_t utf8proc_iterate(const utf8proc_uint8_t *str, utf8proc_ssize_t strlen,
                                  utf8proc_int32_t *codepoint_ref)
{
    int size = 1;
    while (size < BYTES_MAX && str[0] >= LEADS[size + 1]) {
        size++;
    }
    if (size > strlen) {
        return UTF8PROC_ERROR_INVALIDUTF8;
    }
    int32_t character = str[0] - LEADS[size];
    for (int i = 1; i < size; i++) {
        if ((str[i] & 0xC0) != 0x80) {
            return UTF8PROC_ERROR_INVALIDUTF8;
        }
        character = character << 6 | (str[i] & 0x3F);
    }
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < LEAST[size] || character >= LEAST[size + 1] || is_surrogate) {
        return UTF8PROC_ERROR_INVALIDUTF8;
    }
    *codepoint_ref = character;
    return size;
}

utf8proc_ssize_t utf8proc_encode_char(utf8proc_int32_t codepoint, utf8proc_uint8_t *dst)
{
    int size = 1;
    while (size < BYTES_MAX && codepoint >= LEAST[size + 1]) {
        size++;
    }
    for (int i = size - 1; i > 0; i--) {
        dst[i] = (uint8_t)(0x80 | (codepoint & 0x3F));
        codepoint >>= 6;
    }
    dst[0] = (uint8_t)(LEADS[size] | codepoint);
    return size;
}

utf8proc_category_t utf8proc_category(utf8proc_int32_t codepoint)
{
    return (utf8proc_category_t)page_category(codepoint);
}

/* Only the two fields that names need, and only until the next call. */
const utf8proc_property_t *utf8proc_get_property(utf8proc_int32_t codepoint)
{
    static utf8proc_property_t property;
    property.category = (utf8proc_propval_t)page_category(codepoint);
    property.ignorable = page_is_ignorable(codepoint);
    return &property;
}

static uint8_t *normalised(const uint8_t *text, bool fold)
{
    size_t size = strlen((const char *)text);
    uint8_t *result = alloc_zeroed(size * GROWTH_MAX + 1, 1);
    page_normalise(text, size, fold, result, size * GROWTH_MAX);
    return result;
}

utf8proc_uint8_t *utf8proc_NFC(const utf8proc_uint8_t *str)
{
    return normalised(str, false);
}

utf8proc_uint8_t *utf8proc_NFKC_Casefold(const utf8proc_uint8_t *str)
{
    return normalised(str, true);
}
