import pytest

from groundcritic.cli.options import CriticFlags
from groundcritic.settings import find_settings, read_settings
from groundcritic.settings_writer import extend_checklist, write_threshold
from groundcritic.types.errors import InputError


def critic_settings(**flags):
    return CriticFlags(**flags).settings()


def test_the_nearest_file_with_settings_wins_and_its_paths_are_its_own(tmp_path, monkeypatch):
    (tmp_path / "app/src").mkdir(parents=True)
    (tmp_path / "list.yaml").write_text("promises: no")
    (tmp_path / "pyproject.toml").write_text('[tool.groundcritic]\nchecklist = "list.yaml"', "utf-16")
    (tmp_path / "app/pyproject.toml").write_text('[project]\ndependencies = ["groundcritic"]')
    monkeypatch.chdir(tmp_path / "app/src")
    assert critic_settings().checklist.promises is False
    (tmp_path / "groundcritic.toml").write_text("system-as-evidence = true")
    assert find_settings(tmp_path / "app") == tmp_path / "groundcritic.toml"
    assert critic_settings().system_as_evidence


def test_flags_go_over_the_file(tmp_path, capsys):
    path = tmp_path / "groundcritic.toml"
    path.write_text('threshold = 0.4\nignore = ["misquote"]\ndeep = "some/model"')
    assert critic_settings(config=path, ignore=["a, b"]).ignore == ["misquote", "a", "b"]
    assert critic_settings(config=path, deep=True).deep == "some/model"
    assert critic_settings(config=path, deep=True).threshold == 0.4
    assert critic_settings(config=path, strictness="strict").threshold is None
    assert critic_settings(config=path, deep=False).threshold is None
    assert "for another scorer" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("treshold = 0.4", "did you mean 'threshold'"),
        ("threshold = 40", "threshold"),
        ("threshold = nan", "threshold"),
        ("[checklist]\nmust_site = []", "did you mean 'must_cite'"),
        ('checklist = "gone.yaml"', "gone.yaml: cannot be read"),
    ],
)
def test_bad_settings_name_the_file(tmp_path, text, cause):
    (tmp_path / "groundcritic.toml").write_text(text)
    with pytest.raises(InputError, match=rf"groundcritic\.toml: .*{cause}"):
        read_settings(tmp_path / "groundcritic.toml")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("groundcritic.toml", "# Ours\nthreshold = 0.1\n\n[checklist]\npromises = false\n"),
        (
            "pyproject.toml",
            "# Ours\n[tool.groundcritic.checklist]\npromises = false\n\n[tool.other]\nx = 1\n",
        ),
    ],
)
def test_writing_a_threshold_keeps_the_rest(tmp_path, name, text):
    path = tmp_path / name
    path.write_text(text)
    write_threshold(path, 0.37, True, "fitted")
    settings = read_settings(path)
    assert (settings.threshold, settings.deep, settings.checklist.promises) == (0.37, True, False)
    assert path.read_text().startswith("# Ours\n") and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "files",
    [
        {"groundcritic.toml": "# Ours\n[checklist]\nknown_names = 'Acme' # Us\n"},
        {"groundcritic.toml": "# Ours\nchecklist = { known_names = ['Acme'] }\nthreshold = 0.4\n"},
        {"groundcritic.toml": "# Ours\nchecklist.known_names = ['Acme']\nthreshold = 0.4\n"},
        {"groundcritic.toml": "# Ours\r\n[checklist]\r\nknown_names = ['Acme']\r\nexceptions = []\r\n"},
        {"pyproject.toml": "# Ours\n[tool.groundcritic.checklist]\nknown_names = ['Acme']\n[tool.b]\n"},
        {"groundcritic.toml": "checklist = 'c.yaml'", "c.yaml": "# Ours\nknown_names: [Acme]\n"},
        {"groundcritic.toml": "checklist = 'c.yml'", "c.yml": "# Ours\nchecklist:\n  known_names: Acme\n"},
        {"groundcritic.toml": "checklist = 'c.json'", "c.json": '{"known_names": ["Acme"]}'},
    ],
)
def test_additions_go_where_the_checklist_is_and_only_once(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text, newline="")
    settings, holder = tmp_path / next(iter(files)), list(files)[-1]
    odd = 'a "b"\n[c] # d'
    for text in (odd, "no", "no"):
        exceptions = [{"rule": "unknown-name", "text": text}]
        for added in ({"exceptions": exceptions}, {"aliases": {"L.2": [text]}}, {"known_names": [text]}):
            assert extend_checklist(settings, None, added) == tmp_path / holder
    checklist = read_settings(settings).checklist
    assert (checklist.known_names, checklist.aliases) == (["Acme", odd, "no"], {"L.2": [odd, "no"]})
    assert [one.text for one in checklist.exceptions] == [odd, "no"]
    assert ("# Ours" in (tmp_path / holder).read_text()) == ("# Ours" in files[holder])
    assert read_settings(settings).threshold == (0.4 if "threshold" in files[holder] else None)
