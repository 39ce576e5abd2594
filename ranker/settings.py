"""Every number that shapes groups and orders and is not fitted. `fitting/search.py` fits the rest.

After a change to those under "Reading", refit.
"""

# Reading

LIST_CHARACTERS, LEAST_HIT_CHARACTERS = 300_000, 1_500
"""What is read of a list, shared equally between its hits, and of each hit at least. Beyond that a hit keeps only the
passages that hold the query's words. From 100,000 up: more is slower, and helps a little on long pages."""

OPENING, PASSAGE_REACH = 150, 400
"""The characters that the linker reads of a hit: from its start, and on each side of the name. From 100 to 1,000."""

TITLE = 40
"""A name that starts within this many characters of a hit is its subject. From 10 to 100."""

NEAR = 25
"""The terms on each side of the name that count as near it, as in Bunescu and Pasca. From 10 to 50."""

# Queries

FULL_NAME_SHARE = 0.8
"""If this share of a name's hits write it inside one longer name, the query means the longer one. From 0.5 to 1."""

TYPO_SHARE = 0.25
"""A query's word that no hit holds is a typo for a like word that this share of them hold. From 0.1 to 0.5."""

MOST_LONGER_NAMES = 20
"""For a surname, how many of the full names in the hits are looked up. From 0 up; each costs time."""

MOST_FITTING = 150
"""For a name with very many entities, how many that fit the hits become candidates. From 0 up; each costs time."""

# Grouping

SAME_NAMESAKE = 0.4
"""The mean probability of one namesake down to which clusters merge. From 0.3 to 0.5: lower gives fewer groups.
Agreement with the labels of all the fitted lists is flat from 0.35 to 0.45."""

SHORT_LIST = 10
"""Up to this many hits, clusters merge only if more likely than not: leniency pays where it rejoins large groups."""

NIL_WEIGHT = 0.4
"""What NIL's probability counts against an entity's in a large cluster, where a wrong NIL also splits a group.
From 0.3 to 1: higher names fewer hits, and more of them rightly. Agreement is flat from 0.35 to 0.7."""

# Reranking

LEAST_INTENT = 0.4
"""The order stays unless some hit is this likely to be on the namesake meant. From 0.2 to 0.6: higher moves less.
At 0.4 the fitted lists lose no more queries than at 0.5, and gain more."""

WEIGHT = 0.8
"""The share of its score that a hit on another namesake loses, unless the caller says. From 0 to 1.
At 0.8 no hit is passed by one that the engine scored below a fifth of it."""

PINNED_GAP = 5.0
"""The leading hits are taken for pinned, and never move, if the next one scores this many times less. From 2 up."""
