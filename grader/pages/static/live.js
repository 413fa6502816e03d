// Keeps a served page up to date, without losing the reader's place or what they have typed.

const MILLISECONDS_BETWEEN_LOOKS = 150;
const READERS_OWN = { "details[id]": "open", "input[type=text]": "value", "input:checked": "checked" };
let pagesAskedFor = 0;

// Puts `fresh` in the place of `old`, but leaves what is marked as kept, such as the editor.
function renew(old, fresh) {
  const isKept = (element) => element.matches("[data-kept]") && fresh.querySelector(`#${element.id}`);
  const kept = [...old.querySelectorAll("[data-kept]")].filter(isKept);
  if (!kept.length) return old.replaceWith(fresh);
  Object.assign(old.dataset, fresh.dataset);
  const holderOf = (parent, element) => [...parent.children].find((child) => child.contains(element));
  const staying = new Map(kept.map((each) => [holderOf(fresh, fresh.querySelector(`#${each.id}`)), holderOf(old, each)]));
  [...old.children].filter((child) => ![...staying.values()].includes(child)).forEach((child) => child.remove());
  let last;
  for (const child of [...fresh.children]) {
    const own = staying.get(child);
    if (own && !own.matches("[data-kept]")) renew(own, child);
    if (!own && last) last.after(child);
    if (!own && !last) old.prepend(child);
    last = own ?? child;
  }
}

// Of several answers on their way, only the last one asked for is shown.
async function showPage(address, options) {
  const turn = ++pagesAskedFor;
  const text = await (await fetch(address, options)).text();
  const page = new DOMParser().parseFromString(text, "text/html");
  if (turn !== pagesAskedFor || !page.getElementById("frame")) return;
  const focused = document.activeElement.id;
  const place = [scrollX, scrollY];
  const { scrollLeft, scrollTop } = document.querySelector(".side") ?? {};
  for (const [selector, property] of Object.entries(READERS_OWN)) {
    for (const old of document.querySelectorAll(selector)) {
      const fresh = page.getElementById(old.id);
      if (fresh) fresh[property] = old[property];
    }
  }
  for (const old of document.querySelectorAll("#frame, [data-refreshed]")) {
    renew(old, page.getElementById(old.id) ?? old);
  }
  document.title = page.title;
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.querySelector(".side")?.scrollTo(scrollLeft, scrollTop);
  scrollTo(...place);
  document.dispatchEvent(new Event("page-shown"));
}

function showActivity(state, words) {
  const live = document.getElementById("live");
  if (!live || live.textContent === words) return;
  live.dataset.activity = state;
  live.textContent = words;
}

async function lookForChanges() {
  let pause = document.hidden ? 2000 : MILLISECONDS_BETWEEN_LOOKS;
  try {
    const { version, grading } = await (await fetch("/changes")).json();
    showActivity(grading ? "busy" : "", grading ? `Grading ${grading}` : "Watching your files");
    if (version !== document.getElementById("frame").dataset.version) await showPage(location.pathname);
  } catch {
    showActivity("lost", "The server has stopped");
    pause = 2000;
  }
  setTimeout(lookForChanges, pause);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.matches("[data-kept]")) event.preventDefault();
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  const fields = [...document.querySelectorAll("input[type=text]")];
  const field = form.querySelector("input[type=text]");
  form.reset();
  await showPage(form.action, { method: "POST", body });
  if (form.action.endsWith("/hint")) document.getElementById("hints")?.scrollIntoView({ block: "nearest" });
  if (field && !document.querySelector("[role=alert]")) {
    document.getElementById(fields[fields.indexOf(field) + 1]?.id)?.focus();
  }
});

document.addEventListener("DOMContentLoaded", () => {
  if (!document.getElementById("frame").dataset.version) return;
  document.querySelector(".side [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  lookForChanges();
});
