import gzip
import os
import subprocess

from command import WARPSIFT, CommandTest

FASTA = b">a first\nCCGATT\nACACC\n>b\nttTGTAaTCtt\n"
ROWS = ["GATTACA a 0 + 2 9 GATTACA 7=", "GATTACA b 0 - 2 9 GAtTACA 7="]
SEARCH = ("-p", "GATTACA", "-k", 1)


class Search(CommandTest):
    def test_files_and_standard_input(self):
        fastq = gzip.compress(b"@a\nCCGATTACACC\n+\nIIIIIIIIIII\n")
        self.assertEqual(self.hits(*SEARCH, "-", stdin=FASTA), ROWS)
        self.assertEqual(self.hits(*SEARCH, self.file("x", FASTA), self.file("y", fastq)), [*ROWS, ROWS[0]])
        self.assertEqual(self.hits(*SEARCH, "--strand", "forward", "-j", 1, "-", stdin=FASTA), ROWS[:1])

    def test_named_patterns(self):
        patterns = self.file("p.fa", ">left\nCCGA\n>right\nCACC\n")
        self.assertEqual(
            self.hits("-f", patterns, "-k", 0, "-", stdin=FASTA), ["left a 0 + 0 4 CCGA 4=", "right a 0 + 7 11 CACC 4="]
        )

    def test_proteins(self):
        search = ("-p", "MKVLE", "-k", 1, "--alphabet", "text", "-")
        self.assertEqual(self.hits(*search, stdin=b">p\nAMKILEQmkvle\n"), ["MKVLE p 1 + 1 6 MKILE 2=1X2="])
        self.assertEqual(len(self.hits("-i", *search, stdin=b">p\nAMKILEQmkvle\n")), 2)

    def test_16s_primer_in_e_coli(self):
        genome = self.data("NC_008253.fna.gz")
        for report, counts in (("minima", [7, 7, 9, 70]), ("all", [7, 21, 38, 128])):
            found = [len(self.hits("-p", "GTGYCAGCMGCCGCGGTAA", "-k", k, "--report", report, genome)) for k in range(4)]
            self.assertEqual(found, counts)

    def test_guides(self):
        text = b">t\nTTTAGATTACAGATGGCCNATTACAGAAGG\n"
        guide = ("-p", "GATTACAGA", "-k", 1, "-")
        self.assertEqual(
            self.hits(*guide, "--pam", "NGG", "--metric", "hamming", stdin=text),
            ["GATTACAGA t 0 + 4 16 GATTACAGATGG 12=", "GATTACAGA t 1 + 18 30 NATTACAGAAGG 1X11="],
        )
        self.assertEqual(self.hits(*guide, "--pam5", "TTTV", stdin=text), ["GATTACAGA t 0 + 0 13 TTTAGATTACAGA 13="])
        ambiguous = (*guide, "--text-ambiguity", "match")
        self.assertEqual(self.hits(*ambiguous, stdin=text)[1:], ["GATTACAGA t 0 + 18 27 NATTACAGA 9="])
        self.assertEqual(self.hits(*ambiguous, "--max-n-frac", 0.1, stdin=text)[1:], [])
        self.assert_refused("'X' at position 1 of the PAM", "search", *guide, "--pam", "XGG")
        self.assert_refused("excludes", "search", *guide, "--pam", "NGG", "--pam5", "TTTV")
        self.assert_refused("from 0 to 1", "search", *guide, "--max-n-frac", 2)

    def test_progress_shows_only_on_a_terminal(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with subprocess.Popen(["sh", "-c", f"(printf '>a\\nACGT'; sleep 1.3; echo ACGT) > '{pipe}'"]):
            self.assertIn("MB read", self.on_terminal("search", *SEARCH, pipe, stream="stderr"))

    def test_bad_arguments(self):
        text = self.file("x.fa", FASTA)
        self.assert_refused("'X' at position 2", "search", "-p", "AXGT", "-k", 0, text)
        self.assert_refused("the pattern is empty", "search", "-p", "", "-k", 0, text)
        self.assert_refused("-k 4 must be less than the length", "search", "-p", "ACGT", "-k", 4, text)
        self.assert_refused("not a whole number", "search", "-p", "ACGT", "-k", "1.5", text)
        self.assert_refused("a pattern (-p or -f) is required", "search", "-k", 1, text)
        self.assert_refused("missing.fa: cannot open", "search", *SEARCH, text, "missing.fa")
        self.assert_refused("can be read only once", "search", *SEARCH, "-", "-")
        self.assert_refused("cannot hold the record id", "search", *SEARCH, "--format", "sam", "-", stdin=b">*\nAC\n")
        self.assert_refused("is a directory", "search", *SEARCH, self.folder)

    def test_no_gpu_is_an_error_only_when_one_is_asked_for(self):
        hidden = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
        self.assert_refused("--device gpu: ", "search", *SEARCH, "--device", "gpu", "-", env=hidden)
        done = self.run_command("search", *SEARCH, "--device", "auto", "-", stdin=FASTA, env=hidden)
        self.assertEqual((done.returncode, done.stdout.count(b"\n")), (0, 3))

    def test_a_cut_file_never_passes_for_whole(self):
        cut = self.file("cut.gz", gzip.compress(FASTA * 400_000)[:-6])
        done = self.run_command("search", *SEARCH, cut)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"cut.gz: the gzip data is cut short", done.stderr)
        self.assertTrue(not done.stdout or b"the output is incomplete" in done.stderr)
        old = self.file("out.tsv", "old")
        self.assert_refused("cut short", "search", *SEARCH, "-o", old, cut)
        self.assertEqual((old.read_text(), sorted(os.listdir(self.folder))), ("old", ["cut.gz", "out.tsv"]))

    def test_output_file(self):
        text = self.file("x.fa", FASTA)
        self.assertEqual(self.lines("search", *SEARCH, "-o", "out.tsv", text), [])
        self.assertEqual((self.folder / "out.tsv").read_text().splitlines(), self.lines("search", *SEARCH, text))
        self.assert_refused("this input is also the output", "search", *SEARCH, "-o", "x.fa", text)
        self.assert_refused("is not compressed", "search", *SEARCH, "-o", "out.tsv.gz", text)
        (self.folder / "link").symlink_to("new.tsv")
        self.lines("search", *SEARCH, "-o", "link", text)
        self.assertEqual((self.folder / "new.tsv").read_text(), (self.folder / "out.tsv").read_text())
        self.assert_refused("No space left on device", "search", *SEARCH, "-o", "/dev/full", text)

    def test_help_and_version(self):
        for words in (["--help"], ["--version"], ["search", "--help"], ["search", "--version"]):
            self.assertIn(b"warpsift", subprocess.check_output([WARPSIFT, *words]))
