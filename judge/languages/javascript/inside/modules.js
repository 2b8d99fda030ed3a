// An ES module's text, rewritten as the body of a function so that no line's number changes. Node's
// own loader can neither run a module in a new context nor tell the line of a syntax error in one.
"use strict";
const { builtinModules } = require("module");
const { isWhole } = require("./statements.js");

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const IMPORT = /(?<=^|;)([ \t]*)import(?![\w$])\s*(?:((?:[\w$\s{},*]|\/\/.*\n|\/\*[^]*?\*\/)+?)\s*from\s*)?(['"][^'"\n]+['"])/gm;
const NAMED_DEFAULT = /^export\s+default\s+(?=(?:(?:async\s+)?function[\s*]+|class\s+(?!extends\b))([\w$]+))/gm;
const DECLARATION = /^export\s+(?=(?:async\s+)?function|class|const|let|var)/gm;
const LATER_PART = /,\s*(?:\/\/.*\s*)?([A-Za-z_$][\w$]*)\s*=(?![=>])/g;
const LIST = /^export\s*\{((?:[\w$\s,]|\/\/.*\n)*)\}[ \t]*;?[ \t]*(?=$|\/\/)/gm;

// With `awaits`, the function is async, and so may those of the files that it imports be.
function asFunctionBody(text, awaits) {
  const plain = text.replace(/^#!/, "//").replace(/(?<![\w$.])import\((?=\s*['"`])/g, "__judge.import(");
  if (!isModule(plain)) return plain;
  let hoisted = "";
  const body = plain
    .replace(NAMED_DEFAULT, blank)
    .replace(/^export[ \t]+default\b/gm, ";module.exports =")
    .replace(DECLARATION, blank)
    .replace(LIST, blank)
    .replace(/(?<![\w$.])import\.meta\b/g, "__judge.meta")
    .replace(IMPORT, (whole, indent, names, module, at, all) => {
      const loaded = awaits ? `(await __judge.import(${module})).default` : `__judge.require(${module})`;
      if (!names) return `${indent};${loaded}`;
      const targets = names.replace(COMMENT, blank).replace(/\*\s*as\s+/, "").replace(/\s+as\s+/g, ": ");
      const parts = targets.match(/\{[^}]*\}|[\w$]+/g) ?? [];
      const statement = `const ${parts.map((part) => `${part} = ${loaded}`).join(", ")}`;
      if (!mustComeFirst(module.slice(1, -1), all.slice(0, at))) return indent + statement;
      hoisted += `${statement.replaceAll("\n", " ")};`;
      return blank(whole);
    });
  return hoisted + body;
}

// In a text that compiles as it is, these words stand only in strings and comments.
function isModule(text) {
  try {
    return /\b(import|export)\b/.test(text) && !new Function(text.replace(/^#!/, "//"));
  } catch {
    return true;
  }
}

// An import takes effect before any code. One that can fail stays on its line, to be named by it.
function mustComeFirst(name, before) {
  const code = before.replace(IMPORT, "");
  const isBuiltIn = builtinModules.includes(name.replace(/^node:/, ""));
  return isBuiltIn && /[^\s;]/.test(code.replace(COMMENT, "")) && isWhole(code);
}

// What `asFunctionBody` took away, as last statements.
function exportsOf(text) {
  if (!/^export\b/m.test(text) || !isModule(text)) return "";
  const named = (pattern) => [...text.matchAll(pattern)].map((found) => found[1]);
  const pairs = [
    ...named(/^export\s+(?:(?:async\s+)?function[\s*]+|(?:class|const|let|var)\s+)([\w$]+)/gm),
    ...named(/^export\s+(?:const|let|var)\s*[{[]([\w$\s,]*)[}\]]/gm),
    ...named(LIST),
    // Any of these may be a later part of `export const a = 1, b = 2`. Those that are not do no harm.
    ...(/^export\s+(const|let|var)\b/m.test(text) ? named(LATER_PART) : []),
  ].flatMap((list) => list.replace(COMMENT, "").split(",").map((each) => each.trim().split(/\s+as\s+/)));
  const whole = named(NAMED_DEFAULT).at(-1) ?? pairs.find(([, as]) => as === "default")?.[0];
  const statements = pairs
    .filter(([name]) => name)
    .map(([name, as = name]) => `try { module.exports.${as} = ${name}; } catch {}`);
  return (whole ? `module.exports = ${whole};` : "") + statements.join("");
}

// Whether it has `await` outside any function. A plain function would refuse most such uses, and
// would take `await (…)` for a call; a class's static block refuses them all.
function hasTopLevelAwait(text) {
  const compiles = (head, tail) => {
    try {
      return Boolean(new Function(`${head}${asFunctionBody(text, false)}\n${tail}`));
    } catch {
      return false;
    }
  };
  if (!/\bawait\b/.test(text) || !compiles("async function _() {", "}")) return false;
  return !compiles("", "") || (/\bawait\s*[(\[]/.test(text) && !compiles("class _ { static {", "} }"));
}

function hasImports(text) {
  return text.search(IMPORT) >= 0;
}

function isStrict(text) {
  return /^\s*(['"])use strict\1/.test(text.replace(/^#!.*|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, ""));
}

function blank(text) {
  return text.replace(/[^\n]/g, " ");
}

module.exports = { asFunctionBody, exportsOf, hasImports, hasTopLevelAwait, isStrict };
