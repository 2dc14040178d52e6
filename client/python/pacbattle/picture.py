"""A plain picture of a game, at eight pixels to a tile. A replay shows it as the game draws it."""

import numpy as np
from numpy.typing import NDArray

from pacbattle.game import Game
from pacbattle.observations import Look, Plane

_TILE = 8
_CENTRE = (3, 4)  # of a tile, in the rules
_SIDE_MAX = 64  # in tiles; a larger maze is seen through a window of this size
_FIRST_GHOST = 4

_Y, _X = np.mgrid[:_TILE, :_TILE] - (_TILE - 1) / 2
_RADIUS = np.hypot(_X, _Y)
_GHOST = (_RADIUS < 4) | ((_Y > 0) & ((_Y < 3) | (np.abs(_X) % 3 < 1)))
_EYES = (np.abs(np.abs(_X) - 2) < 1) & (np.abs(_Y + 1) < 1)
_HEROES = [(_RADIUS < 4) & (ahead < 0.75 * _RADIUS) for ahead in (-_Y, -_X, _Y, _X)]

_BLUE, _WHITE, _YELLOW = (70, 90, 255), (240, 240, 240), (255, 220, 40)
_TILES = {
    Plane.WALL: (_RADIUS >= 0, (28, 36, 110)),
    Plane.LURE: (np.abs(_RADIUS - 3.3) < 0.6, (220, 80, 255)),
    Plane.DOT: (_RADIUS < 1, (250, 200, 160)),
    Plane.PELLET: (_RADIUS < 3, (250, 200, 160)),
    Plane.FRUIT: (_RADIUS < 3, (90, 220, 90)),
}
_SMALL_GHOSTS = {Plane.BYSTANDER: (110, 110, 110), Plane.PREY: _BLUE, Plane.THREAT: (230, 70, 70)}
_GHOST_COLOURS = [(240, 50, 50), (255, 160, 220), (60, 230, 230), (255, 165, 60)]
_OTHER = (130, 230, 130)


def size_for(game: Game) -> tuple[int, int]:
    """The height and width in tiles. An environment keeps it, though a swarm's maze grows."""
    _, height, width = game.maze().shape
    return min(height, _SIDE_MAX), min(width, _SIDE_MAX)


def _paint_actor(pixels: NDArray[np.uint8], row: int, heading: int, look: int) -> None:
    if row < _FIRST_GHOST:
        pixels[_HEROES[heading]] = _WHITE if look == Look.POWERED else _OTHER if row else _YELLOW
        return
    if look != Look.EYES:
        pixels[_GHOST] = _BLUE if look == Look.BLUE else _GHOST_COLOURS[row - _FIRST_GHOST]
    pixels[_EYES] = _WHITE


def draw(game: Game, size: tuple[int, int]) -> NDArray[np.uint8]:
    """Indexed by [y, x, channel]. A maze that is larger than `size` scrolls with the player."""
    planes = game.maze()
    x, y = game.position
    top = max(0, min(y - size[0] // 2, planes.shape[1] - size[0]))
    left = max(0, min(x - size[1] // 2, planes.shape[2] - size[1]))
    planes = planes[:, top : top + size[0], left : left + size[1]]
    _, height, width = planes.shape
    actors = [
        (row, (x - left) * _TILE + dx, (y - top) * _TILE + dy, heading, look)
        for row, (dx, dy, heading, look) in enumerate(game.grid()["actors"].tolist())
        if look != Look.ABSENT
    ]
    for _, px, py, _, _ in actors:  # these are drawn to the pixel instead
        column = min(max((px + _CENTRE[0]) // _TILE, 0), width - 1)
        planes[list(_SMALL_GHOSTS), min(max((py + _CENTRE[1]) // _TILE, 0), height - 1), column] = 0

    shown = np.zeros((height, width, _TILE, _TILE, 3), np.uint8)
    small = {plane: (_GHOST, colour) for plane, colour in _SMALL_GHOSTS.items()}
    for plane, (shape, colour) in (_TILES | small).items():
        tiles = planes[plane] == 1
        shown[tiles] = np.where(shape[..., None], np.array(colour, np.uint8), shown[tiles])
    pixels = shown.swapaxes(1, 2).reshape(height * _TILE, width * _TILE, 3)

    # The margin lets an actor stand partly outside.
    pixels = np.pad(pixels, ((_TILE, _TILE), (_TILE, _TILE), (0, 0)))
    for row, px, py, heading, look in actors:
        if -_TILE <= px <= width * _TILE and -_TILE <= py <= height * _TILE:
            place = pixels[py + _TILE : py + 2 * _TILE, px + _TILE : px + 2 * _TILE]
            _paint_actor(place, row, heading, look)
    return pixels[_TILE:-_TILE, _TILE:-_TILE].copy()
