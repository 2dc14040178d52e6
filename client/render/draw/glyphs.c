#include "client/render/draw/glyphs.h"

#include "base/numbers.h"

#include <stddef.h>

enum { ACCENTED_FIRST = 0xC0, ACCENTED_LAST = 0xFF };

static const char *const ASCII[128] = {
    [' '] = "",
    ['!'] = "0009 0e0e",
    ['"'] = "0003 4043",
    ['#'] = "412d 917d 15b5 09a9",
    ['$'] = "82~02~07~87~8c0c 404e",
    ['%'] = "a00e 20~40~44~04~0020 8a~aa~ae~6e~6a8a",
    ['&'] = "be24~20~80~84~09~0e~7eb8",
    ['\''] = "0003",
    ['('] = "30~03~0d3g",
    [')'] = "00~33~3d0g",
    ['*'] = "424a 0488 8408",
    ['+'] = "444c 0888",
    [','] = "1d0g",
    ['-'] = "0868",
    ['.'] = "0e0e",
    ['/'] = "600e",
    ['0'] = "40~90~9e~0e~0040",
    ['1'] = "13505e 1e9e",
    ['2'] = "10~90~97~070e9e",
    ['3'] = "00~90~9737 37~97~9e0e",
    ['4'] = "7e70090a9a",
    ['5'] = "801006~96~9e0e",
    ['6'] = "80~00~0e~9e~9606",
    ['7'] = "00903e",
    ['8'] = "40~90~97~07~0040 47~97~9e~0e~0747",
    ['9'] = "1e~9e~90~00~0898",
    [':'] = "0505 0c0c",
    [';'] = "1515 1d0g",
    ['<'] = "73087d",
    ['='] = "0686 0b8b",
    ['>'] = "03780d",
    ['?'] = "00~80~86~3639 3e3e",
    ['@'] = "9b~4b~45959b~db~d1~01~0faf",
    ['A'] = "0e50ae 2a8a",
    ['B'] = "0700~90~9757 07~a7~ae0e07",
    ['C'] = "90~00~0e9e",
    ['D'] = "000e~ae~a000",
    ['E'] = "90000e9e 0777",
    ['F'] = "90000e 0777",
    ['G'] = "90~00~0e~aea757",
    ['H'] = "000e a0ae 07a7",
    ['I'] = "0040 202e 0e4e",
    ['J'] = "80~8e~0e0a",
    ['K'] = "000e 0737 9037ae",
    ['L'] = "000e8e",
    ['M'] = "0e0068c0ce",
    ['N'] = "0e00aea0",
    ['O'] = "50~a0~ae~0e~0050",
    ['P'] = "0e00~a0~a808",
    ['Q'] = "50~a0~ae~0e~0050 6aag",
    ['R'] = "0e00~a0~a808 58ae",
    ['S'] = "90~00~07~a7~ae0e",
    ['T'] = "00a0 505e",
    ['U'] = "00~0e~aea0",
    ['V'] = "005ea0",
    ['W'] = "003e73bee0",
    ['X'] = "00ae a00e",
    ['Y'] = "0057a0 575e",
    ['Z'] = "00a00eae",
    ['['] = "30000g3g",
    ['\\'] = "006e",
    [']'] = "00303g0g",
    ['^'] = "054085",
    ['_'] = "0g8g",
    ['`'] = "0023",
    ['a'] = "14~848e~0e~0989",
    ['b'] = "000e~8e~8404",
    ['c'] = "74~04~0e7e",
    ['d'] = "808e~0e~0484",
    ['e'] = "0989~84~04~0e7e",
    ['f'] = "60~202e 0464",
    ['g'] = "8d~0d~0484~8i1i",
    ['h'] = "000e 04~848e",
    ['i'] = "050e 0000",
    ['j'] = "35~3i0i 3030",
    ['k'] = "000e 740a 388e",
    ['l'] = "00~0e3e",
    ['m'] = "0e04~c4ce 646e",
    ['n'] = "0e04~848e",
    ['o'] = "44~84~8e~0e~0444",
    ['p'] = "0i04~84~8e0e",
    ['q'] = "8i84~04~0e8e",
    ['r'] = "040e 09~0454",
    ['s'] = "74~04~09~89~8e0e",
    ['t'] = "21~2e6e 0464",
    ['u'] = "04~0e8e84",
    ['v'] = "044e84",
    ['w'] = "043e669ec4",
    ['x'] = "048e 840e",
    ['y'] = "04~0d8d 84~8i1i",
    ['z'] = "04840e8e",
    ['{'] = "50~20~2808 08~28~2g5g",
    ['|'] = "000g",
    ['}'] = "00~30~3858 58~38~3g0g",
    ['~'] = "09~26~6a87",
};

static const struct {
    int32_t character;
    const char *strokes;
} OTHERS[] = {
    {0xA0, ""},
    {0xA1, "0404 090i"},
    {0xB7, "0808"},
    {0xBF, "8i~0i~0c~5c59 5454"},
    {0xC6, "0e60e0 707eee 2a7a 77d7"},
    {0xD0, "202e~ce~c020 0767"},
    {0xD7, "048c 840c"},
    {0xD8, "50~a0~ae~0e~0050 a00e"},
    {0xDE, "000e 03~93~9b0b"},
    {0xDF, "0e~00~70~7636 36~86~8e3e"},
    {0xE6, "14~747e~0e~09e9~e4~74~7ede"},
    {0xF0, "86~06~0e~8e~8420 3381"},
    {0xF7, "0888 4343 4d4d"},
    {0xF8, "44~84~8e~0e~0444 840e"},
    {0xFE, "000i 04~84~8e0e"},
    {0x2013, "0898"},
    {0x2014, "08e8"},
    {0x2018, "1003"},
    {0x2019, "1003"},
    {0x201C, "1003 5043"},
    {0x201D, "1003 5043"},
    {0x2026, "0e0e 5e5e aeae"},
    {0x2190, "07c7 52075c"},
    {0x2191, "505e 0550a5"},
    {0x2192, "07c7 72c77c"},
    {0x2193, "505e 095ea9"},
};

/* From ACCENTED_FIRST on: the plain letter, and its accent. The gaps are among OTHERS. */
static const char PLAIN_LETTERS[] =
    "AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y";
static const char ACCENT_NAMES[] =
    "`'^~:o ,`'^:`'^: ~`'^~:  `'^:'  `'^~:o ,`'^:`'^: ~`'^~:  `'^:' :";

static const char *const ACCENTS[128] = {
    ['`'] = "1042",      ['\''] = "5022",    ['^'] = "023062",           ['~'] = "02~20~4260",
    [':'] = "0101 6161", [','] = "30421414", ['o'] = "30~50~53~13~1030",
};

static const char PLACEHOLDER[] = "02929e0e02 4858";

glyph_t glyph_of(int32_t character)
{
    if (character >= 0 && character < (int32_t)COUNT_OF(ASCII) && ASCII[character]) {
        return (glyph_t){ASCII[character], "", 0};
    }
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        if (OTHERS[i].character == character) {
            return (glyph_t){OTHERS[i].strokes, "", 0};
        }
    }
    if (character < ACCENTED_FIRST || character > ACCENTED_LAST) {
        return (glyph_t){PLACEHOLDER, "", 0};
    }
    uint8_t letter = PLAIN_LETTERS[character - ACCENTED_FIRST];
    uint8_t accent = ACCENT_NAMES[character - ACCENTED_FIRST];
    int32_t accent_y = accent == ',' ? GLYPH_CAP_HEIGHT : letter < 'a' ? -6 : -2;
    return (glyph_t){letter == 'i' ? "242e" : ASCII[letter], ACCENTS[accent], accent_y};
}

bool glyph_exists(int32_t character)
{
    return glyph_of(character).strokes != PLACEHOLDER;
}
