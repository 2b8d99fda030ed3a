// Finds what a signature names in a submission, and calls it.
"use strict";
const { isPromise } = require("util").types;
const { Recorder, asAnswer } = require("./replies.js");
const { describe } = require("./reports.js");
const { Refusal, build, encode, invalid, parseExactly, rules } = require("./values.js");

const DEFINITION = /\b(?:function|class)\s+([\w$]+)|^(?:var|let|const)\s+([\w$]+)\s*=/gm;

const { stringify } = JSON;
const isFunction = (value) => typeof value === "function";
const listed = (names) => [...new Set(names)].slice(0, 8).join(", ") || "none";
const shown = (method) => `${method.name}(${method.params.map((each) => each.name).join(", ")})`;

class Caller {
  constructor(submission, signature) {
    this.submission = submission;
    this.signature = signature;
    this.className = signature.class_name ?? "Solution";
    this.methods = new Map(signature.methods.map((method) => [method.name, method]));
    this.isSequence = signature.constructor !== null;
    this.names = [this.className, "ListNode", "TreeNode"];
    if (!this.isSequence) this.names.push(...[...this.methods.keys()].filter(isIdentifier));
    this.recorder = signature.methods.some((method) => method.prints) && new Recorder(signature.output);
    rules.strict = signature.strict;
    rules.hasLongs = /"(long|bigint)"/.test(JSON.stringify(signature));
  }

  // Gives reports on what does no harm to the rest: errors of its top level, and missing functions.
  async check() {
    const { found, failures } = await this.#run();
    const reports = failures.map((error) => describe(error, this.submission.files));
    if (this.isSequence) this.#checkClass(found);
    const missing = [];
    for (const method of this.isSequence ? [] : this.methods.values()) {
      try {
        this.#function(found, method);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (missing.push(error) === this.methods.size) throw missing[0];
      }
    }
    return [...missing.map(({ word, message }) => ({ kind: word, message })), ...reports];
  }

  async #run() {
    const run = await this.submission.runFresh(this.names);
    // A module may export the function without naming it.
    if (!this.isSequence && !this.signature.several) run.found[this.signature.methods[0].name] ??= run.unnamed;
    const isDefined = [this.className, ...this.methods.keys()].some((name) => Object.hasOwn(run.found, name) && run.found[name]);
    if (run.failures.length && !isDefined) throw run.failures[0];
    return run;
  }

  #checkClass(found) {
    const owner = found[this.className];
    if (!isFunction(owner)) throw this.#missing(`a class named ${this.className}`);
    // A constructor may give its object the methods itself, so they need only be named.
    const text = this.submission.files[this.submission.main];
    for (const method of this.methods.values()) {
      const isProperty = method.access !== "call";
      const isThere = isProperty ? method.member in (owner.prototype ?? {}) : isFunction(owner.prototype?.[method.name]);
      if (!isThere && !new RegExp(`\\b${method.member}\\s*[=:,}"'${isProperty ? ";(\\n" : ""}]`).test(text)) {
        throw this.#missingMethod(owner, method);
      }
    }
  }

  // `nextStage` gives the judge's next request. See stages.py.
  async answer(request, nextStage) {
    const { realm, found, failures } = await this.#run();
    this.raised = 0;
    const pause = request === "stages\n" ? nextStage : () => request;
    try {
      return await (this.isSequence ? this.#calls(realm, found, pause) : this.#call(realm, found, pause));
    } catch (error) {
      if (this.recorder) this.recorder.letOut();
      // The name is missing because the top level never came to it.
      throw error?.name === "ReferenceError" && failures.length ? failures[0] : error;
    }
  }

  async #call(realm, found, pause) {
    // Which of several is meant comes with the arguments.
    const named = this.signature.several && parseExactly(pause(), realm);
    const method = named ? this.methods.get(named.shift()) : this.signature.methods[0];
    const solution = this.#function(found, method);
    const given = this.#built(named || parseExactly(pause(), realm), method.params, realm, found);
    pause();
    if (method.prints) this.recorder.start();
    let result;
    try {
      result = solution(...given);
      if (isPromise(result)) result = await result;
    } catch (error) {
      return this.#raised(error, method);
    }
    pause();
    return this.#returned(result, method, given);
  }

  #calls(realm, found, pause) {
    const args = parseExactly(pause(), realm);
    pause();
    let target;
    try {
      target = new found[this.className](...this.#built(args, this.signature.constructor, realm, found));
    } catch (error) {
      return this.#raised(error, this.signature);
    }
    const results = Array.from(args[args.length - 1], ([name, ...rest]) => {
      const method = this.methods.get(name);
      const given = this.#built(rest, method.params, realm, found);
      if (method.prints) this.recorder.start();
      let result;
      try {
        result = use(target, method, given);
      } catch (error) {
        return this.#raised(error, method);
      }
      return this.#returned(result, method, given);
    });
    pause();
    return `[${results.join(",")}]`;
  }

  #built(args, params, realm, found) {
    const classes = { ListNode: found.ListNode, TreeNode: found.TreeNode, Map: realm.Map, Set: realm.Set };
    return params.map((param, at) => build(args[at], param.type, classes));
  }

  #raised(error, method) {
    const reply = !(error instanceof Refusal) && asAnswer(error, method.raises, this.submission.files, this.raised++);
    if (!reply) throw error;
    return `${reply}${this.#printed(method)}}`;
  }

  #returned(result, method, given) {
    const printed = this.#printed(method);
    const changed = method.params.findIndex((param) => param.name === method.changes);
    let text = "null";
    if (changed >= 0) text = encode(given[changed], method.params[changed].type);
    else if (method.returns.kind !== "void") text = encode(result, method.returns);
    return method.wraps ? `{"returns":${text}${printed}}` : text;
  }

  #printed(method) {
    return method.prints ? `,"prints":${stringify(this.recorder.stop())}` : "";
  }

  // It may stand alone or be a method.
  #function(found, method) {
    const owner = found[this.className];
    if (owner) {
      const isStatic = isFunction(owner[method.name]) && Object.hasOwn(owner, method.name);
      const target = isStatic || !isFunction(owner) ? owner : new owner();
      if (isFunction(target[method.name])) return target[method.name].bind(target);
    }
    if (isFunction(found[method.name])) return found[method.name];
    if (owner) throw this.#missingMethod(owner, method);
    if (found[method.name] !== undefined) {
      const fix = "give that value another name";
      throw new Refusal("missing", `${method.name} is not a function by the end of the file; ${fix}`);
    }
    const alternative = this.signature.class_name ? `, or a class ${this.className} with it` : "";
    throw this.#missing(`the function ${shown(method)}${alternative}`);
  }

  #missing(wanted) {
    const text = this.submission.files[this.submission.main];
    const names = [...text.matchAll(DEFINITION)].map((match) => match[1] ?? match[2]);
    return new Refusal("missing", `expected ${wanted}, but found ${listed(names)}`);
  }

  #missingMethod(owner, method) {
    const names = Object.getOwnPropertyNames(owner.prototype ?? owner);
    const found = listed(names.filter((name) => name !== "constructor"));
    const member = method.access === "call" ? `method ${shown(method)}` : `property ${method.member}`;
    const wanted = `class ${this.className} to have the ${member}`;
    return new Refusal("missing", `expected ${wanted}, but found ${found}`);
  }
}

function use(target, { access, member }, given) {
  if (access === "call") return target[member](...given);
  if (access === "set") return (target[member] = given[0]);
  const value = target[member];
  if (isFunction(value)) throw invalid(`a method where the value of ${member} belongs; write 'get ${member}()'`);
  return value;
}

// A method may have a name, such as `delete`, that a function may not.
function isIdentifier(name) {
  try {
    return Boolean(new Function(`"use strict"; let ${name};`));
  } catch {
    return false;
  }
}

module.exports = { Caller };
