"""A small catalogue, which is served by the shipped weights."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import namesake
from namesake import building

ENTITIES = {
    "Orvale": ("place", "Orvale is a town on the coast."),
    "New Orvale": ("place", "New Orvale is a city in the hills."),
    "Orvale Mill Company": ("organisation", "A company that mills flour."),
    "The Orvale Street Journal": ("work", "A daily newspaper."),
    "Orvale Street": ("place", "A street in a town."),
    "Orvale A&M University": ("organisation", "A public university."),
    "Brill & Sons": ("organisation", "A firm that builds boats."),
    "OMC": ("organisation", "OMC is a rock band."),
    "AT&T": ("organisation", "A telephone company."),
    "IT&T Inc.": ("organisation", "A maker of telephones."),
    "KX-200B": ("product", "A telephone."),
    "Saint Orm": ("place", "A town."),
    "C Primer": ("work", "A book."),
    "C++ Primer": ("work", "A book."),
    "Lumo": ("product", "A desk lamp."),
    "Lumo 2": ("product", "A newer desk lamp."),
    "Wireless mouse": ("product", "A pointing device for computers."),
    "ibuprofen": ("product", "A drug against pain."),
    "오르발": ("place", "도시"),
    "ミナ": ("place", "町"),
    "Ada Tolvane": ("person", "Ada Tolvane is a writer of novels and poems."),
    "Tolvane": ("place", "Tolvane is a country and a kingdom."),
    "Kestrin": ("place", "Kestrin is a state."),
    "Dunmar, Kestrin": ("place", "Dunmar is a town."),
    "Dunmar, Velland": ("place", "Dunmar is a town."),
}
_folder = TemporaryDirectory()


@cache
def catalogue():
    source, kb = Path(_folder.name, "own.jsonl"), Path(_folder.name, "kb")
    rows = ({"title": title, "type": type_, "text": text} for title, (type_, text) in ENTITIES.items())
    source.write_text("\n".join(map(json.dumps, rows)))
    building.index([str(source)], kb)
    return namesake.load(kb)


def linked(text, spans=None, **options):
    """Each name that has an entity, with its title."""
    mentions = catalogue().link(text, spans, **options)
    return [(text[each.start : each.end], each.entity.title) for each in mentions if each.entity]
