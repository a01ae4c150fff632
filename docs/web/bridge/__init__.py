"""What the page asks of pyclf. This package runs in Pyodide, and gives only text and numbers."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from importlib import import_module
from tempfile import TemporaryDirectory

from pyclf.guards.errors import PyclfError

from . import news


def answer(request: str, files: dict[str, bytes], send: Callable[[str], object]) -> str:
    """Do a job in a new folder that holds these files, and return its value or its error as JSON.

    The request is the JSON of a function's name, such as "exercises.check", and its arguments.
    `send` takes the news meanwhile.
    """
    name, *arguments = json.loads(request)
    module, function = name.split(".")
    job = getattr(import_module(f".{module}", __name__), function)
    news.send = send
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            for file_name, content in files.items():
                with open(file_name, "wb") as file:
                    file.write(content)
            return json.dumps({"value": job(*arguments)}, allow_nan=False)
        except PyclfError as error:
            return json.dumps({"error": str(error)})
        except Exception as error:  # which would otherwise cost a new start of Python
            return json.dumps({"error": f"pyclf failed: {type(error).__name__}: {error}"})
        finally:
            os.chdir("/")
