"""The reference names everything that a public header declares, in that header's section."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "include/warpsift"
HEADERS = [str(path.relative_to(FOLDER)) for path in [*FOLDER.glob("*.hpp"), *FOLDER.glob("io/*.hpp")]]
DOXYFILE = """
EXTRACT_ALL = YES
GENERATE_HTML = NO
GENERATE_LATEX = NO
GENERATE_XML = YES
SEARCH_INCLUDES = NO
MACRO_EXPANSION = YES
PREDEFINED = WARPSIFT_HAS_DEVICE=1 WARPSIFT_HOST_DEVICE= WARPSIFT_DEVICE_ABI_BEGIN= WARPSIFT_DEVICE_ABI_END=
"""


def public_names(header):
    with tempfile.TemporaryDirectory() as work:
        settings = f'{DOXYFILE}INPUT = "{FOLDER / header}"\n'
        subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=work, check=True, capture_output=True)
        scopes = [
            scope for path in Path(work).glob("xml/*.xml") for scope in ElementTree.parse(path).iter("compounddef")
        ]
    names = set()
    for scope in scopes:
        path = scope.findtext("compoundname").split("::")
        if "detail" in path or scope.get("prot") == "private":
            continue
        if scope.get("kind") in ("class", "struct"):
            names.add(path[-1])
        for member in scope.iter("memberdef"):
            if member.get("prot") == "public" and member.get("kind") != "friend":
                names.update(name.text for name in member.iter("name"))
    return {name for name in names if not name.startswith(("operator", "~"))}


@unittest.skipUnless(shutil.which("doxygen"), "needs Doxygen")
class Reference(unittest.TestCase):
    def test_each_header_has_a_section_with_all_its_names(self):
        parts = re.split(r"^### (.*)$", (ROOT / "docs/reference.md").read_text(), flags=re.MULTILINE)
        sections = {
            name: body for title, body in zip(parts[1::2], parts[2::2], strict=True) for name in title.split(", ")
        }
        self.assertCountEqual(sections, HEADERS)
        seen = set()
        for header in HEADERS:
            documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", sections[header]))))
            names = public_names(header)
            seen |= names
            with self.subTest(header):
                self.assertEqual(names - documented, set())
        self.assertLess({"search_count", "max_pattern_count", "hit_memory", "strictly_lower", "fetch"}, seen)
