"""From a measurement, and whatever a harness replied, to an outcome in plain words.

A harness replies with one line, a word and then JSON:

    ok VALUE        the answer
    invalid TEXT    what was returned, when JSON cannot hold it
    error REPORT    an uncaught exception, or where the program was when it was stopped
    memory REPORT   an allocation failed
    missing TEXT    the class or method is not there; a compile error before any case is sent
    syntax REPORT   the source does not parse; believed only before any case is sent
    next null       a stage of a large case is over; see running/stages.py

A report is {"kind", "message", "frames": [[file, line, function, repeats], …]}, outermost first.
Before any case, `ok` may come with a report on each top-level statement that was skipped. One
with no kind says in its message what else was done about the statement; one of the kind
"missing" is on one of several functions, and is a note as it stands.

Where a method may raise or print, its VALUE is as `values/types/replies.py` describes.
The submission can write any of these, and gains nothing by it.
"""

import re
import signal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.languages.program import MISSING, Outcome
from judge.model.case import Blob
from judge.model.judgement import Frame, Verdict
from judge.model.limits import Limits, format_seconds, format_size
from judge.model.source import Source
from judge.sandbox.jail import SCRATCH_BYTES, SCRATCH_ENTRIES
from judge.sandbox.process import (
    MAX_PRINTED_LINES,
    MAX_THREADS,
    Breach,
    Measurement,
    waiting_allowance,
)

_MESSAGE_LIMIT = 1000
_FRAME_LIMIT = 12
_MOST_NOTES = 5
_MOST_MISSING = 50
_SIGNALS = {
    "SIGSEGV": "touched memory that it does not own: an index out of range, a null pointer, or "
    "recursion without end",
    "SIGBUS": "touched memory that it does not own",
    "SIGFPE": "divided by zero, or overflowed in a division",
    "SIGABRT": "aborted: a failed assertion, an uncaught exception or a damaged heap",
    "SIGILL": "ran into an illegal instruction, often a function that ends without 'return'",
    "SIGTRAP": "ran into a trap, often a function that ends without 'return'",
    "SIGSYS": "made a system call of a kind that the sandbox forbids",
    "SIGPIPE": "wrote to a pipe that was closed",
}
_V8_OUT_OF_MEMORY = (b"JavaScript heap out of memory", b"Fatal JavaScript invalid size error")
_MISSED_A_FILE = re.compile(r"FileNotFound|NoSuchFile|ENOENT|Cannot find module '[^']*\.json'")
_NO_DATA_FILES = " (only the data files that the problem provides are there)"
_TOO_MANY_FILES = (
    f"wrote more than {format_size(SCRATCH_BYTES)}, or more than {SCRATCH_ENTRIES} files, "
    "to its scratch folder"
)


class Report(Struct):
    kind: str = ""
    message: str = ""
    frames: list[tuple[str, int, str, int]] = []


def read_report(body: bytes, source: Source) -> tuple[Report, tuple[Frame, ...]]:
    """The report, and its frames that lie in the source, with the text taken from our copy."""
    try:
        report = msgspec.json.decode(body, type=Report)
    except (ValueError, RecursionError):
        return Report(), ()
    report.kind, report.message = report.kind[:100], report.message[:_MESSAGE_LIMIT]
    lines = {name: text.split("\n") for name, text in source.files.items()}
    frames = [
        Frame(file, line, function[:100], lines[file][line - 1].strip()[:200], max(1, repeats))
        for file, line, function, repeats in report.frames[-10 * _FRAME_LIMIT :]
        if 0 < line <= len(lines.get(file, ()))
    ]
    return report, tuple(frames[-_FRAME_LIMIT:])


def skipped_notes(body: bytes, source: Source) -> tuple[str, ...]:
    try:
        skipped = msgspec.json.decode(body, type=list[msgspec.Raw] | None) or []
    except (ValueError, RecursionError):
        return ()
    reports = [read_report(bytes(each), source) for each in skipped[:_MOST_MISSING]]
    notes = [f"{source.file_name}: {r.message[:300]}" for r, _ in reports if r.kind == MISSING]
    more = len(skipped) - len(notes) - _MOST_NOTES
    for report, frames in [each for each in reports if each[0].kind != MISSING][:_MOST_NOTES]:
        place = f"{frames[0].file}:{frames[0].line}" if frames else source.file_name
        what = f"`{frames[0].text[:60]}`" if frames else "a statement"
        cause = f"{report.kind}: {report.message[:200]}".removesuffix(": ")
        done = f"failed outside any function, and was skipped ({cause})"
        notes.append(f"{place}: {what} {done if report.kind else report.message[:200]}")
    if more > 0:
        notes.append(f"{source.file_name}: so did {more} more of its top-level statements")
    return tuple(notes)


def read_text(body: bytes) -> str:
    try:
        return msgspec.json.decode(body, type=str)[:_MESSAGE_LIMIT]
    except ValueError:
        return ""


def limit_broken(run: Measurement, limits: Limits) -> tuple[Verdict, str] | None:
    """The verdict that a run earns before its answer is read, if any."""
    # Memory first: a process that thrashes at its limit also runs out of time.
    if run.peak_memory > limits.memory:
        return Verdict.MLE, f"used more than {format_size(limits.memory)} of memory"
    if run.breach is Breach.OUTPUT:
        most = f"{format_size(limits.output)}, or more than {MAX_PRINTED_LINES:,} lines"
        return Verdict.OLE, f"printed more than {most}"
    if run.breach is Breach.REPLY:
        return Verdict.OLE, f"returned more than {format_size(limits.output)}"
    if run.breach is Breach.SCRATCH or run.exit_status == -signal.SIGXFSZ:
        return Verdict.OLE, _TOO_MANY_FILES
    if run.breach is Breach.THREADS:
        return Verdict.RTE, f"started more than {MAX_THREADS} threads"
    if run.breach is Breach.CPU or run.cpu > limits.time:
        return Verdict.TLE, f"used more than {format_seconds(limits.time)} of CPU time"
    if run.breach is Breach.WAITING:
        return Verdict.TLE, f"slept or waited for over {format_seconds(waiting_allowance(limits))}"
    return None


def outcome_of(
    run: Measurement, limits: Limits, source: Source, output: Blob | None = None
) -> Outcome:
    """`output` is given for a standard-input program: it is the answer if the program ends well."""
    is_answer = run.reply.startswith(b"ok ") and run.reply.find(b"\n") == len(run.reply) - 1
    # An answer may be long, and is not copied for nothing.
    word, _, body = (b"" if is_answer else run.reply).partition(b" ")
    answer: Blob = b""
    verdict, message, kind = None, "", ""
    report, frames = read_report(body, source) if word in (b"error", b"memory") else (None, ())
    if broken := limit_broken(run, limits):
        verdict, message = broken
    elif (report and word == b"memory") or _heap_ran_out(run):
        verdict, message = Verdict.MLE, _asked_too_much(limits)
    elif report and report.kind:
        verdict, kind = Verdict.RTE, report.kind
        message = f"{kind}: {report.message}" if report.message else kind
        message += _NO_DATA_FILES if _MISSED_A_FILE.search(message) else ""
    elif output is not None and run.exit_status == 0:
        answer = output
    elif output is None and is_answer:
        answer = run.reply[3:-1]
    elif output is None and word == b"invalid":
        verdict, message = Verdict.WA, f"returned {read_text(body)}"
    elif output is None and word == MISSING.encode():
        verdict, kind, message = Verdict.RTE, MISSING, read_text(body)
    else:
        verdict = Verdict.RTE
        kind, message = _ending(run.exit_status, owed_answer=output is None)
    measured = run.printed, run.cpu, run.peak_memory, run.breach is None, run.shortage
    return Outcome(verdict, answer, message, kind, frames, *measured)


def out_of_memory(crash: Outcome, limits: Limits) -> Outcome:
    """For a crash that, by the runtime's own account, came of a refused allocation."""
    return replace(crash, verdict=Verdict.MLE, kind="", message=_asked_too_much(limits))


def _heap_ran_out(run: Measurement) -> bool:
    """V8 gives a program no chance to catch this: it says so, and aborts."""
    aborted = run.exit_status in (-signal.SIGABRT, -signal.SIGTRAP, -signal.SIGILL)
    return aborted and any(words in run.printed for words in _V8_OUT_OF_MEMORY)


def _asked_too_much(limits: Limits) -> str:
    return f"asked for more than {format_size(limits.memory)} of memory"


def _ending(status: int | None, owed_answer: bool) -> tuple[str, str]:
    if status is None:
        return "interference", "wrote to a descriptor that belongs to the judge"
    if status >= 0:
        unanswered = " before it returned an answer" if owed_answer else ""
        return f"exit {status}", f"exited with status {status}{unanswered}"
    name = signal.Signals(-status).name if -status in set(signal.Signals) else f"signal {-status}"
    return name, f"{name}: the program {_SIGNALS.get(name, 'was ended by a signal')}"
