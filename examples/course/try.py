"""A made-up course, with some work handed in, served until you press Ctrl-C.

python examples/course/try.py [PORT]
"""

import csv
import subprocess
import sys
import tempfile
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

HERE = Path(__file__).parent
JUDGE = [sys.executable, "-m", "judge"]


def hand_in_for(person, url):
    for folder in sorted((HERE.parent / "class/handins").iterdir()):
        if unicodedata.normalize("NFC", folder.name).startswith(person["name"]):
            who = "--url", url, "--user", person["username"], "--password", person["password"]
            command = [*JUDGE, "submit", "lab1", folder, "--no-wait", *who]
            # Some made-up students send no code, and are refused.
            subprocess.run(command, capture_output=True, check=False)


def main(folder, port):
    labs = [part for name in ("lab1.yaml", "lab2.yaml") for part in ("--assignment", HERE / name)]
    init = [*JUDGE, "course", "init", folder, "--roster", HERE / "roster.csv", *labs]
    subprocess.run(init, check=True, stdout=subprocess.DEVNULL)
    with (folder / "accounts.csv").open(encoding="utf-8-sig") as file:
        people = {row["username"]: row for row in csv.DictReader(file)}
    serve = [*JUDGE, "course", "serve", folder, "--port", port]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (line := next((each for each in server.stdout if "http://" in each), None)):
                sys.exit(1)
            url = line.split()[-1]
            print("Handing in some work…", flush=True)
            with ThreadPoolExecutor(3) as threads:
                list(threads.map(hand_in_for, people.values(), [url] * len(people)))
            print(f"\nOpen {url} and sign in as one of these. Ctrl-C ends it all.\n")
            for name in ("teacher", "tam", "bo", "emile"):
                print(
                    f"  {people[name]['role']:10} {name:8} {people[name]['password']}", flush=True
                )
            server.wait()
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        main(Path(scratch, "CS1"), sys.argv[1] if sys.argv[1:] else "8000")
