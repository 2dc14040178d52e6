"""Exercise 1, search: eat the dots of a maze without ghosts, always the nearest one first."""

from collections import deque

from pacbattle import Action, Game, Plane, run_bot

STEPS = {Action.UP: (0, -1), Action.LEFT: (-1, 0), Action.DOWN: (0, 1), Action.RIGHT: (1, 0)}


def choose(game: Game) -> Action:
    """A breadth-first search, which remembers the first move of each way."""
    maze = game.maze()
    walls = maze[Plane.WALL].tolist()
    food = (maze[Plane.DOT] | maze[Plane.PELLET]).tolist()
    height, width = len(walls), len(walls[0])
    first_moves = {game.position: Action.NONE}
    queue = deque(first_moves)
    while queue:
        x, y = queue.popleft()
        first = first_moves[x, y]
        if food[y][x] and first != Action.NONE:
            return first
        for move, (dx, dy) in STEPS.items():
            near = (x + dx) % width, (y + dy) % height  # tunnels wrap
            if near not in first_moves and not walls[near[1]][near[0]]:
                first_moves[near] = move if first == Action.NONE else first
                queue.append(near)
    return Action.NONE


if __name__ == "__main__":
    run_bot(choose)
