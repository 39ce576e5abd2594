"""The calls with which an editor overrules the model. Each edit is saved in the KB, and holds at once."""

from collections.abc import Sequence
from pathlib import Path

from namesake.api.connection import Connection
from namesake.ranker.corrections import saving
from namesake.ranker.corrections.checking import as_line, make_correction, make_edit, read_file
from namesake.ranker.corrections.edits import Edit
from namesake.ranker.kb.lookup import profile
from namesake.ranker.results import Entity, entity_of


class Editing(Connection):
    def correct(self, text: str, span: tuple[int, int] | str, entity: str | int | None) -> Edit:
        """Say which entity, if any, a name means in this text and in texts like it.

        `span` is `(start, end)`, or the name itself if the text holds it once.
        """
        return self._save([make_correction(text, span, None if entity is None else self._entity(entity))])[0]

    def pin(self, name: str, entity: str | int) -> Edit:
        """Make a name mean one entity in every text."""
        return self._save([make_edit("pin", self._entity(entity), name)])[0]

    def block(self, name: str) -> Edit:
        """Make a name mean no entity."""
        return self._save([make_edit("block", None, name)])[0]

    def alias(self, name: str, entity: str | int) -> Edit:
        """Give an entity one more name."""
        return self._save([make_edit("alias", self._entity(entity), name)])[0]

    def hide(self, entity: str | int) -> Edit:
        """Keep an entity out of every result."""
        return self._save([make_edit("hide", self._entity(entity))])[0]

    def undo(self, *ids: str) -> list[Edit]:
        """Take back the edits with these ids, or else the latest one."""
        removed = saving.remove(self._store, list(map(str, ids)))
        self._live.refresh()
        return removed

    def edits(self) -> list[Edit]:
        """All edits, oldest first."""
        self._live.refresh()
        return self._live.run(lambda knowledge: knowledge.edits.listed())

    def export_edits(self, path: str | Path) -> list[Edit]:
        """Write all edits to a file of JSON Lines."""
        edits = self.edits()
        Path(path).write_bytes(b"".join(map(as_line, edits)))
        return edits

    def import_edits(self, path: str | Path, *, replace: bool = False) -> list[Edit]:
        """Add all edits of a file, or none if a line is bad. With `replace`, the KB keeps no others."""
        return self._save(self._live.run(lambda knowledge: read_file(knowledge, path)), replace)

    def _entity(self, title: str | int) -> Entity:
        return entity_of(self._live.run(lambda knowledge: profile(knowledge, title)))

    def _save(self, edits: Sequence[Edit], replace: bool = False) -> list[Edit]:
        saved = saving.add(self._store, edits, replace)
        self._live.refresh()
        return self._live.run(lambda knowledge: knowledge.edits.listed(saved))
