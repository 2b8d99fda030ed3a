// What a call gives beside its result: an exception that is an answer, and what it prints.
"use strict";
const fs = require("fs");
const { describe } = require("./reports.js");

const { stringify } = JSON;
const { writeSync } = fs;
// The engine's own words for a slip. A solution's message may well begin as they do.
const SLIPS = {
  TypeError:
    /^Cannot (read|set) properties of (undefined|null)|^Cannot set property \S+ of .* only a getter|^Cannot destructure (property )?'|^Cannot mix BigInt and|^Cannot convert (undefined or null to object|a (BigInt|Symbol) value|\S+ to a BigInt)|^Cannot assign to read only property '|^Assignment to constant variable|^\S+( \S+)?(\(.*\)\S*)? is not (a function|a constructor|iterable)/,
  RangeError: /^Maximum call stack size|^Invalid string length|^Array buffer allocation failed/,
  ReferenceError: /^\S+ is not defined$|^Cannot access '.*' before initialization/,
};
// In one run of calls. More could take a right answer over the limit on output.
const MOST_DETAILS = 100;

// The start of a reply, if the error is one that `raises` lists: [name, classes that count as it].
// `earlier` is how many the case has raised before.
function asAnswer(error, raises, files, earlier) {
  if (typeof error !== "object" || error === null || SLIPS[error.name]?.test?.(error.message)) return null;
  const names = [error.name];
  for (let link = error; (link = Object.getPrototypeOf(link)); ) names.push(link.constructor?.name);
  names.unshift(`=${names[1]}`);
  const fitting = names.flatMap((name) => raises.filter((each) => each[1].includes(name)).map((each) => each[0]));
  if (!fitting.length) return null;
  const start = `{"raises":${stringify(fitting[0])},"also":${stringify([...new Set(fitting)].slice(1))}`;
  if (earlier >= MOST_DETAILS) return start;
  const { kind, message, frames } = describe(error, files);
  const line = frames.length ? `, on line ${frames.at(-1)[1]}` : "";
  const detail = Buffer.from(`${kind}${message && ": "}${message.slice(0, 200)}${line}`).toString();
  return `${start},"detail":${stringify(detail)}`;
}

// Keeps what one call writes to standard output.
class Recorder {
  #kept = null;

  constructor(limit) {
    const { stdout } = process;
    const write = stdout.write.bind(stdout);
    stdout.write = (chunk, ...rest) => {
      if (!this.#kept) return write(chunk, ...rest);
      this.#kept.text += typeof chunk === "string" ? chunk : Buffer.from(chunk).toString();
      // The sandbox counts what really goes out, and stops a program that prints too much.
      if (this.#kept.text.length > limit) this.letOut();
      rest.find((each) => typeof each === "function")?.();
      return true;
    };
    for (const name of ["writeSync", "writeFileSync", "appendFileSync"]) {
      const usual = fs[name];
      fs[name] = (file, data, ...rest) => {
        if (file !== 1 || !this.#kept) return usual(file, data, ...rest);
        const [start = 0, length = Infinity] = typeof data !== "string" && Number.isInteger(rest[0]) ? rest : [];
        const bytes = Buffer.from(data).subarray(start, start + length);
        stdout.write(bytes);
        return bytes.length;
      };
    }
  }

  start() {
    this.#kept = { text: "" };
  }

  stop() {
    const text = Buffer.from(this.#kept?.text ?? "").toString();
    this.#kept = null;
    return text;
  }

  letOut() {
    const bytes = Buffer.from(this.stop());
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
  }
}

module.exports = { Recorder, asAnswer };
