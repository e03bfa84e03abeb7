"""Every C++ sample in the manual and in the headers' comments compiles, and every CMake sample is one that is built."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def samples(paths, pattern):
    """The file, first line and text of each."""
    for path in paths:
        text = path.read_text()
        for match in re.finditer(pattern, text, flags=re.MULTILINE):
            yield path, text.count("\n", 0, match.start(1)) + 1, match[1]


def fenced(language):
    return list(samples(PAGES, rf"^```{language}\n((?:(?!```).*\n)*)"))


def in_comments():
    found = samples(sorted(ROOT.glob("include/warpsift/**/*.hpp")), r"((?:^ */// {5}.*\n)+)")
    return [
        (path, line, re.sub(r"(?m)^ */// {5}", "", code)) for path, line, code in found if "detail" not in path.parts
    ]


class Samples(unittest.TestCase):
    @unittest.skipUnless(os.environ.get("NVCC"), "needs nvcc")
    def test_cpp_samples_compile(self):
        includes, functions = ['#include "context.cuh"'], []
        for number, (path, line, code) in enumerate(fenced("cpp") + in_comments()):
            includes += re.findall(r"(?m)^#include.*", code)
            body = re.sub(r"(?m)^#include.*", "", code)
            functions.append(f'void sample_{number}() {{\n#line {line} "{path}"\n{body}}}')
        self.assertGreater(len(functions), 25)
        with tempfile.TemporaryDirectory() as work:
            source = Path(work) / "samples.cu"
            source.write_text("\n".join(includes + functions) + "\n")
            folders = [f"-I{folder}" for folder in (HERE, ROOT / "include", os.environ["CCCL"])]
            # The front end reads the host code too, and no kernel has to be optimised.
            command = [os.environ["NVCC"], "-std=c++17", "-w", "-ptx", "-fdevice-syntax-only", *folders, source]
            result = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_cmake_samples_are_lines_of_the_adopting_project(self):
        project = (ROOT / "test/adoption/user/CMakeLists.txt").read_text()
        built = {line.strip() for line in project.splitlines()}
        lines = {line.partition("#")[0].strip() for _, _, code in fenced("cmake") for line in code.splitlines()}
        self.assertGreater(len(lines), 3)
        self.assertEqual(lines - built, set())
