import os
import subprocess

from command import CommandTest


class Huge(CommandTest):
    def test_a_record_past_2_to_the_32_takes_less_than_1_gib(self):
        words = self.words("search", "-p", "GATTACAGATTACAGGCC", "-k", 1, "-")
        with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            child.stdin.write(b">long\n")
            block = b"T" * (1 << 22)
            for _ in range(1 << 10):
                child.stdin.write(block)
            child.stdin.write(b"CCGATTACAGATTACAGGCC\n")
            child.stdin.close()
            rows = child.stdout.read().splitlines()
            _, status, usage = os.wait4(child.pid, 0)
        self.assertEqual(status, 0)
        self.assertEqual([row.split(b"\t")[4:6] for row in rows[1:]], [[b"4294967298", b"4294967316"]])
        self.assertLess(usage.ru_maxrss, 1 << 20)
