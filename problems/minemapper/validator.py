"""What the constraints cannot say: the start is clear, and marks are no help in `no-marks`."""

from soldier import Soldier


def validate(layout, group):
    assert layout[0][0] == "-", "the top left square must be clear"
    if group == "no-marks":
        mines = [(r, c) for r, row in enumerate(layout) for c, at in enumerate(row) if at == "M"]
        careless = Soldier(len(layout), mines, marks=False)
        assert careless.walked == Soldier(len(layout), mines).walked, (
            "in no-marks, marking mines must not let the soldier walk any further"
        )
