// Keeps a page up to date. The server names a topic; we fetch the page again and swap in the
// elements whose data-live lists it.
"use strict";

const live = (() => {
  const byId = (id) => document.getElementById(id);
  const regions = (topics) => [...document.querySelectorAll("[data-live]")]
    .filter((region) => region.dataset.live.split(" ").some((topic) => topics.has(topic)));
  const due = new Set();
  const lastSent = new Map([...document.querySelectorAll("[data-live]")].map((each) => [each.id, each.outerHTML]));
  let fetching = null;
  let source = null;
  let sentAt = null;

  // It settles once the page is up to date.
  function refresh(...topics) {
    topics.forEach((topic) => due.add(topic));
    return (fetching ??= catchUp().finally(() => {
      fetching = null;
      if (due.size) return refresh();
    }));
  }

  async function catchUp() {
    while (regions(due).length) {
      const asked = new Set(due);
      due.clear();
      try {
        const headers = { "X-Live": [...asked].join(" "), "X-Once": document.body.dataset.once };
        const response = await fetch(location.href, { headers });
        if (response.status === 401) location.assign("/login");
        if (!response.ok) continue;
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        // The second half of a double click must not land on a button that the first has changed.
        if (sentAt !== null && performance.now() - sentAt < 1000) await new Promise((go) => setTimeout(go, 1000));
        regions(asked).forEach((region) => swap(region, page.getElementById(region.id)));
        settle();
      } catch {
        // When the stream comes back, it asks for everything.
      }
    }
    due.clear();
  }

  // What was being typed, what was open and what had the focus all stay so.
  function swap(region, fresh) {
    if (!fresh || lastSent.get(region.id) === fresh.outerHTML) return;
    lastSent.set(region.id, fresh.outerHTML);
    const focusable = () => [...region.querySelectorAll("a, button, input, textarea, summary")];
    const focused = document.activeElement;
    const place = focusable().indexOf(focused);
    const kept = [...region.querySelectorAll("input[id], select[id], textarea[id], details[id]")];
    const scrolled = [...region.querySelectorAll(".scroll")].map((each) => each.scrollLeft);
    if ("reload" in region.dataset && region.dataset.version !== fresh.dataset.version) return location.reload();
    for (const { name, value } of fresh.attributes) region.setAttribute(name, value);
    region.replaceChildren(...fresh.childNodes);
    for (const old of kept) {
      if (old.tagName !== "DETAILS") byId(old.id)?.replaceWith(old);
      else if (byId(old.id)) byId(old.id).open = old.open;
      if (old.tagName === "TEXTAREA" && old.value) old.closest("details")?.setAttribute("open", "");
    }
    region.querySelectorAll(".scroll").forEach((each, n) => { each.scrollLeft = scrolled[n] ?? 0; });
    if (place < 0) return;
    const twin = focused.isConnected ? focused : focusable()[place];
    if (twin?.textContent === focused.textContent) twin.focus({ preventScroll: true });
  }

  function settle() {
    for (const row of document.querySelectorAll("tr[data-team]")) {
      if (row.dataset.team === document.body.dataset.user) row.setAttribute("aria-current", "true");
    }
    countUnread();
    tick();
    document.dispatchEvent(new Event("refreshed"));
  }

  let total = null;
  function countUnread() {
    const badge = byId("unread");
    if (!badge) return;
    const now = Number(badge.dataset.total);
    const reading = document.body.classList.contains("reading");
    if (reading || now < Number(memory.get(memory.own("read")))) memory.set(memory.own("read"), now);
    const unread = now - Number(memory.get(memory.own("read")));
    badge.textContent = `${unread} new`;
    badge.hidden = reading || unread <= 0;
    if (total !== null && now > total && !reading) {
      const link = Object.assign(document.createElement("a"), { href: "/clarifications" });
      link.textContent = "There is a new message. Read it";
      byId("toast").replaceChildren(link);
      setTimeout(() => link.remove(), 15000);
    }
    total = now;
  }

  // Counted from the server's figure, so the time of day on this machine does not matter.
  function tick() {
    for (const cell of document.querySelectorAll("[data-age]")) {
      cell.since ??= Date.now() - 1000 * cell.dataset.age;
      cell.textContent = `${Math.floor((Date.now() - cell.since) / 1000)} s`;
    }
    const face = document.querySelector("[data-left]");
    if (!face) return;
    face.end ??= Date.now() + 1000 * face.dataset.left;
    const left = Math.max(0, Math.ceil((face.end - Date.now()) / 1000));
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    face.textContent = `${Math.floor(left / 3600)}:${two((left / 60) % 60)}:${two(left % 60)}`;
  }

  function connect() {
    source?.close();
    // A browser allows six connections to a host, so a tab that is out of sight gives up its own.
    if (document.hidden) return;
    const stream = (source = new EventSource("/events"));
    stream.onopen = () => {
      byId("offline").hidden = true;
      refresh(...[...document.querySelectorAll("[data-live]")].flatMap((each) => each.dataset.live.split(" ")));
    };
    stream.onmessage = ({ data }) => {
      // A whole room gets these at the same instant.
      setTimeout(refresh, ["board", "course"].includes(data) ? Math.random() * 1500 : 0, data);
    };
    stream.onerror = () => {
      stream.close();
      setTimeout(() => {
        if (source !== stream) return;
        byId("offline").hidden = false;
        connect();
      }, 1000 + Math.random() * 1000);
    };
  }

  document.addEventListener("submit", (event) => {
    const question = event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
    if (!event.defaultPrevented && event.target.method === "post") sentAt = performance.now();
  });
  document.querySelector("[data-back]")?.addEventListener("click", (event) => {
    if (history.length < 2) return;
    event.preventDefault();
    history.back();
  });
  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", () => source?.close());
  // A page whose form has acted comes back as it was left, and would only be given the same answer.
  addEventListener("pageshow", (event) => (event.persisted && sentAt !== null ? location.reload() : connect()));
  setInterval(tick, 250);
  settle();
  return { refresh };
})();
