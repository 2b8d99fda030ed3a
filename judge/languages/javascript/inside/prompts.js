// Marks prompts, and each wait for input, in what a program prints. See running/prompts.py.
"use strict";
const fs = require("fs");
const readline = require("readline");

const WAITS = "\0\x05";
const marked = (prompt) => `\0\x02${prompt}\0\x03`;
const { writeSync } = fs;

function before(owner, name, isForInput) {
  const plain = owner[name];
  owner[name] = function (...args) {
    if (isForInput(...args)) writeSync(1, WAITS);
    return plain.apply(this, args);
  };
}

for (const { prototype } of [readline.Interface, readline.promises.Interface]) {
  const { question, prompt } = prototype;
  prototype.question = function (query, ...rest) {
    if (!query) writeSync(1, WAITS);
    return question.call(this, query, ...rest);
  };
  // A question is shown through this too.
  prototype.prompt = function (...args) {
    const text = this.getPrompt();
    this.setPrompt(marked(text));
    prompt.apply(this, args);
    this.setPrompt(text);
  };
}
const isInput = (file) => [0, "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"].includes(file);
before(fs, "readFileSync", isInput);
before(fs, "readSync", isInput);
for (const owner of [readline, readline.promises]) {
  // Lines that come as events are waited for once the code that set them up has ended.
  const { createInterface } = owner;
  owner.createInterface = (...args) => {
    const lines = createInterface(...args);
    lines.prependOnceListener("line", () => writeSync(1, WAITS));
    lines.once("newListener", (event) => event === "line" && process.nextTick(writeSync, 1, WAITS));
    return lines;
  };
}
require("module").syncBuiltinESMExports();
