"""Exercise 2, look-ahead: try every route for the next second and a half, and take the best."""

from pacbattle import Action, Column, Game, run_bot

DEPTH = 15  # steps
DISCOUNT = 0.95  # sooner is better
DEATH = -5000


def value(game: Game, move: Action, depth: int) -> float:
    """Of making this move, and then the best ones that do not turn back."""
    after = game.clone()
    points = after.step(move)
    if after.deaths > game.deaths:
        return DEATH
    if after.over:
        return points
    if depth == 1:
        # Beyond the horizon, it is good to be near a dot.
        return points - int(after.distances()[:, Column.DOT].min())
    ways = after.open_ways()
    onward = [way for way in ways if way != (move + 2) % 4] or ways
    return points + DISCOUNT * max((value(after, way, depth - 1) for way in onward), default=0)


def choose(game: Game) -> Action:
    return max(game.open_ways(), key=lambda way: value(game, way, DEPTH), default=Action.NONE)


if __name__ == "__main__":
    run_bot(choose)
