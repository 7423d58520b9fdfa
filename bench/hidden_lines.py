"""Draws the solids of posts.yaml with OpenCascade's hidden-line removal, and prints the seconds that it took."""

import sys
import time

from build123d import Align, Axis, Box, Compound, Cylinder, ExportSVG, Part, Pos, chamfer, fillet

STANDING = (Align.CENTER, Align.CENTER, Align.MIN)
IS_PLAIN: bool = sys.argv[4:] == ["plain"]


def chamfered(part: Part) -> Part:
    levels = part.edges().group_by(Axis.Z)
    return part if IS_PLAIN else chamfer(levels[0] + levels[-1], 0.6)


def block(x: float, y: float, z: float, radius: float) -> Part:
    box = Box(x, y, z, align=STANDING)
    return box if IS_PLAIN else chamfered(fillet(box.edges().filter_by(Axis.Z), radius))


columns, rows = int(sys.argv[1]), int(sys.argv[2])
start = time.perf_counter()
blocks = [block(16, 16, 10 + 3 * kind, 3) - Pos(0, 0, 4 + 3 * kind) * Cylinder(4, 6, align=STANDING) for kind in range(7)]
pin = chamfered(Cylinder(4, 20, align=STANDING))
parts = [block(columns * 24 + 10, rows * 24 + 10, 6, 5)]
for index in range(columns * rows):
    x, y = (index % columns - (columns - 1) / 2) * 24, (index // columns - (rows - 1) / 2) * 24
    parts += [Pos(x, y, 6) * blocks[index % 7], Pos(x, y, 10 + 3 * (index % 7)) * pin]
visible, _ = Compound(parts).project_to_viewport((1e5, -1e5, 1e5))
drawing = ExportSVG()
drawing.add_shape(visible)
drawing.write(sys.argv[3])
print(time.perf_counter() - start)
