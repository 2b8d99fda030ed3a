// Arguments from JSON, and answers to it.
"use strict";

const DEEPEST = 100;
const MOST_REPEATS = 200000;
const LINKS = { ListNode: ["next"], TreeNode: ["left", "right"] };
const STRING_OR_NUMBER = /"(?:[^"\\]+|\\.)*"|[-+.\deE]+/g;
const { stringify } = JSON;

// A reply that is text: something missing from the submission, or an answer JSON cannot hold.
class Refusal extends Error {
  constructor(word, message) {
    super(message);
    this.word = word;
  }
}

// The text completes "returned …".
const invalid = (text) => new Refusal("invalid", text);

// An integer that a Number would round is kept as its digits, for `build`.
function parseExactly(text, realm) {
  const isInexact = (token) => /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token));
  const quoted = (token) => (isInexact(token) ? `"${token}"` : token);
  return realm.parse(/\d{16}/.test(text) ? text.replace(STRING_OR_NUMBER, quoted) : text);
}

function needsBuilding(type) {
  if (type.element) return needsBuilding(type.element);
  return type.kind in LINKS || type.kind === "long" || type.kind === "double";
}

function build(value, type, classes) {
  if (value === null || !needsBuilding(type)) return value;
  if (type.kind === "long") return typeof value === "string" ? BigInt(value) : value;
  if (type.kind === "double") return Number(value);
  if (type.element) {
    for (let at = 0; at < value.length; at++) value[at] = build(value[at], type.element, classes);
    return value;
  }
  const links = LINKS[type.kind];
  const nodes = [];
  for (let at = 0; at < value.length; at++) {
    if (value[at] === null) continue;
    const node = new classes[type.kind](value[at]);
    node.val = value[at];
    for (const link of links) node[link] = null;
    if (at) nodes[Math.floor((at - 1) / links.length)][links[(at - 1) % links.length]] = node;
    nodes.push(node);
  }
  return nodes[0] ?? null;
}

function encode(value, type, depth = 0) {
  if (type && type.kind in LINKS) return encode(flatten(value, type.kind));
  switch (typeof value) {
    case "string":
      return stringify(value);
    case "boolean":
    case "bigint":
      return `${value}`;
    case "number":
      if (!Number.isFinite(value)) throw invalid(`${value}`);
      if (type?.kind === "long" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
        throw invalid(`${value}, a Number too large to be exact; use BigInt`);
      }
      return `${value}`;
    case "undefined":
      if (type?.nullable) return "null";
      throw invalid(depth ? "an array with undefined in it" : "undefined; is a 'return' missing?");
  }
  if (value === null) return "null";
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
    throw invalid(`a value of type ${value.constructor?.name ?? typeof value}`);
  }
  if (depth > DEEPEST) throw invalid("a value that contains itself, or nests too deep");
  const items = [];
  for (let at = 0; at < value.length; at++) items.push(encode(value[at], type?.element, depth + 1));
  return `[${items.join(",")}]`;
}

function flatten(first, kind) {
  const order = [first];
  const seen = new Set();
  for (const node of order) {
    if (node === null || node === undefined) continue;
    if (typeof node !== "object" || !("val" in node)) {
      throw invalid(`a value of type ${node.constructor?.name} where a ${kind} belongs`);
    }
    // Equal subtrees may be shared, so a repeat is no proof of a cycle. A long walk is.
    if (seen.has(node) && (kind === "ListNode" || order.length > 2 * seen.size + MOST_REPEATS)) {
      throw invalid(`a ${kind} whose links run in a cycle`);
    }
    seen.add(node);
    for (const link of LINKS[kind]) order.push(node[link]);
  }
  while (order.length && !order.at(-1)) order.pop();
  return order.map((node) => (node ? node.val : null));
}

module.exports = { Refusal, build, encode, parseExactly };
