import os
import sys

# `python -m` puts the current folder first, where a pupil's random.py would hide the standard one.
if sys.path[0] == os.getcwd():
    del sys.path[0]

from mlcheck.cli import main

sys.exit(main())
