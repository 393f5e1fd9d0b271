"""Kill runs of the example at random moments, and compare what they finish with to a whole run's.

python -m tests.system.kills [COUNT]
"""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

PROGRAM = Path(sys.executable).with_name("regulonscope")


def main(count=20):
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run([PROGRAM, "init"], check=True, stdout=subprocess.DEVNULL)
        finish("warm_up")  # compiles, so that the next run takes as long as those to be killed
        started = time.monotonic()
        expected = finish("undisturbed")
        duration = time.monotonic() - started
        rng, identical = random.Random(1), 0
        for number in range(count):
            # One moment from each stretch of the run, so that no step is spared.
            moment = kill(f"killed_{number}", (number + rng.random()) / count * duration)
            results = finish(f"killed_{number}")
            differing = [
                name for name in expected | results if results.get(name) != expected.get(name)
            ]
            identical += not differing
            print(f"killed at {moment:5.1f} s:", *differing or ["identical"], flush=True)
    print(f"{identical} of {count} runs ended with the same bytes.")
    sys.exit(identical < count)


def kill(folder, moment):
    """Kill a run and all its steps at this moment, or at an earlier one if it ends too soon."""
    while True:
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command(folder), start_new_session=True, **silent) as run:
            try:
                run.wait(moment)
            except subprocess.TimeoutExpired:
                os.killpg(run.pid, signal.SIGKILL)
                return moment
        shutil.rmtree(folder)
        moment *= 0.9


def finish(folder):
    """Do as a user would, and return the results' bytes."""
    done = subprocess.run(command(folder), capture_output=True, text=True)
    if "--unlock" in done.stderr:
        subprocess.run([*command(folder), "--unlock"], capture_output=True, check=True)
        done = subprocess.run(command(folder), capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    files = filter(Path.is_file, Path(folder, "results").rglob("*"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def command(folder):
    return [PROGRAM, "run", "--directory", folder]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
