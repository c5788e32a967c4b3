#!/usr/bin/env python3
"""Stands in for corefud-scorer.py. It runs corefkit from PATH, or from $COREFKIT."""

import os
import subprocess
import sys

corefkit = os.environ.get("COREFKIT") or "corefkit"
try:
    sys.exit(subprocess.run([corefkit, "compat", "corefud", *sys.argv[1:]]).returncode)
except OSError as error:
    sys.exit(f"cannot run {corefkit}: {error}\nInstall corefkit, or set COREFKIT to its path.")
