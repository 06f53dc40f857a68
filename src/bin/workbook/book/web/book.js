// The book reads without this script. It starts the replays, fits the tables to the window, and
// marks the reader's place.

/** @type {string} */
const player = JSON.parse(document.querySelector("body > script")?.textContent ?? "");
const [before, after] = player.split("/* recording */");

// All are loaded at once, since the Tab key passes over an empty frame. Each tells its own height.
for (const frame of document.querySelectorAll("iframe")) {
  frame.hidden = false;
  frame.srcdoc = before + frame.nextElementSibling?.textContent + after;
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow) frame.style.height = `${data}px`;
  });
}

/** A table that is too wide shows each row as a list, with the columns' names in front. */
function fitTables() {
  for (const table of document.querySelectorAll("table")) {
    table.classList.remove("stacked");
    table.classList.toggle("stacked", table.scrollWidth > table.clientWidth);
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.column = table.rows[0].cells[cell.cellIndex].textContent ?? "";
    }
  }
}
addEventListener("resize", fitTables);
fitTables();

const links = [...document.querySelectorAll("nav a")];
const headings = links.map((link) => document.getElementById(link.id.replace("to:", "")));

/** Marks, in the contents, the last heading that has come into the top of the window. */
function markPlace() {
  const passed = headings.filter((it) => it && it.getBoundingClientRect().top < innerHeight / 4);
  links.forEach((link, rank) => (link.ariaCurrent = String(rank === passed.length - 1)));
}
addEventListener("scroll", markPlace, { passive: true });
markPlace();
