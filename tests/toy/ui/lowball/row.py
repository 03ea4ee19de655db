from ui.table.scene import SAYING
from ui.tiles import Text


class Row:
    def __init__(self, group):
        self._text = Text(group, 2, 5, SAYING)

    def show(self, table, side, staged):
        self._text.show("No melds in Lowball")


class Signs:
    def __init__(self, group):
        pass

    def show(self, view, scene):
        pass
