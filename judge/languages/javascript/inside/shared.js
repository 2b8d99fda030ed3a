// One of many runs of a whole program in this process. It gets a new context, and stand-ins for the
// parts of Node that solutions use. If it reaches for any other, the judge is told to run it alone.
"use strict";
const { Console } = require("console");
const fs = require("fs");
const { Writable } = require("stream");
const vm = require("vm");

const { writeSync } = fs;
// No timers: they would race with an input that comes sooner here than it does from a real file.
const LENT_GLOBALS = "Buffer TextEncoder TextDecoder atob btoa performance queueMicrotask".split(" ");
const LENT_OF_PROCESS = "hrtime nextTick platform uptime version versions".split(" ");
const LENT_MODULES = ["readline", "os", "assert"];
const INPUTS = [0, "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];
const EXIT = Symbol("process.exit");

class SharedRun {
  hasExited = false;
  #rest;
  #giveUp;
  #stdin;
  #process;
  #fs;

  // `giveUp` must not return.
  constructor(input, mainPath, giveUp) {
    this.#rest = input;
    this.#giveUp = () => {
      if (this.hasExited) throw EXIT;
      giveUp();
    };
    const [stdout, stderr] = [1, 2].map((fd) => this.#stream(fd));
    const own = { stdout, stderr, argv: [process.argv[0], mainPath], env: { ...process.env } };
    Object.defineProperty(own, "stdin", { get: () => (this.#stdin ??= this.#reader()) });
    for (const name of LENT_OF_PROCESS) own[name] = process[name];
    own.exit = (status) => {
      if ((status ?? 0) !== 0) this.#giveUp();
      this.hasExited = true;
      throw EXIT;
    };
    this.#process = this.#only(own);
    this.#fs = this.#only(this.#files());
    this.context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    const global = vm.runInContext("globalThis", this.context);
    const given = { global, process: this.#process, console: new Console({ stdout, stderr }) };
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (name in global && !(name in given)) continue;
      const isLent = LENT_GLOBALS.includes(name);
      const get = () => given[name] ?? (isLent ? globalThis[name] : this.#giveUp());
      const set = name in given || isLent ? (value) => (given[name] = value ?? this.#giveUp()) : this.#giveUp;
      Object.defineProperty(this.context, name, { get, set, configurable: true });
    }
  }

  require(name) {
    const bare = name.replace(/^node:/, "");
    if (bare === "fs" || bare === "process") return bare === "fs" ? this.#fs : this.#process;
    return LENT_MODULES.includes(bare) ? require(name) : this.#giveUp();
  }

  #only(parts) {
    // `then` is asked of whatever a promise is resolved with.
    const get = (_, name) => (name in parts || name === "then" ? parts[name] : this.#giveUp());
    const refused = this.#giveUp;
    const others = "set has ownKeys defineProperty deleteProperty getOwnPropertyDescriptor".split(" ");
    return new Proxy({}, { get, ...Object.fromEntries(others.map((trap) => [trap, refused])) });
  }

  #write(fd, bytes) {
    for (let sent = 0; sent < bytes.length && !this.hasExited; ) sent += writeSync(fd, bytes, sent);
  }

  #stream(fd) {
    const write = (bytes, _, done) => {
      this.#write(fd, bytes);
      done();
    };
    return Object.assign(new Writable({ write }), { fd, end: this.#giveUp, destroy: this.#giveUp });
  }

  #read(buffer, offset, length) {
    const taken = this.#rest.subarray(0, length);
    new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength).set(taken, offset);
    this.#rest = this.#rest.subarray(taken.length);
    return taken.length;
  }

  // What Node makes of a standard input that is a file.
  #reader() {
    const read = (_, buffer, offset, length, position, done) =>
      setImmediate(() => done(null, this.#read(buffer, offset, length), buffer));
    return new fs.ReadStream(null, { fd: 0, autoClose: false, fs: { read, close: this.#giveUp } });
  }

  #files() {
    const write = (fd, text, ...more) => {
      if ((fd !== 1 && fd !== 2) || typeof text !== "string" || more.length) this.#giveUp();
      this.#write(fd, Buffer.from(text));
      return Buffer.byteLength(text);
    };
    return {
      writeSync: write,
      writeFileSync: (...args) => void write(...args),
      readFileSync: (file, options) => {
        const encoding = typeof options === "object" ? options?.encoding : options;
        if (!INPUTS.includes(file) || (encoding && !Buffer.isEncoding(encoding))) this.#giveUp();
        const bytes = Buffer.alloc(this.#rest.length);
        this.#read(bytes, 0, bytes.length);
        return encoding ? bytes.toString(encoding) : bytes;
      },
      readSync: (fd, buffer, offset, length, position) => {
        const fits = Number.isInteger(offset) && length > 0 && offset + length <= buffer?.byteLength;
        if (fd !== 0 || !fits || !ArrayBuffer.isView(buffer) || position != null) this.#giveUp();
        return this.#read(buffer, offset, length);
      },
    };
  }
}

module.exports = { SharedRun };
