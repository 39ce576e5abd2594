"""What the dictionary says of a name as a whole, which is all that proposing it as a mention needs."""

from collections.abc import Sequence
from enum import IntEnum
from struct import Struct

from namesake.indexer.store.records import Origin, Profile


class Statistic(IntEnum):
    """The columns of `statistics`."""

    LINKS = 0
    SPELLING_LINKS = 1
    MISSING_LINKS = 2
    """Links that show the name and lead to a missing page."""
    TITLE = 3
    DECLARED = 4
    """The name is a title, a redirect or the like, and not only a link's text."""
    SPELT = 5
    """The wiki writes the name just as the text does."""
    CAPITALISED = 6
    """This and the next three are shares of the name's links."""
    PROPER = 7
    PERSON = 8
    DATE = 9
    QUALIFIED = 10
    """It is a title whose comma only tells namesakes apart: "Paris, Texas"."""


_pack = Struct(f"{len(Statistic)}f").pack
_TITLES = int(Origin.TITLE | Origin.BASE | Origin.COMMA)

UNKNOWN = _pack(*[0] * len(Statistic))


def statistics(name: str, key: str, profiles: Sequence[Profile]) -> bytes:
    """Each `Statistic` as a float32. `profiles` are the dictionary's entities for the name's `key`."""
    spellings: dict[str, int] = {}
    titles = declared = qualified = 0
    total = proper = person = date = 0.0
    for profile in profiles:
        entry = profile.names[key]
        for spelling, links in entry.spellings.items():
            spellings[spelling] = spellings.get(spelling, 0) + links
        total += (weight := entry.links + 0.5)
        titles += bool(entry.origins & _TITLES)
        declared += bool(entry.origins)
        proper += weight * profile.proper
        person += weight * (profile.type == "person")
        date += weight * (profile.type == "date")
        qualified += profile.type == "place" and ", " in profile.title
    links = sum(spellings.values())
    capitalised = sum(count + 0.5 for spelling, count in spellings.items() if not spelling.islower())
    return _pack(
        *(links, spellings.get(name, 0), entry.namesakes + entry.strays, titles, declared, name in spellings),
        *(capitalised / (links + 0.5 * len(spellings)), proper / total, person / total, date / total, qualified),
    )
