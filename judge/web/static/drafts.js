// A draft for each problem and language, kept in the browser. Whatever would write over one, be
// it a file, an old submission or another tab, first moves it to the list of earlier drafts.
"use strict";

const drafts = (() => {
  const form = document.getElementById("solution");
  const { code, language, input, beside } = form.elements;
  const list = document.getElementById("earlier");
  const own = (kind, ...parts) => memory.own(kind, form.dataset.problem, ...parts);
  const option = (name) => [...language.options].find((each) => each.value === name);
  const starter = (name) => option(name)?.dataset.starter ?? "";
  const stored = (name) => memory.get(own("draft", name));
  const earlier = () => memory.keys(own("earlier", "")).sort().reverse()
    .map((key) => ({ key, ...JSON.parse(memory.get(key)) }));
  // The language of the text in the editor. The menu is not asked: a browser may set it silently.
  let current = language.value;
  // Its draft as this tab last read or wrote it.
  let known = null;

  function show(name) {
    language.value = current = name;
    known = stored(name);
    editor.show(known ?? starter(name));
    showFiles(memory.get(own("beside", name)) ?? "");
    report();
  }

  // The name of the file in the editor, and the other files that go with it.
  function showFiles(written) {
    const { name, companions } = JSON.parse((beside.value = written) || "{}");
    const others = Object.keys(companions ?? {}).join(", ");
    const line = document.getElementById("files");
    line.textContent = `This is ${name}. With it go ${others}; to change those, open all the files again.`;
    line.hidden = !others;
  }

  function choose(name) {
    memory.set(own("language"), name);
    memory.set(memory.own("language"), name);
    show(name);
  }

  function save() {
    const there = stored(current);
    if (there !== known || mostlyGone(known ?? "", code.value)) keep(current, there, memory.get(own("beside", current)) ?? "");
    memory.set(own("beside", current), beside.value);
    memory.set(own("draft", current), (known = code.value));
    memory.set(own("language"), current);
    warn();
  }

  function mostlyGone(before, after) {
    const shorter = Math.min(before.length, after.length);
    let head = 0;
    let tail = 0;
    while (head < shorter && before[head] === after[head]) head++;
    while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    return before.length - head - tail > Math.max(1, Math.min(200, before.length / 2));
  }

  function keep(name, text, files) {
    if (!text?.trim() || text === starter(name)) return;
    if (earlier().some((each) => each.text === text && each.language === name && each.files === files)) return;
    const time = Date.now();
    memory.set(own("earlier", `${time}-${Math.random()}`), JSON.stringify({ language: name, text, files, time }));
    report();
  }

  function replace(name, text, files = "") {
    choose(option(name) ? name : current);
    if (text === code.value && files === beside.value) return;
    keep(current, code.value, beside.value);
    // Undo would bring back the text alone, without the files that went with it.
    editor.replace(text, { undoable: files === beside.value });
    showFiles(files);
    save();
  }

  function report() {
    const kept = earlier();
    list.hidden = !kept.length;
    list.querySelector("summary").textContent = `Earlier drafts (${kept.length})`;
    list.querySelector("ul").replaceChildren(...kept.map(entry));
    warn();
  }

  function entry({ key, language: name, text, files, time }) {
    const item = element("li", "", "");
    const when = new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
    const [restore, drop] = [element("button", "restore", "Restore"), element("button", "quiet", "Delete")];
    restore.addEventListener("click", () => replace(name, text, files));
    drop.addEventListener("click", () => {
      if (!confirm("Delete this earlier draft?")) return;
      memory.remove(key);
      report();
    });
    const label = element("span", "soft", `${option(name)?.text ?? name}, ${when}`);
    item.append(label, restore, drop, element("pre", "", text.slice(0, 2000)));
    return item;
  }

  const atRisk = () => [...memory.unsaved.keys()].some((key) => /\/(draft|beside|earlier)\//.test(key));

  function warn() {
    document.getElementById("unsaved").hidden = !atRisk();
  }

  // The one last used on this problem, or else one with a draft, or else the one last chosen.
  function usualLanguage() {
    const last = memory.get(memory.own("language"));
    const drafted = [last, ...[...language.options].map((each) => each.value)].filter(stored);
    return [memory.get(own("language")), ...drafted, last].find(option) ?? current;
  }

  function begin() {
    const sent = { name: language.value, text: code.value, files: beside.value };
    // From here on, what the browser would put back after Back is older than the draft.
    for (const field of [form, code, language, input]) field?.setAttribute("autocomplete", "off");
    show(usualLanguage());
    if ("loaded" in form.dataset) {
      replace(sent.name, sent.text, sent.files);
      history.replaceState(null, "", location.pathname);
    } else if (sent.text !== code.defaultValue && sent.text !== stored(sent.name)) {
      keep(sent.name, sent.text, "");
    }
    if (!input || memory.get(own("input")) === null) return;
    input.value = memory.get(own("input"));
    document.getElementById("own").open ||= input.value !== input.defaultValue;
  }

  code.addEventListener("input", save);
  input?.addEventListener("input", () => memory.set(own("input"), input.value));
  language.addEventListener("change", () => choose(language.value));
  document.getElementById("restart").addEventListener("click", () => replace(current, starter(current)));
  addEventListener("storage", ({ key }) => {
    if ([own("draft", current), own("beside", current)].includes(key) && stored(current) !== null) show(current);
    else if (key?.startsWith(own("earlier", ""))) report();
  });
  addEventListener("pageshow", () => show(current));
  addEventListener("beforeunload", (event) => atRisk() && event.preventDefault());
  begin();
  return { replace };
})();
