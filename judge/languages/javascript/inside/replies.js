// What a call gives beside its result: an exception that is an answer, and what it prints.
"use strict";
const { writeSync } = require("fs");
const { describe } = require("./reports.js");

const { stringify } = JSON;
// The engine throws these for a slip, and no solution means them as its answer.
const ACCIDENT =
  /^Cannot (read|set|destructure|access|mix|convert) |is not (a function|a constructor|iterable|defined)|^Maximum call stack|^Assignment to constant|^Invalid string length|allocation failed/;

// The start of a reply, if the error is one that `raises` lists: [name, classes that count as it].
function asAnswer(error, raises, files) {
  if (typeof error !== "object" || error === null || ACCIDENT.test(error.message)) return null;
  const names = [error.name];
  for (let link = error; (link = Object.getPrototypeOf(link)); ) names.push(link.constructor?.name);
  names.unshift(`=${names[1]}`);
  const fitting = names.flatMap((name) => raises.filter((each) => each[1].includes(name)).map((each) => each[0]));
  if (!fitting.length) return null;
  const { kind, message, frames } = describe(error, files);
  const line = frames.length ? `, on line ${frames.at(-1)[1]}` : "";
  const detail = Buffer.from(`${kind}${message && ": "}${message.slice(0, 200)}${line}`).toString();
  return `{"raises":${stringify(fitting[0])},"also":${stringify(fitting)},"detail":${stringify(detail)}`;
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
