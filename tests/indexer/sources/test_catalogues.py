import gzip
import io
import json
import sqlite3
import zipfile
from datetime import datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from namesake import sources
from namesake.indexer.entries.catalogues import Catalogues
from namesake.indexer.errors import InputError
from namesake.indexer.files import LONGEST_LINE, read_jsonl
from namesake.indexer.progress import silent
from namesake.indexer.sources import cells
from namesake.indexer.sources.opening import open_sources
from namesake.indexer.sources.settings import Layout, Settings
from namesake.indexer.store.connection import connect
from namesake.indexer.store.history import History
from namesake.indexer.wiki.pages import Entry
from tests.indexer.sources.dumps import write

ROWS = [
    {"id": 7, "title": "José Penn", "text": 'A pilot, "Jo".\nRetired.', "names": ["Jo", "Penn, J."], "Site": "Kent"},
    {"id": 1042, "title": "C#_é", "text": "", "names": [], "Site": None},
]
ENTRIES = [
    Entry("José Penn", 'A pilot, "Jo".\nRetired.', "7", ["Jo", "Penn, J."], attributes={"Site": "Kent"}),
    Entry("C#_é", "", "1042"),
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS).encode()
CSV = 'id,title,text,names,Site\n7,José Penn,"A pilot, ""Jo"".\nRetired.","Jo; Penn, J.",Kent\n1042,C#_é,,,\n'
SHEET = [list(ROWS[0]), [7, "José Penn", ROWS[0]["text"], "Jo|Penn, J.", "Kent"], [1042.0, "C#_é", "", "", ""]]


def workbook(*sheets, formats=()):
    book, content = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell, number_format in formats:
            sheet[cell].number_format = number_format
    book.save(content)
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    """The entries of sources, of which bytes stand for a file."""

    def read(*contents, columns=None, encoding=None):
        own = [
            write(tmp_path / f"file{n}", each) if isinstance(each, bytes) else each for n, each in enumerate(contents)
        ]
        settings = Settings(layout=Layout(sources.listed(columns), encoding=encoding))
        entries = list(
            Catalogues(open_sources(sources.given(own), tmp_path, silent, settings), History(), tmp_path, silent)
        )
        for entry in entries:
            entry.date = ""
        return entries

    return read


FORMS = {
    "lines": LINES,
    "lines from windows": b"\xef\xbb\xbf\r\n" + LINES.replace(b"\n", b"\r\n \r\n"),
    "lines from an old mac": LINES.rstrip().replace(b"\n", b"\r"),
    "decomposed": LINES.replace("é".encode(), b"e\\u0301"),
    "gz": gzip.compress(LINES),
    "array": json.dumps(ROWS).encode(),
    "wrapped": json.dumps({"count": 2, "items": ROWS}, indent=2).encode(),
    "search response": json.dumps({"hits": {"hits": [{"_id": "x", "_source": row} for row in ROWS]}}).encode(),
    "csv": CSV.encode(),
    "title and empty rows": f"Staff,,,,\n\n{CSV},,,,\n\n".replace("\n", "\r\n").encode("utf-8-sig"),
    "a title that is a column's name": f"Names\n{CSV}".encode(),
    "semicolons": "sep=;\n ID ;TITLE;Text;Names;Site;\n"
    '7;José Penn;"A pilot, ""Jo"".\nRetired.";"[\'Jo\', \'Penn, J.\']";Kent;\n1,042;C#_é\n'.encode(),
    "tabs in utf-16": pd.DataFrame(SHEET[1:], columns=SHEET[0]).to_csv(sep="\t").encode("utf-16"),
    "a header and a row twice": (CSV + CSV).encode(),
    "xlsx": workbook([["Notes"], ["Name", "Meaning"]], [["Staff"], [], *SHEET]),
    "parquet": pd.DataFrame(ROWS, index=[5, 3]).to_parquet(),
    "dicts": ROWS,
    "dataframe": pd.DataFrame(ROWS).astype({"id": float}).set_index("id"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_entries(read, form):
    assert read(FORMS[form]) == ENTRIES


def test_rows_of_a_database(read):
    db = sqlite3.connect(":memory:")
    db.row_factory = sqlite3.Row
    assert read(db.execute("SELECT 7 AS id, 'Tern' AS name, 2.5 AS tons")) == [
        Entry("Tern", id="7", attributes={"tons": 2.5})
    ]


def test_an_index_gives_its_ids(read, client, server_url, index_name):
    client.index(index=index_name, id="p1", body={"person": {"name": "Jo"}, "text": "A pilot."}, refresh=True)
    [entry] = read(f"{server_url}/{index_name}", columns={"title": "person.name"})
    assert (entry.id, entry.title, entry.text) == ("p1", "Jo", "A pilot.")


def test_an_index_is_read_by_a_user_who_may_not_refresh_it(read, secure_server, monkeypatch):
    monkeypatch.setenv("NAMESAKE_DOCS_CA_CERTS", secure_server.ca_certs)
    rows = [({"index": {"_id": "p1"}}, {"title": "Jo"})]
    connect(secure_server.url_as("admin")).bulk("wiki-staff", rows, params={"refresh": "true"})
    assert read(f"{secure_server.url_as('reader')}/wiki-staff") == [Entry("Jo", id="p1")]


def test_columns_can_be_chosen_and_joined(read):
    content = b"Staff no,First,Last,Title,Team,Type\n7,Jo,Penn,Pilot,Ferries,Person\n8,Tern,,Ship,,Car ferry"
    columns = {"id": "staff_no", "title": ["first", "last"], "text": ["Title", "Team"]}
    assert read(content, columns=columns) == [
        Entry("Jo Penn", "Pilot\nFerries", "7", type="person"),
        Entry("Tern", "Ship", "8", categories=["Car ferry"], attributes={"type": "Car ferry"}),
    ]
    with pytest.raises(InputError, match=r"no column 'Bio'\. Its columns are: Staff no, First"):
        read(content, columns={"text": "Bio"})
    with pytest.raises(InputError, match="no field 'name'"):
        read(content, columns={"name": "First"})


def test_a_workbook_is_read_as_it_is_shown(read):
    content = workbook([["id", "title", "since"], [7, 1984, datetime(2020, 2, 1)]], formats=[("A2", "0000")])
    assert read(content) == [Entry("1984", id="0007", attributes={"since": "2020-02-01"})]


def test_what_is_not_text_is_dropped(read):
    assert read(b'{"title": "A\\u0000", "text": "cut \\ud83d"}') == [Entry("A", "cut")]


def test_an_older_encoding_must_be_named(read, tmp_path):
    with pytest.raises(InputError, match="--encoding"):
        read(CSV.encode("cp1252"))
    assert read(CSV.encode("cp1252"), encoding="cp1252") == ENTRIES
    with pytest.raises(InputError, match="Save it as UTF-8"):
        list(read_jsonl(write(tmp_path / "hits.jsonl", LINES.decode().encode("cp1252")), dict))


def archive():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        file.writestr("staff.csv", CSV)
    return content.getvalue()


MISTAKES = {
    "line 3: not JSON Lines": LINES + b'{"title": "A",}',
    "line 3: there is no column for the title": LINES + b'{"text": "B"}',
    "line 3: the title is empty": LINES + b'{"title": " "}',
    "line 3: .*line 1 has the id '7' too": LINES + b'{"id": "7", "title": "B"}',
    "line 3: another row has the title 'C#_é' too": LINES + '{"title": "C#_é"}'.encode(),
    "line 3: .*line 2 has the title 'A' too": b"title,text\nA,one\nA,two",
    "line 3: .*limit of 255 bytes": LINES + json.dumps({"title": "é" * 128}).encode(),
    "line 3: .*recursion": LINES + b"[" * 100_000,
    "line longer than the limit": LINES + b"a" * (LONGEST_LINE + 1),
    "line 5: a quote is not closed": (CSV + '8,"Tern,A ship\n9,Gull,A band').encode(),
    "line 2: there are more cells": b"id,title\n1,Penn, Jo",
    "line 2: the id 1.23457E.11 was rounded": b"id,title\n1.23457E+11,Tern",
    "row 2: the id 1.23456789012346E.17 was rounded": workbook([["id", "title"], [123456789012345678, "Tern"]]),
    "two columns could be the title": b"Name,Title\nJo Penn,Pilot",
    "Its columns are: SKU, Category": b"SKU,Category\n1,Laptops",
    "two columns are called 'text'": b"title,text,Text\nA,b,c",
    "Its columns are: Who, What": b"Who,What\nJo,Pilot",
    "not a whole .xlsx": workbook(SHEET)[:2_000],
    "cut off or damaged": FORMS["parquet"][:-20],
    "is not JSON": FORMS["array"][:-20],
    "unzip": archive(),
    "row 1: expected an object": [("7", "Tern")],
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_errors_name_the_cause(read, cause):
    with pytest.raises(InputError, match=cause):
        read(MISTAKES[cause])


def test_other_columns_with_usual_names_stay_attributes(read):
    others = {"Title": "Mr", "name": "T-1", "description": "Internal", "type": {"a": 1}, "id": {"oid": "f"}}
    [entry] = read(json.dumps({"title": "Tern", "text": "A ferry."} | others).encode())
    assert entry == Entry("Tern", "A ferry.", attributes=others)


@pytest.mark.parametrize(
    ("rows", "titles"),
    [
        ("A,x,y\n\nTotal: 1\nExported today", ["A"]),
        ("A,x,y\nB", ["A", "B"]),
        ("A,x,y\n\nB\nC,x,y", ["A", "B", "C"]),
        ("A,x,y\nB\n\nC", ["A", "B", "C"]),
        ("\nA\nB", ["A", "B"]),
    ],
)
def test_a_footer_is_no_entry(read, caplog, rows, titles):
    assert [entry.title for entry in read(f"title,text,team\n{rows}".encode())] == titles
    assert ("'Total: 1' is taken for a note" in caplog.text) == ("Total" in rows)


def test_two_files_cannot_claim_one_entity(read):
    with pytest.raises(InputError, match=r"file1, line 2: .*file0, line 1 has the id '7' too"):
        read(LINES, b"id,title\n7,Tern")


@given(st.integers(0, 10**14))
def test_an_id_is_the_same_however_a_spreadsheet_writes_it(number):
    written = [f"{number}", f"{number}.0", f"{number:,}", f'="{number}"', f" {number} "]
    assert {*map(cells.identifier, [number, float(number), *map(cells.Cell, written)])} == {str(number)}
