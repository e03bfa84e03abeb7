import json
import random
import subprocess
from pathlib import Path

from command import WARPSIFT, CommandTest

SNAKEFILE = Path(__file__).resolve().parents[2] / "examples" / "cluster" / "Snakefile"


class Cluster(CommandTest):
    def setUp(self):
        super().setUp()
        self.snakemake = self.tool("snakemake")
        dice = random.Random(1)
        patterns = ["".join(dice.choices("ACGT", k=8)) for _ in range(5)]
        self.file("p.csv", "".join(f"same name,{pattern}\n" for pattern in [*patterns, patterns[0]]))
        self.inputs = ["one file.fa", "two.fa"]
        for name in self.inputs:
            self.file(
                name, "".join(f">id\n{''.join(dice.choices('ACGT', k=dice.randrange(900)))}\n" for _ in range(30))
            )

    def workflow(self, **settings):
        config = {"patterns": "p.csv", "inputs": self.inputs, "edits": 2, "groups": 3, "warpsift": WARPSIFT, **settings}
        words = [self.snakemake, "-s", SNAKEFILE, "--configfile", self.file("c.json", json.dumps(config))]
        return subprocess.run(
            [*words, "--cores", "2", "--keep-going", "--rerun-incomplete"], cwd=self.folder, capture_output=True
        )

    def assert_as_one_run(self, *words):
        wanted = self.run_command("search", "-f", "p.csv", "-k", 2, *words, *self.inputs).stdout
        self.assertGreater(wanted.count(b"\n"), 50)
        self.assertEqual((self.folder / "hits.tsv").read_bytes(), wanted)

    def test_every_report_mode(self):
        for report, groups, more in (("minima", 3, ""), ("all", 2, ""), ("best", 7, ""), ("best", 3, "--pam NG")):
            done = self.workflow(report=report, groups=groups, arguments=more)
            self.assertEqual(done.returncode, 0, done.stderr.decode())
            self.assert_as_one_run("--report", report, *more.split())

    def test_a_killed_job_is_done_again_and_no_other(self):
        wrapper = self.file(
            "wrapper",
            f"""#!/bin/bash
echo run >> runs
if mkdir killed 2>/dev/null; then
  mkfifo stall; exec 3<> stall
  '{WARPSIFT}' "$@" stall & sleep 0.5; kill -KILL $!; wait $!; exit
fi
exec '{WARPSIFT}' "$@"
""",
        )
        wrapper.chmod(0o755)
        self.assertNotEqual(self.workflow(warpsift=str(wrapper)).returncode, 0)
        self.assertFalse((self.folder / "hits.tsv").exists())
        self.assertEqual(self.workflow(warpsift=str(wrapper)).returncode, 0)
        self.assertEqual((self.folder / "runs").read_text().count("run"), 7)
        self.assert_as_one_run()
