"""Format 1, which the first release wrote, seen as today's format. Only `ranker/features/retired.py` also serves it.

Nothing is rewritten, so a reader needs no right to write. A change in place marks the version as today's format,
which keeps older readers out, and leaves its layout as it is.
"""

import io
import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import Any
from zipfile import is_zipfile

import msgspec
import numpy as np
import Stemmer
import zstandard as zstd
from msgspec import Struct, msgpack
from msgspec.structs import replace

from namesake.indexer.entity_types import classify
from namesake.indexer.errors import StoreError
from namesake.indexer.store.embedded.index import EmbeddedIndex
from namesake.indexer.store.embedded.packing import Packer, columns
from namesake.indexer.store.manifest import FORMAT, Manifest, installed_snowball, read_manifest
from namesake.indexer.store.protocol import ANYWHERE, Document, Index, Reference, Within, key_of
from namesake.indexer.store.records import decode_details, decode_profile, encode
from namesake.indexer.text.analysis import Analyzer, term_ids
from namesake.indexer.text.bags import Idf
from namesake.indexer.wiki.site import Site

_log = logging.getLogger("namesake")


def upgraded(index: Index) -> Index:
    if isinstance(index, EmbeddedIndex):
        index = _Folder(index)
    return _Upgraded(index)


class _Upgraded:
    """Its entities have no types, its manifest does not say how text was stemmed, and its model names no features."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.version, self.count = index.version, index.count
        self.write, self.delete, self.write_assets = index.write, index.delete, index.write_assets
        manifest = read_manifest(index)
        self._site, self._snowball = msgspec.convert(manifest.site, Site), manifest.snowball
        if not self._snowball:
            self._site, self._snowball = _recognise_stems(index, self._site)

    def lookup(
        self, keys: Sequence[str], parts: Sequence[str] = (), limit: int = 0, most: int | None = None
    ) -> list[bytes]:
        return sorted(map(self._typed, self._index.lookup(keys, parts, limit, most)))

    def search(self, terms: Sequence[str], limit: int, within: Within = ANYWHERE) -> list[tuple[bytes, float]]:
        return [(self._typed(profile), score) for profile, score in self._index.search(terms, limit)]

    def resembling(self, words: Sequence[str], terms: Sequence[str], limit: int) -> list[bytes]:
        return list(map(self._typed, self._index.resembling(words, terms, limit)))

    def fitting(self, words: Sequence[str], contexts: Sequence[Sequence[str]], limit: int) -> list[list[bytes]]:
        return [list(map(self._typed, profiles)) for profiles in self._index.fitting(words, contexts, limit)]

    def completing(
        self, words: Sequence[str], limit: int, typos: bool = False, within: Within = ANYWHERE
    ) -> list[bytes]:
        return list(map(self._typed, self._index.completing(words, limit, typos)))

    def get(self, titles: Sequence[str], *, category: bool = False) -> list[Document]:
        return list(map(self._document, self._index.get(titles, category=category)))

    def referring(self, field: Reference, titles: Sequence[str]) -> Iterator[Document]:
        return map(self._document, self._index.referring(field, titles))

    def read_assets(self, names: Sequence[str]) -> dict[str, bytes]:
        assets = self._index.read_assets(names)
        for name, content in assets.items():
            if name == "manifest":
                assets[name] = self._manifest(content)
            elif name.startswith("model-"):
                assets[name] = _with_named_features(content)
        return assets

    def _manifest(self, content: bytes) -> bytes:
        manifest = msgspec.json.decode(content, type=Manifest)
        manifest.format, manifest.built_as = max(manifest.format, FORMAT), 1
        manifest.site["stemmer"], manifest.snowball = self._site.stemmer, self._snowball
        return msgspec.json.encode(manifest)

    def _document(self, document: Document) -> Document:
        details = msgpack.decode(document.details)
        if details.get("votes", b"").startswith(zstd.FRAME_HEADER):
            document.details = msgpack.encode(details | {"votes": zstd.decompress(details["votes"])})
        if document.profile:
            document.profile = self._typed(document.profile)
            document.type = decode_profile(document.profile).type
        return document

    def _typed(self, content: bytes) -> bytes:
        if not content.startswith(_ARRAY_OF_14):  # An update has written it since.
            return content
        profile = decode_profile(content)
        profile.type = classify(self._site, profile.title, profile.description, (), proper=profile.proper)
        return encode(profile)


_ARRAY_OF_14 = msgpack.encode([0] * 14)[:1]
"""How a profile with the 14 fields of format 1 starts."""

_TODAYS_TABLES = """
CREATE TEMP VIEW names AS
    SELECT keys.key AS key, links(rest) AS links, substr(documents.key, 3) AS title, document
    FROM keys CROSS JOIN documents ON id = document;
CREATE TEMP TRIGGER add_name INSTEAD OF INSERT ON names
    BEGIN INSERT INTO keys VALUES (new.key, new.document); END;
CREATE TEMP TRIGGER remove_name INSTEAD OF DELETE ON names
    BEGIN DELETE FROM keys WHERE (key, document) = (old.key, old.document); END;
CREATE TEMP VIEW rests AS SELECT id, rest FROM documents;
CREATE TEMP TRIGGER add_rest INSTEAD OF INSERT ON rests
    BEGIN UPDATE documents SET rest = new.rest WHERE id = new.id; END;
CREATE TEMP TRIGGER remove_rest INSTEAD OF DELETE ON rests BEGIN SELECT 1; END;
"""


class _Links(Struct):
    links: int


class _Folder(EmbeddedIndex):
    """Its table `keys` holds no link counts, a document is one plain row, and tantivy stores the articles' text."""

    def __init__(self, index: EmbeddedIndex) -> None:
        super().__init__(index.folder)
        self._packer = _Uncompressed(lambda key: self._text().stored(key))
        decode = msgpack.Decoder(_Links).decode
        with self._access():
            self._db.create_function("links", 1, lambda rest: decode(rest).links, deterministic=True)
            self._db.executescript(_TODAYS_TABLES)


class _Uncompressed(Packer):
    def __init__(self, stored_text: Callable[[str], dict[str, list[Any]]]) -> None:
        self._stored_text = stored_text

    def pack(self, document: Document) -> list[bytes]:
        return list(columns(replace(document, name_words="", text_terms="")))

    def profile(self, column: bytes) -> bytes:
        return column

    def rest(self, column: bytes) -> Document:
        document = msgpack.decode(column, type=Document)
        if stored := self._stored_text(key_of(document)):
            [document.name_words], [document.text_terms] = stored["name_words"], stored["text_terms"]
        return document


_PAIR_FEATURES = """
links.prior links.share links.spelling links.name links.entity links.usual_name name.known name.TITLE name.BASE
name.REDIRECT name.DISAMBIGUATION name.SECTION name.GIVEN name.COMMA name.LOOSE name.SAME_SPELLING name.OPENS_TITLE
name.ENDS_TITLE name.QUALIFIED name.PROPER name.LENGTH name.EXTRA_WORDS name.MISSPELT {} word_category.score
"""
_MENTION_FEATURES = """
links.total links.spelling_total links.namesakes links.namesake_share links.strays links.best_share links.best_entity
name.candidates name.qualified name.has_title name.has_exact_title name.lower name.upper name.words name.text_length {}
"""
_CONTEXT_FEATURES = """
article.window article.passage article.sentence link_contexts.window link_contexts.passage link_contexts.sentence
link_contexts.neighbours phrases.passage name.in_article title.passage title.1 title.3 title.10 title.rest title.name
neighbours.affinity topic.affinity topic.with_neighbours
"""


def _with_named_features(model: bytes) -> bytes:
    """The network's weights went by position, in the order of the lists above."""
    if not is_zipfile(io.BytesIO(model)) or "network.pair_linear" not in (stored := np.load(io.BytesIO(model))):
        return model  # Damaged, which the ranker reports; or trained since.
    arrays: dict[str, Any] = {}
    for name, array in stored.items():
        renamed = name.replace("network.", "network.weights.").replace(".query_", ".mention_")
        arrays[renamed.replace(".nobody_", ".nil_")] = array
    best = " ".join(f"{name}_best" for name in _CONTEXT_FEATURES.split())
    arrays["network.pair_features"] = np.array(_PAIR_FEATURES.format(_CONTEXT_FEATURES).split())
    arrays["network.mention_features"] = np.array(_MENTION_FEATURES.format(best).split())
    if not arrays["network.weights.pair_output"].size:  # Not trained, but the defaults of the time. Today's are better.
        arrays = {name: array for name, array in arrays.items() if not name.startswith("network.")}
    np.savez(buffer := io.BytesIO(), **arrays)
    return buffer.getvalue()


_SAMPLED_ARTICLES = 40
_MOST_MISSED = 1 / 3
"""Of the openings' terms. The versions of one algorithm differ in far fewer, and two algorithms in far more."""
_SHARED_LETTERS = 5
_FORMER_ALGORITHMS = {"nl": "dutch_porter"}
"""What a language's code meant before Snowball 3."""


def _recognise_stems(index: Index, site: Site) -> tuple[Site, str]:
    """The site with the algorithm that built the KB, and Snowball's version if the installed one gives its stems.

    A document holds its opening both as text and as terms. An older Snowball had no algorithm for some languages.
    """
    articles = index.get([decode_profile(each).title for each in index.completing([], _SAMPLED_ARTICLES)])
    idf = Idf(np.frombuffer(index.read_assets([Idf.ASSET])[Idf.ASSET], np.uint8))
    former = _FORMER_ALGORITHMS.get(site.stemmer or "")
    algorithms = dict.fromkeys([site.stemmer, None, former if former in Stemmer.algorithms() else None])
    trials = {algorithm: _missed_stems(Analyzer(algorithm), idf, articles) for algorithm in algorithms}
    algorithm = min(trials, key=lambda each: trials[each][0])
    share, changed = trials[algorithm]
    advice = "Install the PyStemmer that built it (2.2, 3.0 or 3.1), or build it again with `namesake index`."
    if share > _MOST_MISSED and changed:
        raise StoreError(f"The KB's words were not stemmed as PyStemmer {installed_snowball()} does it. {advice}")
    if changed:
        _log.warning("The KB has other stems for a few words, such as %r, and misses them. %s", changed[0], advice)
    return replace(site, stemmer=algorithm), "" if changed else installed_snowball()


def _missed_stems(analyzer: Analyzer, idf: Idf, articles: list[Document]) -> tuple[float, list[str]]:
    """The share of the openings' stems that their articles lack, and those that they hold in another form."""
    total, missed, changed = 0, 0, []
    for article in articles:
        opening = decode_details(article.details).text
        held, held_early = set(article.text_terms.split()), set(article.text_terms[: 2 * len(opening)].split())
        stems = analyzer.stems(opening)[:-1]  # The opening may be cut.
        stems = list(compress(stems, idf.is_informative(term_ids(stems))))  # Stop words were not stored.
        lacking = [stem for stem in stems if stem not in held]
        unexplained = {term[:_SHARED_LETTERS] for term in held_early.difference(stems)}
        changed += [stem for stem in lacking if stem[:_SHARED_LETTERS] in unexplained]
        total, missed = total + len(stems), missed + len(lacking)
    return missed / max(total, 1), changed
