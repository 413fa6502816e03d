// Buttons and keys that every page has. Pages are whole without them.
"use strict";

function remembered(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null; // a saved file may have no storage
  }
}

document.documentElement.dataset.theme = remembered("warplab-theme") ?? "";

const actions = {
  theme() {
    const root = document.documentElement.dataset;
    const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.theme = isDark ? "light" : "dark";
    remembered("warplab-theme", root.theme);
  },
  keys() {
    document.getElementById("keys").showModal();
  },
  async copy(button) {
    await navigator.clipboard.writeText(button.dataset.text);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions[button.dataset.action](button);
});

// j and k go from one exercise to the next: by link on a served page, or within a report.
function moveBetweenStops(step) {
  const links = [...document.querySelectorAll("[data-exercise]")];
  if (links.length) return links[links.findIndex((link) => link.ariaCurrent) + step]?.click();
  const stops = [...document.querySelectorAll("[data-stop]")];
  const here = stops.findIndex((stop) => stop.contains(document.activeElement));
  const stop = stops[here + step];
  stop?.focus({ preventScroll: true });
  stop?.scrollIntoView();
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input[type=text], textarea, select");
  if (isTyping || document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = [...document.querySelectorAll(":is(a, button)[data-key]")].find((each) => each.dataset.key === event.key);
  if (control) control.click();
  else if (event.key === "j") moveBetweenStops(1);
  else if (event.key === "k") moveBetweenStops(-1);
});
