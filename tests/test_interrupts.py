import signal
import subprocess
import sys
import threading

import pytest

from boardwright import interrupts

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

SCRIPT = """
import signal, sys, time
from boardwright import cli, interrupts
from boardwright.cli.subcommands import list as listing

def kill():
    signal.raise_signal({number})

class Finalized:
    def __del__(self):
        kill()

def work(**flags):
{body}

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
listing.command.callback, sys.argv[1:] = work, ["list"]
cli.main()
"""


def ending(number, *lines):
    """Of a command that runs these lines."""
    script = SCRIPT.format(number=int(number), body="".join(f"    {line}\n" for line in lines))
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_that_lands_in_a_finalizer_still_stops_the_command(name):
    found = ending(getattr(signal, name), "Finalized()", "for _ in range(600): time.sleep(0.1)")
    assert found == (130, "", "Interrupted.\n")


def test_other_errors_in_finalizers_are_still_shown():
    status, _, said = ending(-1, "Finalized()")
    assert status == 0 and "Invalid argument" in said


def test_a_signal_that_a_library_turns_into_an_error_is_no_bug():
    lines = "try: kill()", "except KeyboardInterrupt: raise ImportError from None"
    assert ending(signal.SIGINT, *lines) == (130, "", "Interrupted.\n")


def test_an_echo_of_kill_is_ignored_but_a_later_one_is_not():
    lines = [
        "interrupts._ECHO_SECONDS = 1e9",
        "try: kill()",
        "except KeyboardInterrupt: kill(); print('kept')",
        "interrupts._ECHO_SECONDS = 0",
        "kill()",
    ]
    assert ending(signal.SIGTERM, *lines) == (130, "kept\n", "Interrupted.\n")


def test_a_call_beside_the_main_thread_gives_its_result_or_its_error():
    def stop():
        raise AssertionError("there is nothing left to stop")

    assert interrupts.beside(threading.get_ident, stop) != threading.get_ident()
    with pytest.raises(ZeroDivisionError):
        interrupts.beside(lambda: 1 // 0, stop)


def test_ctrl_c_stops_a_call_beside_the_main_thread_and_waits_for_it():
    lines = [
        "import threading; asked = threading.Event()",
        "def call():",
        "    interrupts.send(signal.SIGINT); asked.wait(60); time.sleep(0.2)",
        "    print('asked' if asked.is_set() else 'left')",
        "interrupts.beside(call, asked.set)",
    ]
    assert ending(signal.SIGINT, *lines) == (130, "asked\n", "Interrupted.\n")
