"""No readings and no queue: both rules act on the whole field at once, one bit a square.

The first rule holds on a walked square just when no clear neighbour is unwalked, and the second
just when no mine beside it is unmarked.
"""


class MineMapper:
    def numClear(self, layout: list[str]) -> int:
        # The spare column keeps a shift from carrying one row's end into the next row.
        stride = len(layout) + 1
        squares = " ".join(layout)
        mines = sum(1 << place for place, square in enumerate(squares) if square == "M")
        clear = sum(1 << place for place, square in enumerate(squares) if square == "-")

        def beside(bits: int) -> int:
            return bits << 1 | bits >> 1 | bits << stride | bits >> stride

        walked, marked = 1, 0
        while True:
            before = walked, marked
            marked |= mines & beside(walked & ~beside(clear & ~walked))
            walked |= clear & beside(walked & ~beside(mines & ~marked))
            if (walked, marked) == before:
                return walked.bit_count()
