"""Not an example. With this here, `import pyclf` finds the package in the folder above."""

import importlib
import os
import sys

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
if __name__ == "pyclf":
    del sys.modules["pyclf"]
    importlib.import_module("pyclf")
