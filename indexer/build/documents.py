"""The last stage of a build: a staged batch, and what the joins found for it, become the store's documents."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from msgspec import msgpack

from namesake.indexer.build.fields import Fields, describe
from namesake.indexer.build.joins import Rows
from namesake.indexer.build.remembered import Remembered
from namesake.indexer.build.staging import SOURCE_TERMS, analyzer_for
from namesake.indexer.build.terms import analyse
from namesake.indexer.store.protocol import Document
from namesake.indexer.store.records import Name, Profile, encode, id_key
from namesake.indexer.text.analysis import Analyzer, term_ids
from namesake.indexer.text.bags import Idf
from namesake.indexer.text.contexts import REACH
from namesake.indexer.wiki.names import parts, short_name
from namesake.indexer.wiki.pages import Kind
from namesake.indexer.wiki.real_names import real_names
from namesake.indexer.wiki.site import Site

Row = Mapping[str, Any]

_OPENING = 1_000
_DESCRIPTION = 240
"""Both in characters, at most."""
_CATEGORIES = 64
"""How many an entity keeps, counting their ancestors, nearest first."""
_REMEMBERED = ("timestamp", "wikidata", "to_section", "hidden", "names", "links", "entry")
# A full stop after an initial or a short abbreviation, as in "St." or "J.", ends no sentence.
_SENTENCE_END = re.compile(r"[.!?。！？\n](?:(?<![.!?])|(?<=[^\W\dA-Z]{3}.|.\d\d.|..[)\"”].)(?=\s))")
_ASIDE = re.compile(r"\([^()]*\)")


def make_documents(
    site: Site, pages: Sequence[Row], names: Rows, ancestors: Rows, contexts: pa.Table, idf: Idf
) -> list[Document]:
    analyzer = analyzer_for(site.stemmer)
    articles = [page for page in pages if page["kind"] == Kind.ARTICLE]
    # The text is analysed a second time, because staging its terms and stems would double the working files.
    text = analyse(analyzer, [page["text"] for page in articles])
    texts = zip(text.joined_stems(without=analyzer.stop_terms), np.diff(text.bounds).tolist(), strict=True)
    fields = describe(
        text.packed_terms(),
        [analyzer.terms(page["title"]).tobytes() for page in articles],
        np.searchsorted([page["page"] for page in articles], contexts["id"].to_numpy()),
        np.frombuffer(b"".join(contexts["context"].to_pylist()), np.uint32).reshape(-1, 2 * REACH + SOURCE_TERMS),
        idf,
    )
    return [_document(page) for page in pages if page["kind"] not in (Kind.ARTICLE, "document")] + [
        _entity(analyzer, page, own, *analysed, names[page["page"]], ancestors[page["page"]])
        for page, own, analysed in zip(articles, fields, texts, strict=True)
    ]


def name_entity(
    analyzer: Analyzer, document: Document, profile: Profile, rows: Iterable[tuple[str, str, int, int, int, int]]
) -> None:
    """Set an entity's names and link counts from its rows of the table `names`."""
    profile.names = {}
    for key, spelling, origins, links, namesakes, strays in sorted(rows):
        name = profile.names.setdefault(key, Name(0, {}, namesakes, strays))
        name.origins |= origins
        name.spellings[spelling] = links
    document.links = profile.links = sum(name.links for name in profile.names.values())
    document.keys = [*profile.names, id_key(profile.id)] if profile.id else list(profile.names)
    known = [key for key, name in profile.names.items() if name.origins] + list(real_names(profile.names, analyzer))
    document.name_words = " ".join(dict.fromkeys(" ".join(known).split()))


def categorise_entity(
    analyzer: Analyzer, document: Document, profile: Profile, rows: Sequence[tuple[str, int]]
) -> None:
    """Set an entity's categories and traits from its rows of the table `ancestors`."""
    ranked = sorted((depth, category) for category, depth in rows)
    own = [category for depth, category in ranked if depth == 0]
    document.ancestors = [category for _, category in ranked[: max(_CATEGORIES, len(own))]]
    profile.categories = term_ids(document.ancestors).tobytes()
    name = short_name(profile.title)
    traits = " ".join([profile.title.removeprefix(name), profile.description.replace(name, " ", 1), *own])
    profile.traits = np.array(list(dict.fromkeys(analyzer.terms(traits).tolist())), "<u4").tobytes()


def _document(page: Row) -> Document:
    opening = _clip(page["text"][: _OPENING + 1].partition("\n")[0], _OPENING)
    details = Remembered(opening, **{field: page[field] for field in _REMEMBERED})
    return Document(
        page["title"],
        Kind(page["kind"]),
        categories=page["categories"],
        targets=page["targets"],
        details=encode(details),
    )


def _entity(
    analyzer: Analyzer, page: Row, fields: Fields, stems: str, length: int, names: list[Any], ancestors: list[Any]
) -> Document:
    document = _document(page)
    document.text_terms = stems
    document.type = page["type"]
    document.parts = parts(analyzer, page["title"])
    profile = Profile(
        title=page["title"],
        url=page["url"],
        description=_description(page["text"]),
        proper=page["proper"],
        links=0,
        length=length,
        names={},
        parts=document.parts,
        categories=b"",
        traits=b"",
        id=page["entity_id"],
        type=page["type"],
        attributes=msgpack.decode(page["attributes"]),
        **fields._asdict(),
    )
    name_entity(analyzer, document, profile, names)
    categorise_entity(analyzer, document, profile, ancestors)
    document.profile = encode(profile)
    return document


def _description(text: str) -> str:
    """The first sentence, without what it has in brackets."""
    *before_asides, last = _ASIDE.split(text[:_OPENING])
    opening = "".join([*(part.removesuffix(" ") for part in before_asides), last]).strip()
    end = _SENTENCE_END.search(opening)
    return _clip(opening[: end.end()].strip() if end else opening, _DESCRIPTION)


def _clip(text: str, size: int) -> str:
    return text if len(text) <= size else (text[:size].rpartition(" ")[0] or text[:size]) + "…"
