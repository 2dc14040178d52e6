#include "server/store/glicko.h"

#include <math.h>

#define SCALE 173.7178 /* rating points in one unit of the formulas */
#define TAU 0.5        /* how fast volatility may change */
#define TOLERANCE 1e-6
#define PI 3.14159265358979323846
#define PERIOD_SECONDS 86400.0
#define SETTLED_DEVIATION 110

enum { STEPS_MAX = 100 };

/* The equation whose root is the logarithm of the new volatility's square. */
typedef struct {
    double improvement_squared;
    double variance; /* the player's own and that of the games, together */
    double start;
} equation_t;

static double residual(const equation_t *equation, double x)
{
    double spread = equation->variance + exp(x);
    return exp(x) * (equation->improvement_squared - spread) / (2 * spread * spread) -
           (x - equation->start) / (TAU * TAU);
}

/* Brackets the root, then closes in by the Illinois method. */
static double solve_volatility(const equation_t *equation)
{
    double a = equation->start;
    double b = a - TAU;
    if (equation->improvement_squared > equation->variance) {
        b = log(equation->improvement_squared - equation->variance);
    } else {
        for (int32_t step = 0; step < STEPS_MAX && residual(equation, b) < 0; step++) {
            b -= TAU;
        }
    }
    double at_a = residual(equation, a);
    double at_b = residual(equation, b);
    for (int32_t step = 0; step < STEPS_MAX && fabs(b - a) > TOLERANCE; step++) {
        double c = a + (a - b) * at_a / (at_b - at_a);
        double at_c = residual(equation, c);
        if (at_c * at_b <= 0) {
            a = b;
            at_a = at_b;
        } else {
            at_a /= 2;
        }
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

glicko_t glicko_after_games(glicko_t player, const glicko_game_t *games, size_t count)
{
    double information = 0;
    double surprise = 0;
    for (size_t i = 0; i < count; i++) {
        double doubt = games[i].opponent.deviation / SCALE;
        double weight = 1 / sqrt(1 + 3 * doubt * doubt / (PI * PI));
        double odds = exp(weight * (games[i].opponent.rating - player.rating) / SCALE);
        double expected = 1 / (1 + odds);
        information += weight * weight * odds * expected * expected;
        surprise += weight * (games[i].score - expected);
    }
    double variance = pow(player.deviation / SCALE, 2);
    double volatility = solve_volatility(&(equation_t){
        .improvement_squared = pow(surprise / information, 2),
        .variance = variance + 1 / information,
        .start = 2 * log(player.volatility),
    });
    variance = 1 / (1 / (variance + volatility * volatility) + information);
    return (glicko_t){
        .rating = player.rating + SCALE * variance * surprise,
        .deviation = fmin(SCALE * sqrt(variance), GLICKO_START.deviation),
        .volatility = volatility,
    };
}

glicko_t glicko_after_idling(glicko_t player, int64_t seconds)
{
    double drift = SCALE * player.volatility * sqrt(fmax((double)seconds, 0) / PERIOD_SECONDS);
    player.deviation = fmin(hypot(player.deviation, drift), GLICKO_START.deviation);
    return player;
}

bool glicko_is_provisional(glicko_t player)
{
    return player.deviation > SETTLED_DEVIATION;
}

int64_t glicko_seconds_settled(glicko_t player)
{
    double room = SETTLED_DEVIATION * SETTLED_DEVIATION - player.deviation * player.deviation;
    return (int64_t)(PERIOD_SECONDS * room / pow(SCALE * player.volatility, 2));
}
