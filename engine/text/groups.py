"""The words that mean a group of characters."""

from enum import StrEnum

from engine.text.tidy import key


class Group(StrEnum):
    """Each value is the group's name in suggestions and refusals."""

    HERE = "The party here"
    EVERYONE = "Everyone"


WHOLE_PARTY = "The whole party"


GROUP_WORDS = {
    **dict.fromkeys(map(key, (Group.HERE, "party", "the party", "This scene's cast")), Group.HERE),
    **dict.fromkeys(map(key, (Group.EVERYONE, "whole party", WHOLE_PARTY)), Group.EVERYONE),
}
