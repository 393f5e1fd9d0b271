"""Kill runs of the example at random moments, and compare what they finish with to a whole run's.

python -m tests.system.kills [COUNT]
"""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

PROGRAM = Path(sys.executable).with_name("regulonscope")
LONGEST_DELAY = 1.5  # seconds from the start of a step to the kill


def main(count=20):
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run([PROGRAM, "init"], check=True, stdout=subprocess.DEVNULL)
        steps = run("whole").stderr.count("\n[") + 1
        expected = results("whole")
        rng, identical = random.Random(1), 0
        for number in range(count):
            # One moment from each stretch of the run, so that no stage is spared.
            step = int((number + rng.random()) / count * (steps - 1))
            moment = kill(f"killed_{number}", step, rng.random() * LONGEST_DELAY)
            finish(f"killed_{number}")
            found = results(f"killed_{number}")
            differing = [name for name in expected | found if found.get(name) != expected.get(name)]
            identical += not differing
            print(f"killed {moment}:", *differing or ["identical"], flush=True)
    print(f"{identical} of {count} runs ended with the same bytes.")
    sys.exit(identical < count)


def kill(folder, step, delay):
    """Kill a run and all its jobs this long after a step starts, or else as its last one starts."""
    due = threading.Event()
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command(folder), start_new_session=True, **pipes) as process:
        lines = (line.strip() for line in process.stderr if line.startswith("["))
        line = [next(lines) for _ in range(step + 1)][-1]
        started = time.monotonic()

        def await_the_end():
            any(later.endswith("] done") for later in lines)
            due.set()

        threading.Thread(target=await_the_end).start()
        due.wait(delay)
        os.killpg(process.pid, signal.SIGKILL)
        moment = f"{time.monotonic() - started:.1f} s after {line}"
        due.wait()
    assert process.returncode == -signal.SIGKILL
    return moment


def finish(folder):
    """Do as the messages say."""
    done = run(folder)
    if "--unlock" in done.stderr:
        run(folder, "--unlock")
        done = run(folder)
    if done.returncode:
        sys.exit(done.stderr)


def results(folder):
    files = filter(Path.is_file, Path(folder, "results").rglob("*"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def run(folder, *options):
    return subprocess.run([*command(folder), *options], capture_output=True, text=True)


def command(folder):
    return [PROGRAM, "run", "--directory", folder]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
