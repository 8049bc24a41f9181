#!/usr/bin/env python3
"""Fills fuzz/corpus/ from the cases, the tests and the docs. The argument is the path of `verify`."""

import hashlib
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def keep(target, seed):
    folder = ROOT / "fuzz" / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def blocks(tag):
    for page in ROOT.glob("docs/*.md"):
        yield from re.findall(rb"```" + tag + rb"[^\n]*\n(.*?)```", page.read_bytes(), re.S)


def literals(pattern):
    for test in ROOT.glob(pattern):
        for text in re.findall(rb'"((?:[^"\\]|\\.)*)"', test.read_bytes(), re.S):
            yield text.replace(rb"\n", b"\n").replace(rb"\t", b"\t").replace(rb"\r", b"\r").replace(rb"\"", b'"')


def arrays():
    for kind in ["<f8", ">f4", "<f2", "<i8", ">i2", "|u1", "|b1"]:
        for version, length in [(1, "<H"), (2, "<I")]:
            header = f"{{'descr': '{kind}', 'fortran_order': {version == 1}, 'shape': (2, 3), }}\n".encode()
            entries = (b"\1\0" * 24)[: 6 * int(kind[2])]
            yield b"\x93NUMPY" + bytes([version, 0]) + struct.pack(length, len(header)) + header + entries


def programs():
    for folder in ["cases", "tests"]:
        yield from (re.sub(rb"(?m)^\s*#.*\n", b"", file.read_bytes()) for file in (ROOT / folder).rglob("*.bm"))
    yield from blocks(b"bm")
    yield from (text for text in literals("tests/suite/*.rs") if b"check " in text)


files = [file.read_bytes() for file in ROOT.glob("cases/foundation_model/*")]
for seed in [*files, *blocks(b"csv"), *literals("tests/suite/data.rs"), *arrays()]:
    keep("data", seed)

for program in programs():
    with tempfile.TemporaryDirectory() as folder:
        certificate = Path(folder) / "certificate.json"
        command = [sys.argv[1], "-", "--certificate", certificate]
        try:
            subprocess.run(command, input=program, capture_output=True, timeout=0.15)
        except subprocess.TimeoutExpired:
            continue
        # The target reads its options from the length.
        keep("language", program)
        keep("language", program + b"\n")
        if certificate.exists() and certificate.stat().st_size < 30_000:
            keep("certificate", certificate.read_bytes())
