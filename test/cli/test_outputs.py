import os
import random
import signal
import subprocess
import time

from command import CommandTest


class Outputs(CommandTest):
    def setUp(self):
        super().setUp()
        dice = random.Random(1)
        records = (
            f">r{i} x\n{''.join(dice.choices('ACGTacgt', k=size))}\n" for i, size in enumerate([30_000, 5, 9000])
        )
        self.text = self.file("t.fa", "".join(records))
        self.search = ("search", "-p", "GATTACAGGC", "-p", "TTGACCATAG", "-k", 3, self.text)

    def test_bedtools_gives_back_each_match(self):
        self.lines(*self.search, "--format", "bed", "-o", "hits.bed")
        words = [self.tool("bedtools"), "getfasta", "-s", "-tab", "-fi", self.text, "-bed", "hits.bed"]
        fetched = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=True).stdout
        regions = [row.split("\t")[6] for row in self.lines(*self.search)[1:]]
        self.assertGreater(len(regions), 100)
        self.assertEqual([row.split("\t")[1] for row in fetched.splitlines()], regions)

    def test_samtools_agrees_on_the_edits(self):
        for more in ([], ["--report", "all"], ["--pam", "NGG"], ["--pam5", "TV"], ["--metric", "hamming"]):
            self.lines(*self.search, *more, "--format", "sam", "-o", "hits.sam")
            wanted = [row.split("\t") for row in self.lines(*self.search, *more)[1:]]
            self.assertGreater(len(wanted), 20)
            for words in (["view", "hits.sam"], ["calmd", "hits.sam", self.text]):
                done = subprocess.run([self.tool("samtools"), *words], cwd=self.folder, capture_output=True, text=True)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                rows = [row.split("\t") for row in done.stdout.splitlines() if not row.startswith("@")]
                self.assertEqual(
                    [(row[0], row[2], row[11], int(row[1]) & 16 != 0, int(row[3]) - 1) for row in rows],
                    [(row[0], row[1], f"NM:i:{row[2]}", row[3] == "-", int(row[4])) for row in wanted],
                )

    def test_what_sam_cannot_hold_is_refused(self):
        self.assert_refused("two records with the id 'r0'", *self.search, self.text, "--format", "sam")
        self.assert_refused("SAM holds only DNA", *self.search, "--format", "sam", "--alphabet", "text")

    def test_alignment(self):
        words = ("search", "-p", "GATTACAGG", "-k", 2, "--format", "alignment", self.file("a.fa", ">a\nCCCTGAAGATCC\n"))
        self.assertEqual(
            self.lines(*words),
            [
                "GATTACAGG in a at 1-11 (-), cost 2",
                "  pattern GAT-TACAGG",
                "          ||| | ||||",
                "  text    GATCTTCAGG",
                "",
            ],
        )
        self.assertIn("\x1b[1;31mT\x1b[m", self.on_terminal(*words))

    def test_no_name_adds_a_column_or_a_row(self):
        patterns = self.file("p.csv", '"a\tb\nc",GATTACA\nd,CCCCCCC\n')
        for form, columns in (("tsv", 8), ("bed", 6), ("sam", 12)):
            rows = self.lines("search", "-f", patterns, "-k", 0, "--format", form, "-", stdin=b">x\ty\nGATTACA\n")
            self.assertEqual([row.count("\t") + 1 for row in rows if not row.startswith(("@", "pat_id"))], [columns])

    def test_a_closed_pipe_ends_quietly(self):
        words = self.words("search", "-p", "AC", "-k", 1, "--report", "all", self.text)
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, restore_signals=False) as child:
            child.stdout.close()
            self.assertEqual((child.stderr.read(), child.wait()), (b"", -signal.SIGPIPE))

    def test_ctrl_c_leaves_no_file(self):
        words = self.words(*self.search, "-o", "out.tsv", "-")
        with subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            cwd=self.folder,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as child:
            child.stdin.write(b">a\n" + b"A" * 1_000_000)
            time.sleep(0.1)
            child.send_signal(signal.SIGINT)
            self.assertEqual(child.wait(10), -signal.SIGINT)
        self.assertNotIn("out.tsv", os.listdir(self.folder))
