"""The real `rules` process, piped or in a pseudo-terminal."""

import os
import re
import subprocess
import sys

import pexpect

RULES = [sys.executable, "-m", "rulelang"]
ENTER_ALTERNATE, LEAVE_ALTERNATE = "\x1b[?1049h", "\x1b[?1049l"


def run(*arguments, input=b"", **environment):
    command = [*RULES, *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, env=os.environ | environment)


def without_escapes(text):
    return re.sub(r"\x1b\[[0-9;?]*[ -/]*[@-~]", "", text).replace("\r", "")


class Terminal:
    def __init__(self, *arguments, columns=80, shell=None, **environment):
        program, *arguments = ["sh", "-c", shell] if shell else [*RULES, *map(str, arguments)]
        settings = {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONIOENCODING": "utf-8"}
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "NO_COLOR")}
        self.process = pexpect.spawn(
            program,
            arguments,
            env=inherited | settings | environment,
            dimensions=(40, columns),
            encoding="utf-8",
            timeout=20,
        )
        self.seen = ""

    def wait_for(self, text):
        self.process.expect_exact(text)
        self.seen += self.process.before + self.process.after
        return self

    def type(self, line):
        self.process.send(line + "\r")
        return self

    def command(self, line):
        """Types at the game's prompt, once it is there."""
        return self.wait_for("\x1b[0m>").type(line)

    def press(self, key=" "):
        self.process.send(key)
        return self

    def finish(self):
        self.process.expect(pexpect.EOF)
        self.seen += self.process.before
        self.process.close()
        return self.process.exitstatus

    @property
    def main_screen(self):
        alternate = f"{re.escape(ENTER_ALTERNATE)}.*?({re.escape(LEAVE_ALTERNATE)}|$)"
        return without_escapes(re.sub(alternate, "", self.seen, flags=re.DOTALL))
