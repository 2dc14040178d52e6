#include "client/native/sdl/window.h"

#include "base/alloc.h"
#include "base/product.h"
#include "client/render/draw/palette.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

enum { PLAIN_RATE = 60, CALM_SOFTWARE_RATE = 30, HIDDEN_RATE = 4, GL_RENDERER_NAME = 0x1F01 };

/* With no display, SDL starts an invisible driver and calls that success. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

/* OpenGL without a graphics card costs several times what SDL's own software renderer does. */
static bool is_emulated(SDL_Renderer *renderer)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || strncmp(info.name, "opengl", 6) != 0) {
        return false;
    }
    const char *(*get_string)(unsigned) = NULL;
    *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static bool create(window_t *window, int32_t width, int32_t height, bool software)
{
    window->window = SDL_CreateWindow(
        PRODUCT_NAME, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    uint32_t flags = software ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC;
    window->renderer = window->window ? SDL_CreateRenderer(window->window, -1, flags) : NULL;
    SDL_RendererInfo info;
    if (!window->renderer || SDL_GetRendererInfo(window->renderer, &info) != 0) {
        return false;
    }
    window->sprite_cache.gfx = sdl_gfx(window->renderer);
    window->software = info.flags & SDL_RENDERER_SOFTWARE;
    return true;
}

static void destroy(window_t *window)
{
    sprite_cache_clear(&window->sprite_cache);
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
}

/* SDL's software renderer draws in points, so it would be blurred where a point is several pixels.
 */
static bool is_dense(const window_t *window, int32_t width)
{
    int pixels = 0;
    SDL_GetRendererOutputSize(window->renderer, &pixels, NULL);
    return pixels > width;
}

static bool create_best(window_t *window, int32_t width, int32_t height)
{
    const char *chosen = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    if (!chosen || strcmp(chosen, "software") != 0) {
        if (create(window, width, height, false) &&
            (chosen || is_dense(window, width) || !is_emulated(window->renderer))) {
            return true;
        }
        destroy(window);
    }
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); /* or it shows its frames by OpenGL */
    }
    return create(window, width, height, true);
}

window_t *window_open(int32_t width, int32_t height, bool remembered, error_text_t *error)
{
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        error_set(error, "there is no display to open a window on; " PRODUCT_SLUG
                         "-server and " PRODUCT_SLUG "-tool need none");
        SDL_Quit();
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* the keyboard is enough if this fails */
    SDL_Rect screen = {0, 0, 800, 600};
    SDL_GetDisplayUsableBounds(0, &screen);
    if (width == 0 || height == 0 || (remembered && (width > screen.w || height > screen.h))) {
        height = max_i32(480, min_i32(screen.h * 5 / 6, screen.w * 5 / 8));
        width = height * 4 / 3;
    }
    window_t *window = alloc_zeroed(1, sizeof *window);
    if (!create_best(window, width, height)) {
        error_set(error, "cannot open a window: %s", SDL_GetError());
        window_close(window);
        return NULL;
    }
    SDL_SetWindowMinimumSize(window->window, WINDOW_WIDTH_MIN, WINDOW_HEIGHT_MIN);
    SDL_ShowWindow(window->window);
    return window;
}

void window_close(window_t *window)
{
    destroy(window);
    free(window);
    SDL_Quit();
}

void window_set_title(window_t *window, const char *title)
{
    if (strcmp(title, SDL_GetWindowTitle(window->window)) != 0) {
        SDL_SetWindowTitle(window->window, title);
    }
}

void window_set_full_screen(window_t *window, bool full)
{
    if (full != window->full_screen) {
        window->full_screen = full;
        SDL_SetWindowFullscreen(window->window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

void window_note_size(window_t *window)
{
    uint32_t flags = SDL_GetWindowFlags(window->window);
    int width = 0;
    int height = 0;
    SDL_DisplayMode screen = {0};
    SDL_GetWindowSize(window->window, &width, &height);
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->window), &screen);
    /* Just after full screen ends, the flag has gone but the size has not. */
    if (!(flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) &&
        (width != screen.w || height != screen.h)) {
        window->dragged_width = clamp_i32(width, WINDOW_WIDTH_MIN, WINDOW_SIDE_MAX);
        window->dragged_height = clamp_i32(height, WINDOW_HEIGHT_MIN, WINDOW_SIDE_MAX);
    }
}

bool window_is_hidden(const window_t *window)
{
    return SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

canvas_t window_begin(window_t *window, page_t *page)
{
    SDL_Renderer *renderer = window->renderer;
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    *page = layout_page(max_i32(1, width), max_i32(1, height));
    SDL_SetRenderDrawColor(renderer, COLOUR_NIGHT >> 16 & 255, COLOUR_NIGHT >> 8 & 255,
                           COLOUR_NIGHT & 255, 255);
    SDL_RenderClear(renderer);
    return (canvas_t){.sprite_cache = &window->sprite_cache, .unit = page->unit, .opacity = 1};
}

void window_show(window_t *window)
{
    SDL_RenderPresent(window->renderer);
}

vec2f_t window_point(const window_t *window, page_t page, int32_t x, int32_t y)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->window, &width, &height);
    return (vec2f_t){x * page.box.w / max_i32(1, width), y * page.box.h / max_i32(1, height)};
}

static int32_t frame_rate(const window_t *window, bool lively)
{
    if (window_is_hidden(window)) {
        return HIDDEN_RATE;
    }
    if (window->software) {
        return lively ? PLAIN_RATE : CALM_SOFTWARE_RATE;
    }
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode);
    /* A little above the display's rate, so that where vsync does wait, it sets the pace. */
    return (mode.refresh_rate > 0 ? mode.refresh_rate : PLAIN_RATE) + 2;
}

bool window_wait(window_t *window, bool lively, SDL_Event *event)
{
    int left_ms = (int)(max_i64(0, window->next_frame - system_now()) / MILLISECONDS(1));
    if (window_is_hidden(window)) {
        SDL_Delay(
            (Uint32)left_ms); /* with a pad plugged in, SDL's own wait wakes every millisecond */
        left_ms = 0;
    }
    if (SDL_WaitEventTimeout(event, left_ms)) {
        return true;
    }
    micros_t period = SECONDS(1) / frame_rate(window, lively);
    window->next_frame = max_i64(window->next_frame + period, system_now());
    return false;
}
