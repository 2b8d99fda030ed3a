// Marks prompts, and each wait for input, in what a program prints. See running/prompts.py.
"use strict";
const fs = require("fs");
const readline = require("readline");
const { PassThrough } = require("stream");
const { promisify } = require("util");

const WAITS = "\0\x05";
const marked = (prompt) => `\0\x02${prompt}\0\x03`;
const { readFileSync, writeSync } = fs;

function before(owner, name, isForInput) {
  const plain = owner[name];
  owner[name] = function (...args) {
    if (isForInput(...args)) writeSync(1, WAITS);
    return plain.apply(this, args);
  };
}

// At a terminal a line comes when it is asked for. From a file, readline would give them all at
// once, and those that came between two questions would be lost.
let unread = null;
function nextLine() {
  unread ??= (readFileSync(0, "latin1").match(/[^\n]*\n|[^\n]+/g) ?? []).reverse();
  return unread.length ? Buffer.from(unread.pop(), "latin1") : null;
}

function asAtATerminal(create, first, ...rest) {
  const isOptions = first?.input !== undefined;
  if ((isOptions ? first.input : first) !== process.stdin) return create(first, ...rest);
  const input = new PassThrough();
  const lines = create(isOptions ? { ...first, input } : input, ...rest);
  let isAsked = false;
  let isDone = false;
  let coming = null;

  function giveLine() {
    coming = null;
    if (isDone || !(isAsked || lines.listenerCount("line"))) return;
    writeSync(1, WAITS);
    const line = nextLine();
    isAsked = false;
    if (line === null) return end();
    input.write(line);
    soon();
  }
  function soon() {
    coming ??= setImmediate(giveLine);
  }
  function end() {
    isDone = true;
    input.end();
    process.stdin.resume();
  }

  const { question } = lines;
  lines.question = Object.assign(function (...args) {
    isAsked = true;
    soon();
    return question.apply(lines, args);
  }, {
    [promisify.custom]: (query) => new Promise((resolve) => lines.question(query, resolve)),
  });
  const idle = () => isDone || end();
  process.setMaxListeners(0).once("beforeExit", idle);
  lines.once("close", () => {
    isDone = true;
    process.off("beforeExit", idle);
  });
  lines.on("newListener", soon);
  return lines;
}

for (const owner of [readline, readline.promises]) {
  const { createInterface } = owner;
  owner.createInterface = (...args) => asAtATerminal(createInterface, ...args);
  const { prompt } = owner.Interface.prototype;
  // A question is shown through this too.
  owner.Interface.prototype.prompt = function (...args) {
    const text = this.getPrompt();
    this.setPrompt(marked(text));
    prompt.apply(this, args);
    this.setPrompt(text);
  };
}
const { get: stdin } = Object.getOwnPropertyDescriptor(process, "stdin");
Object.defineProperty(process, "stdin", {
  get() {
    const value = stdin.call(process).on("newListener", (event) => {
      // It is waited for once the code that listens has ended.
      if (event === "data" || event === "readable") process.nextTick(writeSync, 1, WAITS);
    });
    Object.defineProperty(process, "stdin", { value });
    return value;
  },
});
const isInput = (file) => [0, "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"].includes(file);
before(fs, "readFileSync", isInput);
before(fs, "readSync", isInput);
require("module").syncBuiltinESMExports();
