// Standard input and output, as solutions expect to find them.
"use strict";
const fs = require("fs");

// The sandbox hides /dev/stdin, which is how most solutions name their input.
function aliasStandardInput() {
  const isInput = (path) => ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"].includes(path);
  const { readFileSync, readFile, openSync, createReadStream } = fs;
  fs.readFileSync = (path, ...rest) => readFileSync(isInput(path) ? 0 : path, ...rest);
  fs.readFile = (path, ...rest) => readFile(isInput(path) ? 0 : path, ...rest);
  fs.openSync = (path, ...rest) => (isInput(path) ? 0 : openSync(path, ...rest));
  fs.createReadStream = (path, options) => {
    if (!isInput(path)) return createReadStream(path, options);
    const given = typeof options === "string" ? { encoding: options } : options;
    return createReadStream(null, { ...given, fd: 0 });
  };
}

// Node queues in memory what a full pipe will not take, and drops it at process.exit().
function writeAtOnce() {
  for (const name of ["stdout", "stderr"]) {
    const { get } = Object.getOwnPropertyDescriptor(process, name);
    let stream;
    Object.defineProperty(process, name, {
      configurable: true,
      get() {
        if (!stream) (stream = get.call(process))._handle?.setBlocking?.(true);
        return stream;
      },
    });
  }
}

module.exports = { aliasStandardInput, writeAtOnce };
