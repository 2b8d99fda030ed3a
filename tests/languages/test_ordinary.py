"""What contestants' templates and first-year programs really do, and must be allowed to."""

import pytest
from languages.polyglot import installed

from judge.engine.job import Job
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem

PYTHON = {
    "mapped-input": "import mmap\nprint(sum(map(int, mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline().split())))",
    "mapped-by-prot": "import mmap, sys\nprint(sum(map(int, mmap.mmap(sys.stdin.fileno(), 0, prot=mmap.PROT_READ).read().split())))",
    "devices": "open('/dev/stdout', 'w').write(str(sum(map(int, open('/dev/stdin').read().split()))))\nopen('/dev/stderr', 'w').write('x')",
    "sqlite": """
import sqlite3
for mode in ('delete', 'wal'):
    base = sqlite3.connect(mode + '.db')
    base.execute('pragma journal_mode=' + mode)
    base.execute('create table t (n)')
    base.executemany('insert into t values (?)', [(int(n),) for n in (input() if mode == 'wal' else '').split()])
    base.commit()
    base.close()
print(sqlite3.connect('wal.db').execute('select sum(n) from t').fetchone()[0])""",
    "files": """
import csv, dbm.dumb, fcntl, gzip, mmap, os, pathlib, pickle, shelve, shutil, tempfile, zipfile
pathlib.Path('a').write_text(input()); pathlib.Path('a').touch()
os.makedirs('d/e'); shutil.copy('a', 'd/b'); shutil.copy2('d/b', 'c'); shutil.copytree('d', 'f'); shutil.move('c', 'g')
with open('g', 'r+b') as file, tempfile.NamedTemporaryFile() as other:
    fcntl.flock(file, fcntl.LOCK_EX); fcntl.lockf(file, fcntl.LOCK_EX); os.posix_fallocate(other.fileno(), 0, 9)
    mapped = mmap.mmap(file.fileno(), 0); mapped[:1] = mapped[:1]; mapped.flush()
with shelve.open('s') as shelf, zipfile.ZipFile('z', 'w') as packed:
    shelf['n'] = mapped.read().split(); packed.write('g')
    print(sum(map(int, shelf['n'])))
shutil.rmtree('d')""",
    "limits-and-threads": """
import resource, sys, threading
resource.setrlimit(resource.RLIMIT_STACK, (resource.getrlimit(resource.RLIMIT_STACK)[1],) * 2)
resource.getrlimit(resource.RLIMIT_CPU); resource.getrusage(resource.RUSAGE_SELF)
sys.setrecursionlimit(10**6); threading.stack_size(1 << 29)
threading.Thread(target=lambda: print(sum(map(int, input().split())))).start()""",
    "asks-about-its-world": """
import asyncio, concurrent.futures, datetime, faulthandler, locale, logging, mmap, os, platform, secrets, shutil, signal, socket, tracemalloc, uuid, zoneinfo
os.system('clear'); locale.setlocale(locale.LC_ALL, ''); faulthandler.enable(); tracemalloc.start(); signal.alarm(9)
logging.basicConfig(filename='log'); logging.warning('x'); mmap.mmap(-1, 99).write(b'x')
os.cpu_count(), platform.system(), platform.python_version(), socket.gethostname(), uuid.uuid4(), secrets.token_hex()
shutil.get_terminal_size(), datetime.datetime.now().astimezone(), os.getpriority(0, 0), os.getpgid(0), os.times()
with concurrent.futures.ThreadPoolExecutor() as pool:
    print(asyncio.run(asyncio.sleep(0, sum(pool.map(int, input().split())))))""",
    "thread-pool": "from multiprocessing.pool import ThreadPool\nwith ThreadPool(2) as pool: print(sum(pool.map(int, input().split())))",
    "written-when-destroyed": "import sys\nclass Out(list):\n    def __del__(self): sys.stdout.write(str(sum(self)))\nout = Out(map(int, input().split()))",
    "truncated-and-mapped": "import mmap, os\nopen('a', 'w').write('x'); os.truncate('a', 0); mmap.mmap(-1, 9, access=mmap.ACCESS_WRITE).write(b'x')\nprint(sum(map(int, input().split())) + os.path.getsize('a'))",
    "home": "import getpass, pathlib\n(file := pathlib.Path.home() / getpass.getuser()).write_text(input())\nprint(sum(map(int, file.read_text().split())))",
    "local-or-judged": "import os, sys\nif not os.environ.get('ONLINE_JUDGE') or os.path.exists('in.txt'): sys.stdin = open('in.txt')\nprint(sum(map(int, input().split())))",
    "sorted-containers": "from sortedcontainers import SortedList\nprint(sum(SortedList(map(int, input().split()))))",
}
JAVA = {
    "template": """
import java.io.*; import java.nio.*; import java.nio.channels.*; import java.nio.file.*;
public class Main { public static void main(String[] args) throws Exception {
  if (System.getProperty("ONLINE_JUDGE") == null) System.setIn(new FileInputStream("in.txt"));
  FileChannel in = new FileInputStream("/dev/stdin").getChannel();
  ByteBuffer mapped = in.map(FileChannel.MapMode.READ_ONLY, 0, in.size());
  Path first = Files.createTempFile("a", "b"), second = Path.of("copy");
  try (FileChannel out = FileChannel.open(first, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
    out.lock(); out.map(FileChannel.MapMode.READ_WRITE, 0, in.size()).put(mapped);
  }
  Files.copy(first, second); Files.delete(first); Files.list(Path.of(".")).count();
  new java.security.SecureRandom().nextInt(); UUID.randomUUID(); java.time.LocalDateTime.now(); System.console();
  new java.text.SimpleDateFormat().format(new Date()); Locale.setDefault(Locale.US); Runtime.getRuntime().totalMemory();
  java.util.logging.Logger.getGlobal().info("x"); new java.util.Timer(true); Thread.sleep(1);
  String text = Files.readString(second).trim();
  Thread deep = new Thread(null, () -> {
    try (PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
      out.println(Arrays.stream(text.split(" ")).parallel().mapToInt(Integer::parseInt).sum());
    }
  }, "", 1 << 28);
  deep.setPriority(Thread.MAX_PRIORITY); deep.start(); deep.join(); System.exit(0);
} }""",
}
CPP = {
    "template": r"""
#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
using namespace std;
int main() {
#ifndef ONLINE_JUDGE
  freopen("in.txt", "r", stdin);
#endif
  rlimit stack; getrlimit(RLIMIT_STACK, &stack); stack.rlim_cur = stack.rlim_max; assert(!setrlimit(RLIMIT_STACK, &stack));
  struct stat input; fstat(0, &input);
  char* text = (char*)mmap(0, input.st_size, PROT_READ, MAP_SHARED, 0, 0); assert(text != MAP_FAILED);
  system("pause"); setlocale(LC_ALL, ""); mt19937 rng(random_device{}() ^ chrono::steady_clock::now().time_since_epoch().count());
  assert(thread::hardware_concurrency() && tmpfile() && freopen("error.txt", "w", stderr) && freopen("/dev/stdout", "w", stdout));
  filesystem::create_directories("a/b"); ofstream("a/b/c") << string(text, input.st_size); filesystem::copy_file("a/b/c", "e"); filesystem::rename("e", "d"); filesystem::remove_all("a");
  ifstream file("d"); this_thread::sleep_for(1ms);
  printf("%d\n", async(launch::async, [&] { return accumulate(istream_iterator<int>(file), {}, 0); }).get());
}""",
}
C = {
    "void-main": '#include <stdio.h>\n#define count 1\nvoid main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b + (int)sizeof "main" - 5); return; }',
    "template": r"""
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int main(void) {
  int a, b; time_t now = time(0); srand(now); localtime(&now); clock(); system("cls"); usleep(10); fflush(stdin);
  FILE *in = fopen("/dev/stdin", "r"), *out = fdopen(creat("f", 0644), "w");
  fscanf(in, "%d %d", &a, &b); fprintf(out, "%d", a + b); fclose(out);
  fscanf(fopen("f", "r"), "%d", &a); remove("f"); printf("%d\n", a);
}""",
}
RUST = {
    "template": """
use std::io::{self, Write};
fn main() {
    std::thread::Builder::new().stack_size(1 << 28).spawn(|| {
        let _ = (std::collections::HashMap::<u8, u8>::new(), std::time::Instant::now(), cfg!(ONLINE_JUDGE) || panic!());
        io::copy(&mut std::fs::File::open("/dev/stdin").unwrap(), &mut std::fs::File::create("a").unwrap()).unwrap();
        let total: i32 = std::fs::read_to_string("a").unwrap().split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum();
        writeln!(io::stdout().lock(), "{}", total).unwrap();
    }).unwrap().join().unwrap();
}""",
}
SUM = "text.trim().split(' ').reduce((a, b) => a + +b, 0)"
MODULES = {
    "for-await": f"import * as readline from 'node:readline';\nconst lines = readline.createInterface({{ input: process.stdin }});\nfor await (const text of lines) console.log({SUM});",
    "awaited-call": f"import fs from 'fs'; import 'os';\nawait (async () => {{ const text = fs.readFileSync(0, 'utf8'); console.log({SUM}); }})();",
    "late-import": f"const {{ default: fs, readFileSync }} = await import('fs');\nconst text = readFileSync(0, 'utf8');\nfs.writeSync(1, `${{{SUM}}}`);",
    "own-require": f"import {{ createRequire }} from 'module';\nconst require = createRequire(import.meta.url);\nconst text = require('fs').readFileSync(0, 'utf8');\nconsole.log({SUM});",
    "main by path": f"import fs from 'fs'; import {{ fileURLToPath }} from 'url';\nconst text = fs.readFileSync(0, 'utf8');\nif (process.argv[1] === fileURLToPath(import.meta.url) && import.meta.url === `file://${{process.argv[1]}}`) console.log({SUM});",
    "commented-import": f"import {{\n  readFileSync, // Reads, as 'x'.\n}} from 'fs';\nconst text = readFileSync(0, 'utf8');\nconsole.log({SUM});\nexport default {{ text }};",
    "import-below": f"/*\nimport fs from 'fs';\n*/\nconst text = fs.readFileSync(0, 'utf8');\nconsole.log({SUM});\nimport fs from 'fs';",
    "promises": f"import {{\n  readFile,\n}} from 'node:fs/promises';\nconst text = await readFile('/dev/stdin', 'utf8');\nconsole.log({SUM});",
}
SCRIPTS = {
    "module-words-in-strings": f"const words = `\nexport default; import x from 'y'`;\nconst text = require('fs').readFileSync(0, 'utf8');\nif (words.includes('default; imp') && words.length === 34) console.log({SUM});",
    "worker": f"""
const {{ Worker, isMainThread }} = require('worker_threads');
if (isMainThread) new Worker(__filename, {{ resourceLimits: {{ stackSizeMb: 64 }} }});
else {{ const text = require('fs').readFileSync('/dev/stdin', 'utf8'); console.log({SUM}); }}""",
    "template": f"""
'use strict';
const fs = require('fs');
if (!process.env.ONLINE_JUDGE || require.main !== module) process.exit(1);
process.memoryUsage(), process.hrtime.bigint(), process.cpuUsage(), require('os').EOL, require('crypto').randomUUID(), new Date().toLocaleString();
fs.writeFileSync('a', fs.readFileSync('/dev/stdin'));
const text = fs.readFileSync('a', 'utf8');
setTimeout(() => fs.writeFileSync('/dev/stdout', `${{{SUM}}}`), 1);""",
}
PROGRAMS = [
    pytest.param(language, f"{name}{ending}", text, id=f"{name}{ending}")
    for language, ending, texts in (
        ("python", ".py", PYTHON),
        ("java", ".java", JAVA),
        ("cpp", ".cpp", CPP),
        ("c", ".c", C),
        ("rust", ".rs", RUST),
        ("javascript", ".mjs", MODULES),
        ("javascript", ".js", SCRIPTS),
    )
    for name, text in texts.items()
]


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    """With a case that is large enough to be kept in a file."""
    folder = tmp_path_factory.mktemp("sum")
    (folder / "large.in").write_text("1 2" + " " * (2 << 20) + "\n")
    (folder / "large.ans").write_text("3\n")
    (folder / "problem.yaml").write_text(
        "format: 1\ntitle: Sum\nkind: stdin\nlimits: {time: 20s}\n"
        "examples: [{input: 4 5, expected: 9}]\ngroups: [{name: large, files: large.in}]"
    )
    return load_problem(folder)


@pytest.mark.parametrize(("language", "name", "text"), PROGRAMS)
def test_it_is_accepted(bench, problem, language, name, text):
    installed(language)
    judgement = Job(problem, Source(name, text, language)).run(bench)
    assert (judgement.verdict, len(judgement.cases)) == (Verdict.AC, 2), (
        judgement.message,
        judgement.failure and judgement.failure.frames,
        judgement.printed,
    )
