// Finds what a signature names in a submission, and calls it.
"use strict";
const { isPromise } = require("util").types;
const { Refusal, build, encode, parseExactly } = require("./values.js");

const DEFINITION = /\b(?:function|class)\s+([\w$]+)|^(?:var|let|const)\s+([\w$]+)\s*=/gm;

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
    if (!this.isSequence && isIdentifier(signature.methods[0].name)) {
      this.names.push(signature.methods[0].name);
    }
  }

  // Gives the errors of its top level, which do no harm if the solution is defined all the same.
  async check() {
    const { found, failures } = await this.#run();
    if (this.isSequence) this.#checkClass(found);
    else this.#only(found);
    return failures;
  }

  async #run() {
    const run = await this.submission.runFresh(this.names);
    // A module may export the function without naming it.
    if (!this.isSequence) run.found[this.signature.methods[0].name] ??= run.unnamed;
    const isDefined = [this.className, this.signature.methods[0].name].some((name) => run.found[name]);
    if (run.failures.length && !isDefined) throw run.failures[0];
    return run;
  }

  #checkClass(found) {
    const owner = found[this.className];
    if (!isFunction(owner)) throw this.#missing(`a class named ${this.className}`);
    // A constructor may give its object the methods itself, so they need only be named.
    const text = this.submission.files[this.submission.main];
    for (const method of this.methods.values()) {
      const isThere = isFunction(owner.prototype?.[method.name]);
      if (!isThere && !new RegExp(`\\b${method.name}\\s*[=:,]`).test(text)) {
        throw this.#missingMethod(owner, method);
      }
    }
  }

  // `nextStage` gives the judge's next request. See stages.py.
  async answer(request, nextStage) {
    const { realm, found, failures } = await this.#run();
    const pause = request === "stages\n" ? nextStage : () => request;
    try {
      return await (this.isSequence ? this.#calls(realm, found, pause) : this.#call(realm, found, pause));
    } catch (error) {
      // The name is missing because the top level never came to it.
      throw error?.name === "ReferenceError" && failures.length ? failures[0] : error;
    }
  }

  async #call(realm, found, pause) {
    const [method] = this.methods.values();
    const solution = this.#only(found);
    const given = this.#built(parseExactly(pause(), realm), method.params, found);
    pause();
    const returned = solution(...given);
    const result = isPromise(returned) ? await returned : returned;
    pause();
    return this.#encoded(result, method, given);
  }

  #calls(realm, found, pause) {
    const args = parseExactly(pause(), realm);
    pause();
    const target = new found[this.className](...this.#built(args, this.signature.constructor, found));
    const results = Array.from(args[args.length - 1], ([name, ...rest]) => {
      const method = this.methods.get(name);
      const given = this.#built(rest, method.params, found);
      return this.#encoded(target[name](...given), method, given);
    });
    pause();
    return `[${results.join(",")}]`;
  }

  #built(args, params, found) {
    return params.map((param, at) => build(args[at], param.type, found));
  }

  #encoded(result, method, given) {
    const changed = method.params.findIndex((param) => param.name === this.signature.changes);
    if (changed >= 0) return encode(given[changed], method.params[changed].type);
    return method.returns.kind === "void" ? "null" : encode(result, method.returns);
  }

  // The one function, which may stand alone or be a method.
  #only(found) {
    const [method] = this.methods.values();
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
    const wanted = `class ${this.className} to have the method ${shown(method)}`;
    return new Refusal("missing", `expected ${wanted}, but found ${found}`);
  }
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
