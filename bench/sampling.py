"""Intersects the solids of orrery.yaml pair by pair at 360 poses with manifold3d, and prints the seconds that it took."""

import itertools
import math
import time

from manifold3d import CrossSection, JoinType, Manifold


def sides(radius: float) -> int:
    """As many as keep the facets within 0.01 of the circle, as the audit's are."""
    return math.ceil(math.pi / math.acos(1 - 0.01 / radius))


def cylinder(d: float, h: float) -> Manifold:
    return Manifold.cylinder(h, d / 2, quality=sides(d / 2))


start = time.perf_counter()
places = [((i % 5 - 2) * 40, (i // 5 - 0.5) * 40, 6) for i in range(10)]
bearing = cylinder(20, 12) - cylinder(8, 12)
outline = CrossSection.square((30, 4), True).offset(5, JoinType.Round, quality=sides(5))
arm = outline.extrude(4).translate((13, 0, 0)) - cylinder(8, 4)
fixed = [Manifold.cube((220, 110, 6)).translate((-110, -55, 0))] + [bearing.translate(place) for place in places]
turning = [(i, solid) for i in range(10) for solid in (cylinder(8, 22 + 5 * i), arm.translate((0, 0, 16 + 5 * i)))]
worst = 0.0
for degree in range(360):
    solids = fixed + [solid.rotate((0, 0, degree * (i + 1))).translate(places[i]) for i, solid in turning]
    for (a, first), (b, second) in itertools.combinations([(solid, solid.bounding_box()) for solid in solids], 2):
        if all(first[axis] < second[axis + 3] and second[axis] < first[axis + 3] for axis in range(3)):
            worst = max(worst, (a ^ b).volume())
assert worst < 5, worst
print(time.perf_counter() - start)
