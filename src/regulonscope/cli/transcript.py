"""From all that Snakemake prints to the few lines that a user needs."""

import errno
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from regulonscope.core.cache import cache_folder
from regulonscope.core.steps import ERROR, WARNING

_TOTAL = re.compile(r"total +(\d+)")
_JOB = re.compile(r" *(?:local)?rule (\w+):")
_WILDCARDS = re.compile(r" +wildcards: (.*)")
_JOB_ID = re.compile(r" +jobid: (\d+)")
_JOB_END = re.compile(r" +resources: .*")
_FINISHED = re.compile(r"Finished jobid: (\d+) .*")
_FAILED_JOB_LOG = re.compile(r" +log: (.*) \(check log file.*")
_BAD_OPTION = re.compile(r"\S+: error: (.*)")
_FULL_DISK = re.compile(f"{os.strerror(errno.ENOSPC)}|{os.strerror(errno.EDQUOT)}")
_EXCEPTION = re.compile(r"\w*(Error|Exception)\b")
_LONGEST_QUOTE = 300
_TARGET_RULE = "all"
_WORTH_SHOWING = (WARNING, "Creating conda environment")


@dataclass
class Transcript:
    folder: Path  # the run's
    lines: list[str] = field(default_factory=list)
    total: int = 0  # jobs
    running: dict[str, str] = field(default_factory=dict)  # each job's step, by its ID
    finished: int = 0
    finished_all: bool = False
    _seen: set[str] = field(default_factory=set)  # IDs; a job that is retried shows again
    _job: str = ""  # whose description is being read
    _job_id: str = ""

    def read(self, line: str) -> str | None:
        """Take in a line, and return any news that it completes."""
        repeated = line.startswith(WARNING) and line in self.lines
        self.lines.append(line)
        if found := _TOTAL.fullmatch(line):
            self.total = int(found[1])
        elif found := _JOB.fullmatch(line):
            self._job = found[1].replace("_", " ")
        elif found := _JOB_ID.fullmatch(line):
            self._job_id = found[1]
        elif found := _WILDCARDS.fullmatch(line):
            self._job += ": " + re.sub(r"\b(?!batch=)\w+=", "", found[1]).replace("=", " ")
        elif self._job and _JOB_END.fullmatch(line):
            return self._start_job()
        elif found := _FINISHED.fullmatch(line):
            self.running.pop(found[1], None)
            self.finished += 1
        return line if line.startswith(_WORTH_SHOWING) and not repeated else None

    def _start_job(self) -> str:
        job, self._job = self._job, ""
        again = " (again)" * (self._job_id in self._seen)
        self._seen.add(self._job_id)
        self.running[self._job_id] = job.partition(":")[0]
        self.finished_all = job == _TARGET_RULE
        count = f"{self.started:>{len(str(self.total))}}/{self.total}"
        return f"[{count}] {'done' if self.finished_all else job}{again}"

    @property
    def started(self) -> int:
        return len(self._seen)

    @property
    def up_to_date(self) -> bool:
        return any(line.startswith("Nothing to be done") for line in self.lines)

    def failure(self, log: Path) -> str:
        """Why the run failed, in a line per mistake. An option such as --lint speaks for itself."""
        if full := next(filter(None, map(_FULL_DISK.search, self.lines)), None):
            return (
                f"{ERROR}{self.folder.absolute()} or {cache_folder()}: {full[0]}; make room, and "
                "the same command continues from here"
            )
        if mistakes := [line for line in self.lines if line.startswith(ERROR)]:
            return "\n".join(dict.fromkeys(mistakes))
        for line in self.lines:
            if "Directory cannot be locked" in line:
                return (
                    f"{ERROR}{self.folder.absolute()}: locked by another run; if that one has "
                    "ended, repeat this command once with --unlock, and then without"
                )
            if found := _FAILED_JOB_LOG.fullmatch(line):
                return (
                    f"{ERROR}a step crashed or was killed, as for lack of memory; "
                    f"see {self.folder / found[1]} and {log}"
                )
            if found := _BAD_OPTION.fullmatch(line):
                return ERROR + found[1]
        raised = [number for number, line in enumerate(self.lines) if _EXCEPTION.match(line)]
        if not raised:
            return f"{ERROR}Snakemake failed; see {log}" if self.started else "\n".join(self.lines)
        last_words = " ".join(" ".join(self.lines[raised[-1] :]).split())
        return f"{ERROR}Snakemake stopped: {last_words[:_LONGEST_QUOTE]} (see {log})"
