import re

from groundcritic.cli.main import COMMANDS, load_command
from scripts.commands_page import PAGE, commands, page


def test_the_page_matches_the_help():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python scripts/commands_page.py"


def test_each_flag_is_under_its_command_or_among_the_critics():
    shared, _, listing = page().partition("## Each command")
    every = [pair for name in COMMANDS for pair in commands(name, load_command(name))]
    for (name, command), entry in zip(every, listing.strip().split("\n\n"), strict=True):
        text = entry + shared * ("the critic's." in " ".join(entry.split()))
        flags = {flag for one in command.params if not one.hidden for flag in one.opts if flag[0] == "-"}
        assert entry.startswith(f"**`{name}") and flags <= set(re.findall(r"-[\w-]+", text)), name
