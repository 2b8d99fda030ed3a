import sys
from pathlib import Path

ACCEPT, REJECT = 42, 43
input_file, answer_file, feedback_folder = sys.argv[1:4]
secret = int(Path(input_file).read_text())


def reject(why):
    Path(feedback_folder, "teammessage.txt").write_text(why)
    sys.exit(REJECT)


for _ in range(10):
    guess = sys.stdin.buffer.readline().strip()
    if not (guess.isdigit() and len(guess) < 10):
        reject("a guess is a whole number")
    if int(guess) == secret:
        print("correct", flush=True)
        sys.exit(ACCEPT)
    print("higher" if secret > int(guess) else "lower", flush=True)
reject("ten guesses were not enough")
