import json

from tests.wikis import SyntheticWiki, write_dump


def test_a_kb_from_index_to_rollback(cli, kb, monkeypatch):
    monkeypatch.setenv("NAMESAKE_KB", kb)
    SyntheticWiki(30).write("first.xml")
    built = cli.run("index", "first.xml", write_dump("talk.xml", {"Talk:Orvale": "Hello"}))
    assert "Reading first.xml" in built.err
    assert "30  articles" in built.out
    assert "1  skipped: " in built.out

    write_dump("small.xml", {"Orvale": "A town.", "Tern": "A ship."})
    assert "--force" in cli.error("index", "small.xml")
    assert cli.json("index", "small.xml", "--force")["counts"]["articles"] == 2
    live, previous = cli.json("status")
    assert (live["state"], previous["state"]) == ("live", "previous")
    assert "small.xml" in cli.text("status")

    assert cli.json("rollback") == {"live": previous["name"]}
    assert cli.json("lookup", "Orvale") == []


def test_update_adds_and_deletes(cli, kb, monkeypatch, tmp_path):
    monkeypatch.setenv("NAMESAKE_KB", kb)
    cli.text("index", write_dump("wiki.xml", {"Tern (ship)": "A ship.", "Tern (band)": "A band."}))
    (tmp_path / "gone.txt").write_bytes("\ufeffTern (band)\r\n".encode())
    done = cli.json("update", write_dump("new.xml", {"Tern (bird)": "A bird."}), "--deleted", "gone.txt")
    assert (done["pages"], done["deleted"]) == (1, 1)
    assert {each["title"] for each in cli.json("lookup", "Tern")} == {"Tern (ship)", "Tern (bird)"}
    assert "1 new or changed from new.xml, 1 deleted" in cli.text("status")
    assert "nothing to apply" in cli.error("update")


def test_train_and_evaluate_take_labelled_mentions(cli):
    wiki = SyntheticWiki(30)
    cli.text("index", wiki.write("wiki.xml"))
    with open("mentions.jsonl", "w") as file:
        for entity in wiki.entities:
            start = (text := wiki.sentence(entity)).index(entity.name)
            mention = {"text": text, "start": start, "end": start + len(entity.name), "entity": entity.title}
            print(json.dumps(mention), file=file)
    scores = {each["ranker"]: each["ambiguous"] for each in cli.json("evaluate", "mentions.jsonl")["scores"]}
    assert scores["default"]["queries"] == 30
    assert scores["default"]["accuracy"] > scores["link prior"]["accuracy"]
    assert "correction (30)" in cli.text("train", "mentions.jsonl")
    assert cli.json("status")[0]["edits"] == {"correction": 30}


def test_evaluate_prints_intervals_and_errors(on_folder):
    printed = on_folder.text("evaluate", "--scenario", "S1", "--root", "People by occupation", "--errors", 1)
    assert "95% interval" in printed
    assert printed.count("Expected") == 1
    assert "need --scenario" in on_folder.error("evaluate", "--root", "Arts")


def test_settings_name_a_wikis_own_templates(cli, tmp_path):
    write_dump("wiki.xml", {"Tern": "* [[Gull]]\n{{Fork}}", "Gull": "A ship."})
    (tmp_path / "wiki.toml").write_text('disambiguation = ["Fork"]')
    cli.text("index", "wiki.xml", "--settings", "wiki.toml")
    assert [each["title"] for each in cli.json("lookup", "Tern")] == ["Gull"]
