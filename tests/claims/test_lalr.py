from lfl.claims import lalr


def test_kept_tables_are_used_only_while_whole_and_current(tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(lalr, "make_tables", lambda: made.append(1) or [{"NAME": 7}])
    path = tmp_path / "tables"
    assert lalr.kept_tables(path) == lalr.kept_tables(path) == [{"NAME": 7}] and len(made) == 1

    whole = path.read_bytes()
    for place in (0, 4, whole.index(b"NAME"), len(whole) - 2):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            path.write_bytes(damaged)
            assert lalr.kept_tables(path) == [{"NAME": 7}]

    made.clear()
    monkeypatch.setattr(lalr, "GRAMMAR", lalr.GRAMMAR + "extra: NAME")
    lalr.kept_tables(path)
    assert made
    assert lalr.kept_tables(path / "not in a folder") == [{"NAME": 7}]
