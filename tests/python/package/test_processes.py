"""Ctrl-C, forks and the exit, each in a process of its own."""

import subprocess
import sys
import textwrap

import pytest
from support import random_bot

PRELUDE = """
import os, signal, threading, time
import parlor
signal.signal(signal.SIGINT, signal.default_int_handler)

def ctrl_c(once):
    def press():
        while not once():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)
    threading.Thread(target=press, daemon=True).start()

class SlowExit:
    # Gives the other threads time to ask for the GIL while the interpreter exits.
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
"""


def run(script):
    arguments = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


STUCK = """
import sys
sys.slow_exit, began = SlowExit(), threading.Event()
def stuck(view, legal, rng):
    began.set()
    while True:
        pass
"""


@pytest.mark.parametrize(
    "call",
    [
        "parlor.tournament('kuhn', [stuck, 'random'])",
        "parlor.env.gymnasium('kuhn', stuck, seat=1).reset()",
    ],
)
def test_python_exits_while_a_daemon_thread_plays(call):
    run(STUCK + f"threading.Thread(target=lambda: {call}, daemon=True).start(); began.wait()")


def test_python_exits_after_two_ctrl_cs():
    script = """
        presses = []
        def count(*_):
            presses.append(1)
            raise KeyboardInterrupt
        signal.signal(signal.SIGINT, count)
        ctrl_c(began.is_set)
        ctrl_c(lambda: presses)
        try:
            parlor.tournament("kuhn", [stuck, "random"])
        except KeyboardInterrupt:
            print(len(presses))
    """
    assert run(STUCK + textwrap.dedent(script)) == "2\n"


@pytest.mark.parametrize("make", ["gymnasium(", "vector(num_envs=2, threads=2, "])
def test_ctrl_c_stops_an_environment(make):
    script = f"""
        slow = "search:nodes=1000000000"
        env = parlor.env.{make}game="alchemize:size=8", opponents=slow, seat=0)
        env.reset(seed=0)
        began = time.process_time()
        ctrl_c(lambda: time.process_time() > began + 0.2)
        try:
            env.step(env.action_masks().argmax(axis=-1))
        except KeyboardInterrupt:
            env.reset()
            print("stopped")
    """
    assert run(script) == "stopped\n"


@pytest.mark.parametrize("first_to_close", ["parent", "child"])
def test_both_sides_of_a_fork_play_on_and_close(first_to_close):
    script = f"""
        env = parlor.env.vector("leduc", {random_bot()!r}, num_envs=3, threads=2)
        env.reset(seed=0)
        env.step(env.action_masks().argmax(axis=1))
        closed, tell = os.pipe()
        child = os.fork()
        is_first = ("parent" if child else "child") == {first_to_close!r}
        if not is_first:
            os.read(closed, 1)
        rewards = [env.step(env.action_masks().argmax(axis=1))[1].tolist() for _ in range(10)]
        print(rewards, flush=True)
        env.close()
        os.write(tell, b".")
        assert not child or os.waitpid(child, 0)[1] == 0
    """
    one, other = run(script).splitlines()
    assert one == other


def test_a_forked_child_does_not_keep_a_run_locked():
    script = """
        (finished, tell), children = os.pipe(), []
        def forking(view, legal, rng):
            if not children:
                children.append(os.fork())
                if children == [0]:
                    os.close(tell)
                    os.read(finished, 1)
                    os._exit(0)
            return legal[0]
        settings = dict(out="run", threads=1)
        parlor.tournament("kuhn", [forking, "random"], 2, **settings)
        print(parlor.tournament("kuhn", [forking, "random"], 4, extend=True, **settings).games)
    """
    assert run(script) == "4\n"
