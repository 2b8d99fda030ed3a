// Takes a submission, and then answers one case after another or runs it as a script, once or
// for each case. outcomes.py gives the replies.
"use strict";
const fs = require("fs");
const { Caller } = require("./caller.js");
const { memoryUsage, overspent } = require("./memory.js");
const { describe } = require("./reports.js");
const { aliasStandardInput, writeAtOnce } = require("./stdio.js");
const { Submission } = require("./submission.js");
const { Refusal } = require("./values.js");

const REQUESTS = 3;
const REPLIES = 4;
// Our own references, so that a solution that replaces these does no harm by accident.
const { readSync, writeSync } = fs;
const { parse, stringify } = JSON;
const leave = process.reallyExit.bind(process);
const chunk = Buffer.allocUnsafe(1 << 16);

function request() {
  const chunks = [];
  let count;
  do {
    count = readSync(REQUESTS, chunk);
    if (!count) leave(0);
    chunks.push(Buffer.from(chunk.subarray(0, count)));
  } while (chunk[count - 1] !== 10);
  return Buffer.concat(chunks).toString();
}

function reply(word, body) {
  const line = Buffer.from(`${word} ${body}\n`);
  for (let sent = 0; sent < line.length; ) sent += writeSync(REPLIES, line, sent);
}

function nextStage() {
  reply("next", "null");
  return request();
}

function report(error, files) {
  if (error instanceof Refusal) return reply(error.word, stringify(error.message));
  const { word, ...details } = describe(error, files);
  reply(word, stringify(details));
}

async function check(submission, caller) {
  try {
    submission.checkSyntax();
  } catch (error) {
    return reply("syntax", stringify(describe(error, submission.files)));
  }
  reply("ok", stringify((await caller?.check()) ?? []));
}

let shared = null;

async function runShared(submission, input) {
  const { SharedRun } = require("./shared.js");
  const ended = new Promise((resolve) => process.once("beforeExit", () => setImmediate(resolve)));
  const make = (path) => (shared = new SharedRun(input, path, () => leave(1)));
  // What it throws comes to `die`, as it would if it were alone.
  setImmediate(async () => submission.runShared(make));
  await ended;
  reply("ok", "null");
}

async function serve(submission, signature, memory) {
  const caller = signature && new Caller(submission, signature);
  for (;;) {
    const line = request();
    if (line === "go\n") {
      process.on("exit", () => overspent(memory) && reply("memory", "{}"));
      if (process.env.JUDGE_PROMPTS) require("./prompts.js");
      return submission.runAsMain();
    }
    try {
      if (line.startsWith("case ")) {
        await runShared(submission, Buffer.from(line.slice(5), "base64"));
      } else if (line === "check\n") {
        await check(submission, caller);
      } else {
        const answer = await caller.answer(line, nextStage);
        if (overspent(memory)) reply("memory", "{}");
        else reply("ok", answer);
      }
    } catch (error) {
      report(error, submission.files);
    }
  }
}

function main() {
  const { files, file, signature, memory } = parse(request());
  const submission = new Submission(files, file);
  const die = (error) => {
    if (shared?.hasExited) return;
    report(error, files);
    leave(1);
  };
  process.on("uncaughtException", die);
  Error.stackTraceLimit = 100;
  aliasStandardInput();
  writeAtOnce();
  process.memoryUsage = memoryUsage;
  reply("ok", "null");
  serve(submission, signature, memory).catch(die);
}

main();
