"""What is wrong with a panel, in words."""

from collections.abc import Iterator, Sequence

from regulonscope.core.phrases import counted
from regulonscope.panel.choosing import MIN_INTACT
from regulonscope.panel.sketch import Sketch
from regulonscope.panel.worth import Comparison, Distance, intact_share
from regulonscope.promoters.power import ENOUGH

_WHERE_TO_LOOK = {
    Distance.NEAR: "other species of its own or a neighbouring genus",
    Distance.FAR: "other genera of its family or order",
}


def panel_cautions(reference: Sketch, relatives: Sequence[Sketch]) -> Iterator[str]:
    species, distances = [reference], []
    for sketch in relatives:
        distance = Comparison.of(reference, sketch).distance
        kin = (s for s in species if Comparison.of(s, sketch).distance is Distance.SAME_SPECIES)
        if first := next(kin, None):
            yield f"{sketch.name} is a near-duplicate of {first.name}, and adds little evidence"
        else:
            species.append(sketch)
            distances.append(distance)
        if distance is Distance.TOO_FAR:
            yield f"{sketch.name} is very distant, and will share few sites with the reference"
    for sketch in (reference, *relatives):
        if intact_share(sketch) < MIN_INTACT:
            yield f"{sketch.name} is in {sketch.pieces:,} pieces, which cut off many promoters"
    yield from spread_cautions(distances)


def spread_cautions(distances: Sequence[Distance]) -> Iterator[str]:
    """From the distance of each species to the reference."""
    for distance, where in _WHERE_TO_LOOK.items():
        if (count := distances.count(distance)) < ENOUGH:
            some = counted(count, f"{distance} relative") if count else f"no {distance} relatives"
            yield (
                f"the reference has {some}; {ENOUGH} or more would show more motifs. Look among"
                f" {where}"
            )
