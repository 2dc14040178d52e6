#include "client/native/sdl/gfx.h"

#include "client/native/sdl/bidi.h"
#include "client/native/sdl/unifont.h"

static void *create_image(void *renderer, const colour_t *pixels, int32_t width, int32_t height,
                          bool opaque)
{
    /* Streaming, because the software renderer compresses static textures, which gains nothing. */
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
                          SDL_TEXTUREACCESS_STREAMING, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, width * (int)sizeof *pixels);
    SDL_SetTextureBlendMode(texture, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    return texture;
}

static void destroy_image(void *renderer, void *texture)
{
    (void)renderer;
    SDL_DestroyTexture(texture);
}

static void draw_image(void *renderer, void *texture, gfx_rect_t part, gfx_point_t corner,
                       uint8_t alpha)
{
    SDL_SetTextureAlphaMod(texture, alpha);
    SDL_RenderCopy(renderer, texture, &(SDL_Rect){part.x, part.y, part.w, part.h},
                   &(SDL_Rect){corner.x, corner.y, part.w, part.h});
}

static void set_colour(SDL_Renderer *renderer, colour_t colour)
{
    uint8_t alpha = colour >> 24;
    SDL_SetRenderDrawBlendMode(renderer, alpha == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, colour >> 16 & 255, colour >> 8 & 255, colour & 255, alpha);
}

static void fill_rect(void *renderer, gfx_rect_t rect, colour_t colour)
{
    set_colour(renderer, colour);
    SDL_RenderFillRect(renderer, &(SDL_Rect){rect.x, rect.y, rect.w, rect.h});
}

static void draw_line(void *renderer, gfx_point_t from, gfx_point_t to, colour_t colour)
{
    set_colour(renderer, colour);
    SDL_RenderDrawLine(renderer, from.x, from.y, to.x, to.y);
}

static void set_clip(void *renderer, const gfx_rect_t *rect)
{
    SDL_RenderSetClipRect(renderer, rect ? &(SDL_Rect){rect->x, rect->y, rect->w, rect->h} : NULL);
}

gfx_t sdl_gfx(SDL_Renderer *renderer)
{
    return (gfx_t){
        .context = renderer,
        .create_image = create_image,
        .destroy_image = destroy_image,
        .draw_image = draw_image,
        .fill_rect = fill_rect,
        .draw_line = draw_line,
        .set_clip = set_clip,
        .find_glyph = unifont_find,
        .arrange_line = bidi_arrange,
    };
}
