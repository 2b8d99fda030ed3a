# In the same format as a user's own $XDG_CONFIG_HOME/judge/languages.yaml.
format: 1
languages:
  c:
    title: C
    extensions: [.c]
    install: GCC (on Debian and Ubuntu, apt install gcc libc6-dev)
    compile: >-
      gcc -std=gnu17 -O2 -g1 -no-pie -pipe -pthread -static-libgcc -fmax-errors=20 -DONLINE_JUDGE
      -idirafter {folder} -o {program} {source} {crash_reporter} -lm
    run: "{program}"
    starter: |
      #include <stdio.h>

      int main(void) {
          return 0;
      }
    greeter: |
      #include <stdio.h>
      int main(void) { char name[99]; if (scanf("%98s", name)) printf("hello %s\n", name); }

  rust:
    title: Rust
    aliases: [rs]
    extensions: [.rs]
    install: Rust (from rustup.rs; or, on Debian and Ubuntu, apt install rustc)
    # rustup's rustc is only a proxy for the one in this folder.
    home: rustc --print sysroot
    compile: >-
      rustc --edition=2021 -O -C strip=debuginfo --cfg online_judge --cfg ONLINE_JUDGE
      --error-format=short -A warnings -o {program} {source}
    run: "{program}"
    reads: [/usr/lib/rustlib]
    # Before 1.73, the message came in quotes before the place.
    crash: (?m)(?P<kind>panic)ked at (?:'|.{1,300}:\n)(?P<message>.{0,500}?)(?:', [^']{1,300}:\d+:\d+)?$
    out_of_memory: 'memory allocation of \d+ bytes failed|thread .main.* has overflowed its stack'
    starter: |
      use std::io::{self, Read};

      fn main() {
          let mut input = String::new();
          io::stdin().read_to_string(&mut input).unwrap();
      }
    greeter: |
      fn main() {
          let mut name = String::new();
          std::io::stdin().read_line(&mut name).unwrap();
          println!("hello {}", name.trim());
      }

  pypy:
    title: PyPy
    aliases: [pypy3]
    extensions: [.py]
    install: PyPy 3 (on Debian and Ubuntu, apt install pypy3)
    compile: pypy3 -I -m py_compile {source}
    run: pypy3 -s -B -X utf8 {source}
    footprint_mib: 96
    # Left alone, it sizes its nursery by the processor's cache, and knows of no limit.
    environment: {PYTHONHASHSEED: "0", PYPY_GC_NURSERY: 4MB, PYPY_GC_MAX: "{memory_mib}MB"}
    crash: (?m)^(?P<kind>[\w.]*(?:Error|Exception|Iteration))\b:? ?(?P<message>.{0,500})\n?\Z
    out_of_memory: '(?m)^MemoryError\b|^out of memory|Using too much memory'
    starter: |
      import sys

      words = sys.stdin.read().split()
    greeter: print("hello", input())

  go:
    title: Go
    aliases: [golang]
    extensions: [.go]
    install: Go (from go.dev; or, on Debian and Ubuntu, apt install golang-go)
    home: go env GOROOT
    version: go version
    # go/language.py does what this would, without a cache that a submission's compiler can write to.
    compile: go build -o {program} {source}
    run: "{program}"
    # One thread collects, so that the program's time is not spent faster than the clock's.
    environment: {GOMAXPROCS: "1", GOMEMLIMIT: "{memory_mib}MiB"}
    footprint_mib: 16
    crash: '(?m)^(?P<kind>panic|fatal error): (?P<message>.{0,500})'
    out_of_memory: 'runtime: out of memory|goroutine stack exceeds|cannot allocate memory'
    starter: |
      package main

      func main() {
      }
    greeter: |
      package main
      import "fmt"
      func main() { var name string; fmt.Scan(&name); fmt.Println("hello", name) }
