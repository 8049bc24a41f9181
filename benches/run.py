#!/usr/bin/env python3
"""Times `verify` and its peers as whole processes on the same files, and prints a Markdown table.

The peers need `pip install -r benches/requirements.txt`, and PARI/GP as `gp`. The exit code is 1 if answers differ, a
process fails or `verify` times out. A missed target is only marked: this is not a timed test.
"""

import argparse
import json
import os
import platform
import signal
import subprocess
import sys
import tempfile
import time
import zlib
from collections import namedtuple
from fractions import Fraction
from pathlib import Path

from jobs import OTHERS, TARGETS
from peers import digest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
SLOW_SECONDS = 3
# These would hold OpenBLAS to a slower kernel than the one that it picks for itself.
ENV = {k: v for k, v in os.environ.items() if k not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}

# `output` is None after a timeout.
Run = namedtuple("Run", "seconds megabytes output")


class Failure(Exception):
    pass


def run_once(command, folder, timeout):
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, env=ENV, stdout=out, stderr=err)
        signal.signal(signal.SIGALRM, lambda *_: os.kill(child.pid, signal.SIGKILL))
        signal.setitimer(signal.ITIMER_REAL, timeout)
        _, status, usage = os.wait4(child.pid, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        if child.returncode == -signal.SIGKILL and seconds >= timeout:
            return Run(timeout, megabytes, None)
        out.seek(0)
        err.seek(0)
        if child.returncode:
            said = (err.read() + out.read()).decode(errors="replace")[-2000:]
            raise Failure(f"{' '.join(map(str, command))} exited with {child.returncode}\n{said}")
        return Run(seconds, megabytes, out.read())


def best_run(command, folder, options):
    runs = [run_once(command, folder, options.timeout)]
    while len(runs) < options.runs and runs[-1].output is not None and runs[-1].seconds <= SLOW_SECONDS:
        runs.append(run_once(command, folder, options.timeout))
    return min(runs, key=lambda run: run.seconds)


def inputs(job, options):
    """The folder of the job's inputs, made afresh when the seed or jobs.py changes.

    Another process makes them, since a child's peak memory starts from that of its parent.
    """
    scale = "small" if options.small else "full"
    version = zlib.crc32((HERE / "jobs.py").read_bytes())
    folder = options.data.resolve() / f"{scale}-{options.seed}" / job.name
    stamp = folder / "version"
    if not (stamp.exists() and stamp.read_text() == str(version)):
        folder.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        run_once([sys.executable, HERE / "jobs.py", job.name, str(options.seed), scale], folder, 600)
        stamp.write_text(str(version))
    return folder


def flatten(shown):
    """A value in `verify`'s JSON, as the flat list that a peer prints. A formula is taken at γ = 1/3."""
    kind, value = shown["kind"], shown["value"]
    if kind == "sequence":
        return [part for item in value["items"] for part in flatten(item)]
    if kind == "lattice":
        return [*sorted(group["dimension"] for group in value["classes"]), len(value["edges"])]
    if kind == "number" and "γ" in value:
        return [digest(eval(value.replace("^", "**"), {"γ": Fraction(1, 3)}))]
    if kind == "number" and "/" in value:
        return [digest(Fraction(value))]
    return [int(value) if kind == "number" else value]


def cells(run, floor):
    """Time and memory. A peak near `floor`, which a child inherits, is only an upper bound."""
    if run.output is None:
        return [f"> {run.seconds:g} s", f"> {run.megabytes:.0f} MB"]
    took = f"{run.seconds:.2f} s" if run.seconds >= 1 else f"{run.seconds * 1000:.1f} ms"
    return [took, f"{'≤ ' if run.megabytes <= floor + 1 else ''}{run.megabytes:.0f} MB"]


def ratio_cells(ours, theirs, target):
    ratio = theirs.seconds / ours.seconds
    finished = ours.output is not None, theirs.output is not None
    if not any(finished):
        return ["", f"{target}×" if target else ""]
    sign = "" if all(finished) else "> " if finished[0] else "< "
    if ratio >= (target or 0):
        verdict = "met" if finished[0] else "open"
    else:
        verdict = "**missed**" if finished[1] else "open"
    return [f"{sign}{ratio:.{1 if ratio >= 1 else 2}f}×", f"{target}× {verdict}" if target else ""]


def compare(job, answer, references):
    """What confirms our answer, and whether all is well."""
    if answer is None:
        return "**timed out**", False
    known = {source: value for source, value in references.items() if value is not None}
    if any(value != answer for value in known.values()):
        print(f"{job.name}: verify gives {answer}, against {known}", file=sys.stderr)
        return "**differs**", False
    if known:
        return "= " + ", ".join(known), True
    return "claims pass" if job.case else "unchecked", True


def print_row(*row):
    print("| " + " | ".join(row) + " |", flush=True)


def peer_command(peer, settings):
    if not peer.routine:
        return [sys.executable, "-c", "import flint"]
    if peer.routine.endswith(".gp"):
        return ["gp", "-q", "-f", "-s", "1G", HERE / peer.routine]
    return [sys.executable, HERE / "peers.py", peer.routine, *settings.values()]


def bench(job, options):
    """Prints a row for each of the job's peers, and returns whether all is well."""
    folder = inputs(job, options)
    planted = json.loads((folder / "planted.json").read_text())
    settings = dict(zip(job.settings, map(str, job.small if options.small else job.full)))
    command = [options.binary, "--format", "json", ROOT / job.case if job.case else "job.bm"]
    command += [f"--set={name}={value}" for name, value in settings.items()]
    floor = run_once(["true"], folder, 60).megabytes
    ours, answer = best_run(command, folder, options), None
    if ours.output is not None:
        answer = []
        if planted is not None or not job.case:
            # The last statement shows its value for typical parameters first.
            shows = json.loads(ours.output)["shows"]
            answer = flatten(next(show for show in shows if show["line"] == shows[-1]["line"])["value"])

    well = True
    for peer in job.peers if job.peers and not options.no_peers else [None]:
        references, peer_cells = {"peer": None, "planted": planted}, [""] * 5
        if peer:
            theirs = best_run(peer_command(peer, settings), folder, options)
            references["peer"] = json.loads(theirs.output or "null")
            peer_cells = [peer.label, *cells(theirs, floor), *ratio_cells(ours, theirs, peer.target)]
        verdict, agrees = compare(job, answer, references)
        well &= agrees
        print_row(job.name, *cells(ours, floor), *peer_cells, verdict)
    return well


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def build():
    subprocess.run(["cargo", "build", "--release", "--bin", "verify"], cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "verify"


def describe(options):
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    versions = "import numpy as n, scipy as s; print(f'NumPy {n.__version__}, SciPy {s.__version__}')"
    if not options.no_peers:
        versions += "; import flint as f; print(f'python-flint {f.__version__}, FLINT {f.__FLINT_VERSION__}')"
    libraries = output_of(sys.executable, "-c", versions).replace("\n", ", ")
    print(f"- Machine: {next(models, platform.machine())}, {platform.system()}, cores in use: {cores}")
    print(f"- {output_of(options.binary, '--version')}, Python {platform.python_version()}, {libraries}")
    print(f"- Wall time, best of {options.runs} (one run above {SLOW_SECONDS} s), seed {options.seed}")
    if options.small:
        print("- Tiny sizes, whatever the names say: the times mean nothing")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="run only the jobs whose names contain one of these")
    add("--binary", type=Path, metavar="PATH", help="time this binary instead of building one")
    add("--data", type=Path, default=ROOT / "target/bench", metavar="DIR", help="where to cache inputs")
    add("--seed", type=int, default=1, help="seed of the inputs (default 1)")
    add("--runs", type=int, default=3, metavar="N", help="take the best of N runs (default 3)")
    add("--timeout", type=float, default=120, metavar="S", help="stop a run after S seconds (default 120)")
    add("--small", action="store_true", help="use tiny sizes, to test the harness")
    add("--no-peers", action="store_true", help="time verify alone")
    options = parser.parse_args()
    if options.seed < 0 or options.runs < 1 or options.timeout <= 0:
        parser.error("--runs and --timeout must be positive, and --seed must not be negative")
    names = [job.name for job in TARGETS + OTHERS]
    for part in options.names:
        if not any(part in name for name in names):
            parser.error(f"no job's name contains {part!r}; the jobs are {', '.join(names)}")
    options.binary = (options.binary or build()).resolve()
    if not options.binary.is_file():
        parser.error(f"there is no binary at {options.binary}")

    describe(options)
    well = True
    for title, group in ("Targets", TARGETS), ("Other operations", OTHERS):
        chosen = [job for job in group if any(part in job.name for part in options.names or [""])]
        if chosen:
            print(f"\n### {title}\n")
            print_row("Job", "verify", "Memory", "Peer", "Time", "Memory", "Ratio", "Target", "Answer")
            print("|---|--:|--:|---|--:|--:|--:|---|---|")
        for job in chosen:
            try:
                well &= bench(job, options)
            except Failure as failure:
                print(f"{job.name}: {failure}", file=sys.stderr)
                print_row(job.name, *[""] * 7, "**failed**")
                well = False
    return 0 if well else 1


if __name__ == "__main__":
    sys.exit(main())
