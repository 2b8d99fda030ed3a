// Just enough of each language to colour it while it is typed.
"use strict";

const highlight = (() => {
  const shared = "break continue else false for if return true while";
  const likeC = `${shared} case char const default do double enum float int long short static switch void`;
  const keywords = {
    python: `and as assert async await break class continue def del elif else except False finally for
      from global if import in is lambda None nonlocal not or pass raise return True try while with yield`,
    java: `${likeC} abstract boolean byte catch class extends final finally implements import instanceof
      interface new null package private protected public record super this throw throws try var`,
    c: `${likeC} bool extern goto include define signed sizeof struct typedef union unsigned`,
    cpp: `${likeC} auto bool catch class constexpr define delete include inline namespace new nullptr operator
      private public sizeof struct template this throw try typedef typename unsigned using`,
    javascript: `${shared} async await case catch class const default delete do extends finally function in
      instanceof let new null of static switch this throw try typeof undefined var yield`,
    rust: `${shared} as const enum fn impl in let loop match mod move mut pub ref self Self static struct
      trait type use where`,
    go: `break case chan const continue default defer else fallthrough false for func go goto if import
      interface map nil package range return select struct switch true type var`,
    kotlin: `${shared} as catch class companion const data do enum finally fun import in inline interface is
      null object override package private super this throw try typealias val var when`,
  };
  const double = /"(?:\\.|[^"\\\n])*"?/.source;
  const single = /'(?:\\.|[^'\\\n])*'?/.source;
  const strings = {
    python: `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${double}|${single}`,
    javascript: `\`[^\`]*\`?|${double}|${single}`,
    go: `\`[^\`]*\`?|${double}|${single}`,
    kotlin: `"""[^]*?(?:"""|$)|${double}|${single}`,
    rust: `${double}|'(?:\\\\.|[^'\\\\\\n])'`,
  };
  const LONGEST = 60000;

  // Gives [class, text] pairs that together spell the text.
  return function* (text, name) {
    const language = name === "pypy" ? "python" : name;
    if (text.length > LONGEST) return yield ["", text];
    const known = new Set((keywords[language] ?? shared).split(/\s+/));
    const comment = language === "python" ? "#.*" : "//.*|/\\*[^]*?(?:\\*/|$)";
    const string = strings[language] ?? `${double}|${single}`;
    const token = new RegExp(`(${comment})|(${string})|(\\d[\\w.]*)|([A-Za-z_$][\\w$]*)`, "g");
    let done = 0;
    for (const found of text.matchAll(token)) {
      const end = found.index + found[0].length;
      const word = known.has(found[0]) ? "k" : text[end] === "(" ? "f" : "";
      const kind = found[1] ? "c" : found[2] ? "s" : found[3] ? "n" : word;
      if (!kind) continue;
      yield ["", text.slice(done, found.index)];
      yield [kind, found[0]];
      done = end;
    }
    yield ["", text.slice(done)];
  };
})();
