import subprocess
import sys


def test_a_reader_that_has_seen_enough_causes_no_complaint():
    command = [sys.executable, "-m", "mlcheck", "laws", "fit_tree"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)
