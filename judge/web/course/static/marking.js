// Marking from the keyboard. A comment is sent at once, and leaves what is typed in the rubric.
"use strict";
{
  const byId = (id) => document.getElementById(id);
  const [comment, points] = [byId("comment"), byId("points")];
  const lines = () => [...document.querySelectorAll("#work .source li")];
  const placeOf = (line) => `${line.parentNode.dataset.place}:${[...line.parentNode.children].indexOf(line) + 1}`;
  let chosen = "";
  // After a refused form, the address is the form's.
  history.replaceState(null, "", byId("marking").dataset.page);

  function choose(line) {
    chosen = line ? placeOf(line) : "";
    mark()?.scrollIntoView({ block: "nearest" });
  }

  function mark() {
    document.querySelector(".source .chosen")?.classList.remove("chosen");
    const line = chosen ? lines().find((each) => placeOf(each) === chosen) : null;
    if (!line) chosen = "";
    line?.classList.add("chosen");
    if (comment) byId("where").textContent = line ? `on line ${chosen.split(":").pop()}` : "on the whole";
    return line;
  }

  function move(step) {
    const all = lines();
    const here = all.findIndex((each) => each.classList.contains("chosen"));
    choose(all[Math.max(0, Math.min(all.length - 1, here + step))]);
  }

  // One after another, so that each acts on what the last one left.
  let sending = Promise.resolve();
  let unsent = 0;
  function send(prepare, refused = () => {}) {
    unsent++;
    sending = sending.then(async () => {
      const [form, body] = prepare();
      // Giving a comment again, after it was taken back, is no double click.
      body.delete("once");
      let refusal = "The server did not answer. Give it again.";
      try {
        const response = await fetch(form.getAttribute("action"), { method: "POST", body, headers: { "X-Live": "class" } });
        refusal = response.ok ? "" : await response.text();
        await live.refresh("class");
      } catch { /* Said below. */ }
      if (refusal) refused();
      byId("refused").textContent = refusal;
      byId("refused").hidden = !refusal;
      unsent--;
    });
  }

  function give(item) {
    const [place, body] = [chosen, new FormData(comment)];
    // Emptied at once, as the next comment may be under way before this one is answered.
    const typed = item ? [] : [comment.elements.text, comment.elements.points];
    typed.forEach((field) => { field.value = ""; });
    send(() => {
      const given = [...document.querySelectorAll("[data-given]")].find((each) => each.dataset.given === `${item} ${place}`);
      if (given) return [given, new FormData(given)];
      const cut = place.lastIndexOf(":");
      body.set("place", place.slice(0, Math.max(0, cut)));
      body.set("line", place.slice(cut + 1));
      if (item) body.set("item", item);
      return [comment, body];
    }, () => typed.forEach((field) => { field.value ||= body.get(field.name); }));
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form === points && unsent) {
      event.preventDefault();
      sending.then(() => points.requestSubmit(event.submitter));
    }
    if (!("comment" in form.dataset)) return;
    event.preventDefault();
    if (form !== comment) return send(() => [form, new FormData(form)]);
    give(event.submitter?.name === "item" ? event.submitter.value : "");
    document.activeElement.blur();
  }, true);

  document.addEventListener("click", ({ target }) => {
    const line = target.closest("#work .source li");
    if (line && !target.closest(".note") && getSelection().isCollapsed) choose(line.classList.contains("chosen") ? null : line);
  });

  const keys = {
    j: () => move(1),
    k: () => move(-1),
    n: () => sending.then(() => byId("next").click()),
    p: () => sending.then(() => byId("previous").click()),
    c: () => comment?.elements.text.focus(),
    r: () => points?.querySelector("input.short, textarea").select(),
    s: () => points?.requestSubmit(points.querySelector("[value=next]")),
  };

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const typing = target.matches("input, textarea, select");
    if (key === "Escape") return typing ? target.blur() : choose(null);
    if (key === "Enter" && typing && target.form === comment && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      return comment.requestSubmit(byId("add"));
    }
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) return keys.s();
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const item = /^[1-9]$/.test(key) && document.querySelectorAll(".items button")[key - 1];
    if (!item && !Object.hasOwn(keys, key)) return;
    event.preventDefault();
    if (item) give(item.value);
    else keys[key]();
  });

  const isEdited = () => [...points?.elements ?? []].some((each) => each.matches("input.short, textarea") && each.value !== each.defaultValue);
  let saving = false;
  points?.addEventListener("submit", (event) => { saving = !event.defaultPrevented; });
  addEventListener("beforeunload", (event) => !saving && (unsent || isEdited()) && event.preventDefault());
  document.addEventListener("refreshed", mark);
  mark();
}
