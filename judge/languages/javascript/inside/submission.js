// A submission's files, run as CommonJS modules in this context or in a new one.
"use strict";
const path = require("path");
const vm = require("vm");

const PARAMS = ["exports", "require", "module", "__filename", "__dirname"];
const FROM_NODE = `console process Buffer performance TextEncoder TextDecoder
  setTimeout clearTimeout setInterval clearInterval setImmediate queueMicrotask`.split(/\s+/);
// Before Node 20.18, a new context looks each global up through a slow hook.
const HOT_GLOBALS = "Math, Array, Object, Number, String, BigInt, Map, Set, Infinity, parseInt";

// The plain forms of `import` and `export`, rewritten so that no line's number changes.
function asCommonJs(text) {
  const statement = /^import\s+([\w$\s{},*]+?)\s+from\s*(['"][^'"\n]+['"])/gm;
  return text
    .replace(/^#!/, "//")
    .replace(/^export\s+(default\s+)?(?=(async\s+)?function|class|const|let|var)/gm, blank)
    .replace(/^export\s+(default\s+[\w$]+|\{[\w$\s,]*\})\s*;?$/gm, blank)
    .replace(statement, (_, names, module) => {
      const targets = names.replace(/\*\s*as\s+/, "").replace(/\s+as\s+/g, ": ");
      const parts = targets.match(/\{[^}]*\}|[\w$]+/g);
      return `const ${parts.map((part) => `${part} = require(${module})`).join(", ")}`;
    });
}

// What `asCommonJs` took away, as a last statement.
function exportsOf(text) {
  const declared = /^export\s+(default\s+)?(?:(?:async\s+)?function[\s*]+|(?:class|const|let|var)\s+|(?=[\w$]+;?\s*$))([\w$]+)/gm;
  const named = [];
  let whole = "module.exports";
  for (const [, isDefault, name] of text.matchAll(declared)) {
    if (isDefault) whole = name;
    else named.push(name);
  }
  for (const [, list] of text.matchAll(/^export\s+\{([\w$\s,]*)\}\s*;?$/gm)) {
    named.push(...list.split(",").map((each) => each.trim().split(/\s+as\s+/).reverse().join(": ")));
  }
  if (!named.length) return `module.exports = ${whole}`;
  return `module.exports = Object.assign(${whole}, {${named.filter(Boolean)}})`;
}

function blank(text) {
  return text.replace(/[^\n]/g, " ");
}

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

class Submission {
  #scripts = new Map();

  constructor(files, main) {
    this.files = files;
    this.main = main;
  }

  checkSyntax() {
    const text = asCommonJs(this.files[this.main]);
    vm.compileFunction(text, [], { filename: this.main });
  }

  runAsMain() {
    this.#load(this.main, [], null, new Map());
  }

  // Runs it anew, and gives its context and those of `names` that it defines.
  runFresh(names) {
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    for (const name of FROM_NODE) {
      const own = (value) => Object.defineProperty(context, name, { value, writable: true });
      const get = () => globalThis[name];
      Object.defineProperty(context, name, { get, set: own, configurable: true });
    }
    const realm = this.#realmScript.runInContext(context);
    realm.define("structuredClone", (...args) => adopted(structuredClone(...args), realm.global));
    return { realm, found: this.#load(this.main, names, context, new Map()).found };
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
    ({ parse: JSON.parse, global, define(name, value) { globalThis[name] = value; } })`);

  #load(file, names, context, modules) {
    if (modules.has(file)) return modules.get(file);
    const module = { exports: {} };
    modules.set(file, module);
    const requireFrom = (name) => {
      const own = path.join(path.dirname(file), name);
      const companion = [own, `${own}.js`].find((each) => Object.hasOwn(this.files, each));
      if (!name.startsWith(".") || !companion) return require(name);
      return this.#load(companion, [], context, modules).exports;
    };
    requireFrom.main = context ? undefined : modules.get(this.main);
    const script = this.#script(file, names, context);
    const wrapper = context ? script.runInContext(context) : script.runInThisContext();
    const defined = wrapper(module.exports, requireFrom, module, file, ".").call(module.exports);
    const { exports } = module;
    const exported = (name) => exports?.[name] ?? (exports?.name === name ? exports : undefined);
    module.found = Object.fromEntries(names.map((name, at) => [name, defined?.[at] ?? exported(name)]));
    return module;
  }

  #script(file, names, context) {
    if (!this.#scripts.has(file)) {
      const isSlow = context && !vm.constants?.DONT_CONTEXTIFY;
      const shortcuts = isSlow ? `let {${HOT_GLOBALS}} = globalThis;` : "";
      const lookups = names.map((name) => `typeof ${name} === "undefined" ? undefined : ${name}`);
      const head = `(function (${PARAMS}) { ${shortcuts} return function () {\n`;
      const text = this.files[file];
      const exported = file !== this.main && /^export\s/m.test(text) ? exportsOf(text) : "";
      const code = `${head}${asCommonJs(text)}\n;${exported};return [${lookups}]; }; })`;
      this.#scripts.set(file, new vm.Script(code, { filename: file, lineOffset: -1 }));
    }
    return this.#scripts.get(file);
  }
}

module.exports = { Submission };
