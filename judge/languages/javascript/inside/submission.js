// A submission's files, run as CommonJS modules in this context or in a new one.
"use strict";
const path = require("path");
const vm = require("vm");
const { asFunctionBody, exportsOf, hasImports, hasTopLevelAwait, isStrict } = require("./modules.js");
const { originOf } = require("./reports.js");
const { skipping } = require("./statements.js");
const { withOwnWorkers } = require("./workers.js");

const PARAMS = ["exports", "require", "module", "__filename", "__dirname", "__judge"];
const MOST_REWRITES = 24;
const FROM_NODE = `console process Buffer performance TextEncoder TextDecoder URL URLSearchParams atob btoa
  setTimeout clearTimeout setInterval clearInterval setImmediate queueMicrotask`.split(/\s+/);
// Before Node 20.18, a new context looks each global up through a slow hook.
const HOT_GLOBALS = "Math, Array, Object, Number, String, BigInt, Map, Set, Infinity, parseInt";

// Node clones into its own context, where a copy would fail `instanceof Array` in the submission's.
function adopted(copy, global) {
  for (const waiting = [copy]; waiting.length; ) {
    const item = waiting.pop();
    // What is no Object of ours is a primitive, or has been adopted already.
    if (!(item instanceof Object)) continue;
    const isTable = item instanceof Map || item instanceof Set;
    if (isTable) item.forEach((value, key) => waiting.push(value, key));
    else if (!ArrayBuffer.isView(item)) {
      for (const value of Object.values(item)) if (typeof value === "object") waiting.push(value);
    }
    const kind = global[Object.getPrototypeOf(item).constructor.name] ?? global.Object;
    Object.setPrototypeOf(item, kind.prototype);
  }
  return copy;
}

function isNative(value) {
  return typeof value === "function" && Function.prototype.toString.call(value).endsWith("{ [native code] }");
}

// Undefined for a name that was never declared, or whose declaration was not reached.
function valueOf(lookup) {
  try {
    return lookup();
  } catch {
    return undefined;
  }
}

// Where a file seems to be. It reads the same as a URL, for the usual tests of being the main module.
function pathOf(file) {
  return `/${file.replace(/[^\w./-]/g, "_")}`;
}

// Runs a function problem's top level, which must neither end the process nor wait for ever.
async function contained(run) {
  const { exit } = process;
  let giveUp;
  const stuck = new Promise((_, reject) => {
    giveUp = () => setImmediate(reject, new Error("it waits for input, or for something else that never comes"));
  });
  process.once("beforeExit", giveUp);
  process.exit = () => {
    throw new Error("process.exit() would end the program before its function is called");
  };
  try {
    await Promise.race([run(), stuck]);
  } finally {
    process.exit = exit;
    process.off("beforeExit", giveUp);
  }
}

class Submission {
  #scripts = new Map();
  #awaits;
  #mainBody;
  #rewrites = 0;
  #failures = [];
  #run;

  constructor(files, main) {
    this.files = files;
    this.main = main;
    const waiting = Object.keys(files).filter((file) => hasTopLevelAwait(files[file]));
    this.#awaits = (file) => waiting.includes(file) || (waiting.length > 0 && hasImports(files[file]));
    this.#mainBody = asFunctionBody(files[main], this.#awaits(main));
  }

  checkSyntax() {
    const text = this.files[this.main];
    // Where it has `await`, that is not the error to name.
    const isAsync = this.#awaits(this.main) || /\.mjs$/i.test(this.main);
    const code = asFunctionBody(text, false);
    if (isAsync) new vm.Script(`(async () => {${code}\n})`, { filename: this.main });
    else vm.compileFunction(code, [], { filename: this.main });
  }

  runAsMain() {
    process.argv[1] = pathOf(this.main);
    return this.#load(this.main, [], null, new Map()).done;
  }

  // As `runAsMain`, in the context of the SharedRun that `make` gives for its path.
  runShared(make) {
    this.#run = make(pathOf(this.main));
    return this.#load(this.main, [], this.#run.context, new Map()).done;
  }

  // Runs it anew. Gives its context, those of `names` that it defines, and the errors of its top level.
  async runFresh(names) {
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    for (const name of FROM_NODE) {
      const own = (value) => Object.defineProperty(context, name, { value, writable: true });
      const get = () => globalThis[name];
      Object.defineProperty(context, name, { get, set: own, configurable: true });
    }
    const realm = this.#realmScript.runInContext(context);
    realm.define("structuredClone", (...args) => adopted(structuredClone(...args), realm.global));
    const modules = new Map();
    const failures = (this.#failures = []);
    try {
      await contained(() => this.#load(this.main, names, context, modules).done);
    } catch (error) {
      if (this.#skip(error)) return this.runFresh(names);
      this.#note(error);
    }
    const { exports, lookups } = modules.get(this.main);
    const exported = (name) => exports?.[name] ?? (exports?.name === name ? exports : undefined);
    // The language's own `escape` or `Set` is no solution.
    const own = (name, value) => (value === realm.global[name] && isNative(value) ? undefined : value);
    const found = names.map((name, at) => [name, own(name, valueOf(lookups?.[at])) ?? exported(name)]);
    const unnamed = typeof exports === "function" && !exports.name ? exports : undefined;
    return { realm, found: Object.fromEntries(found), unnamed, failures };
  }

  // Whether later runs will go on past the statement that threw this.
  #skip(error) {
    const [file, line, column] = originOf(error, this.files);
    if (file !== this.main || this.#rewrites === MOST_REWRITES) return false;
    const body = skipping(this.#mainBody, line, column);
    if (!body) return false;
    this.#mainBody = body;
    this.#rewrites++;
    return this.#scripts.delete(file);
  }

  // What fails only for the want of a name, after an earlier failure, is no news.
  #note(error) {
    if (!this.#failures.length || error?.name !== "ReferenceError") this.#failures.push(error);
  }

  #realmScript = new vm.Script(`
    Error.stackTraceLimit = 100;
    globalThis.global = globalThis;
    globalThis.ListNode = function ListNode(val = 0, next = null) {
      this.val = val;
      this.next = next;
    };
    globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) {
      this.val = val;
      this.left = left;
      this.right = right;
    };
    ({ parse: JSON.parse, Map, Set, global, define(name, value) { globalThis[name] = value; } })`);

  #load(file, names, context, modules) {
    if (modules.has(file)) return modules.get(file);
    const module = { exports: {} };
    modules.set(file, module);
    const moduleNamed = (name) => {
      const own = path.join(path.dirname(file), name);
      const companion = [own, `${own}.js`].find((each) => Object.hasOwn(this.files, each));
      const isOwn = name.startsWith(".") && companion;
      if (this.#run && !isOwn) return { exports: this.#run.require(name) };
      if (/^(node:)?worker_threads$/.test(name)) return { exports: withOwnWorkers(this.files, pathOf) };
      if (!isOwn) return { exports: require(name) };
      return this.#load(companion, [], context, modules);
    };
    const requireFrom = (name) => moduleNamed(name).exports;
    const isProgram = !context || Boolean(this.#run);
    requireFrom.main = isProgram ? modules.get(this.main) : undefined;
    const given = {
      require: requireFrom,
      async import(name) {
        const other = moduleNamed(name);
        await other.done;
        return { ...other.exports, default: other.exports };
      },
      meta: { url: `file://${pathOf(file)}`, filename: pathOf(file), dirname: ".", main: file === this.main && isProgram },
      skipped: (error) => this.#note(error),
      offer: (lookups) => Object.defineProperty(module, "lookups", { value: lookups }),
    };
    const script = this.#script(file, names, context);
    const wrapper = context ? script.runInContext(context) : script.runInThisContext();
    const done = wrapper(module.exports, requireFrom, module, pathOf(file), ".", given).call(module.exports);
    return Object.defineProperty(module, "done", { value: done });
  }

  #script(file, names, context) {
    if (!this.#scripts.has(file)) {
      const text = this.files[file];
      const awaits = this.#awaits(file);
      const isSlow = context && !this.#run && !vm.constants?.DONT_CONTEXTIFY;
      const shortcuts = isSlow ? `let {${HOT_GLOBALS}} = globalThis;` : "";
      // First, so that what it has defined can be found even if a later statement throws.
      const offer = `__judge.offer([${names.map((name) => `() => ${name}`)}]);`;
      const start = `${awaits ? "async " : ""}function () { ${isStrict(text) ? '"use strict";' : ""} ${offer}`;
      const head = `(function (${PARAMS}) { ${shortcuts} return ${start}\n`;
      const body = file === this.main ? this.#mainBody : asFunctionBody(text, awaits);
      const code = `${head}${body}\n;${file === this.main ? "" : exportsOf(text)} }; })`;
      this.#scripts.set(file, new vm.Script(code, { filename: file, lineOffset: -1 }));
    }
    return this.#scripts.get(file);
  }
}

module.exports = { Submission };
