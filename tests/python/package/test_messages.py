import re
import subprocess

import numpy as np
import pytest
from support import COMMAND
from test_own_games import Nim

import parlor
from parlor._wording import OPERATIONS, for_python


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        (
            "name one with --out, or leave out --resume",
            "name one with out=, or leave out resume=True",
        ),
        ("raise --move-time or --start-time", "raise move_time= or start_time="),
        ("give the search --games instead", "give the search games= instead"),
        ("the run's agents: use --format gauntlet", "the run's agents: use format='gauntlet'"),
        ("as in --sprt=0,10", "as in sprt=(0,10)"),
        ('as in --cards "5 x2 10"', 'as in cards="5 x2 10"'),
        ("vary them with --opening-moves 4.", "vary them with opening_moves=4."),
        ("give --from DIR; lower --threads", "give from_=DIR; lower threads="),
        ("add --set optimizer.rate=1e-4", "add set={'optimizer.rate': 1e-4}"),
        ("train one with `parlor train nim`", "train one with parlor.train(...)"),
        (
            "continue with: parlor tournament --resume --out 'my run'",
            "continue with: parlor.tournament(..., resume=True, out='my run')",
        ),
        ("the bot 'a --seed' runs `b --seed 3` as exec:c --out d", None),
        ("cannot read a--out/--games.csv", None),
    ],
)
def test_advice_is_put_in_pythons_words(message, wanted):
    assert for_python(message) == (wanted or message)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_flag_is_a_keyword(operation):
    usage = subprocess.run([*COMMAND, operation, "-h"], capture_output=True, text=True).stdout
    flags = set(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", usage, re.MULTILINE))
    assert {flag for flag in flags if for_python(flag) == flag} == {"--help", "--json"}


def test_real_messages_name_no_flag_and_no_trait():
    class Vast(Nim):
        def start(self):
            return (400, 0)

    vast, done = parlor.Game(Vast()), parlor.solve("kuhn", 1)
    for call in (
        lambda: parlor.solve("kuhn", out=done.out),
        lambda: parlor.tournament("kuhn", add="random"),
        lambda: parlor.train("kuhn", resume=True, out="nowhere"),
        lambda: parlor.solve(vast),
        lambda: parlor.advise(parlor.Game(Vast(), max_nodes=0), 400),
    ):
        with pytest.raises(ValueError) as caught:
            call()
        assert not re.search("--|::|`parlor|Determinize", str(caught.value))


def test_a_model_of_the_wrong_size_gets_its_whole_message():
    class Narrow(Nim):
        name = "nim"

        def features(self, left):
            return [left]

    model = parlor.save_model(Narrow(), [(np.ones((4, 1)), np.ones(4))], "model")
    with pytest.raises(
        ValueError, match="for 1 inputs and 4 outputs, and this game has 256 and 4;"
    ):
        parlor.tournament(Nim(), [model, "random"])
