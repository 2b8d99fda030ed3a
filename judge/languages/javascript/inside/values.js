// Arguments from JSON, and answers to it.
"use strict";
const { isMap, isSet } = require("util").types;

const DEEPEST = 100;
const MOST_REPEATS = 200000;
const LINKS = { ListNode: ["next"], TreeNode: ["left", "right"] };
const STRING_OR_NUMBER = /"(?:[^"\\]+|\\.)*"|[-+.\deE]+/g;
const NUMBERS = new Set(["int", "long", "double"]);
const BUILT = new Set(["long", "double", "bigint", "set", "map", "tuple"]);
// A longer bigint is written as a string.
const MOST_DIGITS = 4000;
const { stringify } = JSON;
const rules = { strict: false, hasLongs: true };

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
  return realm.parse(rules.hasLongs && /\D\d{16}/.test(text) ? text.replace(STRING_OR_NUMBER, quoted) : text);
}

function needsBuilding(type) {
  if (type.kind === "array") return needsBuilding(type.element);
  return type.kind in LINKS || BUILT.has(type.kind);
}

// `classes` has the submission's own of each kind, its Set and Map among them.
function build(value, type, classes) {
  if (value === null || !needsBuilding(type)) return value;
  if (type.kind === "long") return typeof value === "string" ? BigInt(value) : value;
  if (type.kind === "double") return Number(value);
  if (type.kind === "bigint") return BigInt(value);
  if (type.kind === "map") {
    const entry = { kind: "tuple", parts: type.parts };
    return new classes.Map(value.map((each) => build(each, entry, classes)));
  }
  if (type.element || type.parts) {
    for (let at = 0; at < value.length; at++) value[at] = build(value[at], type.element ?? type.parts[at], classes);
    return type.kind === "set" ? new classes.Set(value) : value;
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
  if (value !== null && value !== undefined) {
    if (type?.kind === "map") return encodeMap(value, type, depth);
    if (type?.kind === "set" && isSet(value)) value = [...value];
    else if (type?.kind === "set" && rules.strict) throw misplaced(value, "Set");
  }
  switch (typeof value) {
    case "string":
      if (type?.kind === "bigint") throw misplaced(value, "BigInt");
      return stringify(value);
    case "boolean":
      return `${value}`;
    case "bigint": {
      const digits = `${value}`;
      return type?.kind === "bigint" && digits.length - (value < 0) > MOST_DIGITS ? `"${digits}"` : digits;
    }
    case "number":
      if (!Number.isFinite(value)) throw invalid(`${value}`);
      if ((type?.kind === "long" || type?.kind === "bigint") && Number.isInteger(value) && !Number.isSafeInteger(value)) {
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
  if (NUMBERS.has(type?.element?.kind) && isRowOfInts(value)) return stringify(value);
  const items = [];
  for (let at = 0; at < value.length; at++) items.push(encode(value[at], type?.element ?? type?.parts?.[at], depth + 1));
  return `[${items.join(",")}]`;
}

function isRowOfInts(value) {
  let at = 0;
  while (at < value.length && typeof value[at] === "number" && (value[at] | 0) === value[at]) at++;
  return at === value.length && Array.isArray(value) && !value.toJSON;
}

// A plain object will do too. Its keys are text already, whatever they stand for.
function encodeMap(value, { parts: [key, wanted] }, depth) {
  if (depth > DEEPEST) throw invalid("a value that contains itself, or nests too deep");
  const isObject = typeof value === "object" && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype);
  if (!isMap(value) && !isObject) throw misplaced(value, "Map");
  const isText = ["string", "char"].includes(key.kind) && !key.nullable;
  const seen = new Set();
  const entries = Array.from(isObject ? Object.entries(value) : value, ([given, item]) => {
    const text = isObject || (isText && typeof given === "string") ? given : encode(given, key, depth + 1);
    if (isText && typeof given !== "string") {
      throw invalid(`a Map with the key ${text.slice(0, 60)}, which is of the wrong type`);
    }
    if (seen.has(text)) throw invalid(`a Map that has the key ${text.slice(0, 60)} twice`);
    seen.add(text);
    return `${stringify(text)}:${encode(item, wanted, depth + 1)}`;
  });
  return `{${entries.join(",")}}`;
}

function misplaced(value, wanted) {
  return invalid(`a value of type ${value.constructor?.name ?? typeof value} where a ${wanted} belongs`);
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

module.exports = { Refusal, build, encode, invalid, parseExactly, rules };
