// Describes whatever was thrown, by the submission's own frames.
"use strict";

const FRAMES_KEPT = 40;
const NO_ROOM = /^Array buffer allocation failed|^Invalid string length/;
const GIVEN_BY_LEETCODE = [
  [/^_ is not defined|^Cannot find module 'lodash/, "lodash"],
  [/^(Min|Max|)PriorityQueue is not defined|'@datastructures-js\/priority-queue/, "the priority queues of datastructures-js"],
  [/^(Queue|Deque|Stack|(Min|Max|)Heap|Trie|AvlTree|BinarySearchTree) is not defined|'@datastructures-js/, "datastructures-js"],
];

const valid = (text) => Buffer.from(String(text).slice(0, 1000)).toString();

function describe(error, files) {
  try {
    const isError = typeof error?.stack === "string";
    const kind = isError ? valid(error.name) : "uncaught exception";
    let message = valid(isError ? error.message : error);
    if (message === "Maximum call stack size exceeded") {
      message += " (does the recursion always reach a base case?)";
    }
    if (error?.code === "MODULE_NOT_FOUND") {
      message = `${message.split("\n")[0]} (only Node's own modules are there)`;
    }
    const [, given] = GIVEN_BY_LEETCODE.find(([wanted]) => wanted.test(message)) ?? [];
    if (given) message = `${message.split(" (only")[0]} (LeetCode provides ${given}, but this judge does not; write your own)`;
    const word = NO_ROOM.test(message) ? "memory" : "error";
    return { word, kind, message, frames: isError ? framesOf(error.stack, files) : [] };
  } catch {
    return { word: "error", kind: "uncaught exception", message: "", frames: [] };
  }
}

function framesOf(stack, files) {
  const lines = stack.split("\n");
  const frames = [];
  for (const text of lines) {
    const frame = frameOf(text, files);
    if (!frame) continue;
    if (frames.length && frames[0][0] === frame[0] && frames[0][1] === frame[1]) frames[0][3]++;
    else frames.unshift(frame);
  }
  // A syntax error has no frame in the submission, but is headed by its place.
  const [, file, line] = lines[0].match(/^(.*):(\d+)$/) ?? [];
  if (!frames.length && Object.hasOwn(files, file)) return [[file, Number(line), "", 1]];
  return frames.slice(-FRAMES_KEPT);
}

// From "    at name (file:line:column)" or "    at file:line:column".
function frameOf(text, files) {
  const [, place, line] = text.match(/^ {4}at (.*):(\d+):\d+\)?$/) ?? [];
  const file = Object.keys(files).find((name) => place === name || place?.endsWith(` (${name}`));
  if (!file) return null;
  const name = place.slice(0, -file.length).replace(/ \($/, "").split(".").pop();
  return [file, Number(line), name === "<anonymous>" ? "" : name, 1];
}

// The file, line and column of the outermost of the submission's own frames.
function originOf(error, files) {
  const text = String(error?.stack).split("\n").findLast((each) => frameOf(each, files));
  return text ? [...frameOf(text, files).slice(0, 2), Number(text.match(/(\d+)\)?$/)[1])] : [];
}

module.exports = { describe, originOf };
