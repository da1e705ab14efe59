"""Scripted dice, and the characters that the tests share."""

from collections import deque

from engine.rules.sheets.starters import starter_remark

# Mettle 3, Strain cap 6, Erosion cap 7, Vitality 10, Defense 11
CALEB = "IRON 2, GRIT 3, QUICK 3, SAVVY 2, SWAY 1, ECHO 2, Ballistics 3 (Revolvers), Awareness 2, Stealth 1, Melee 2"
# Mettle 3, Strain cap 5, Erosion cap 8, Vitality 9, Defense 11
MARA = "IRON 1, GRIT 2, QUICK 2, SAVVY 3, SWAY 2, ECHO 3, Channel 3, Medicine 2, Insight 2, Focus 1, Finesse 2"


def is_a_starter(sheet):
    return starter_remark(sheet) == "These points match a starter's."


class ScriptedDice:
    def __init__(self):
        self.faces = deque()

    def load(self, faces):
        """Digits, one for each face. Every die's first face comes before any explosion."""
        assert not self.faces, f"the last script had {list(self.faces)} left"
        self.faces.extend(int(face) for face in faces if face.isdigit())

    def __call__(self, count, sides):
        assert len(self.faces) >= count, f"{count} dice were rolled, but the script has {list(self.faces)}"
        return [self.faces.popleft() for _ in range(count)]


def always(face):
    """A roller whose every die shows this face, or its highest."""
    return lambda dice, sides: [min(face, sides)] * dice


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now
