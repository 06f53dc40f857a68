// The book reads without this script. It starts the replays, and marks the reader's place.

/** @type {string} */
const player = JSON.parse(document.querySelector("body > script")?.textContent ?? "");
const [before, after] = player.split("/* recording */");

// A replay is loaded only when the reader comes near it.
const approach = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && target instanceof HTMLIFrameElement) {
        target.srcdoc = before + target.parentElement?.querySelector("script")?.text + after;
        approach.unobserve(target);
      }
    }
  },
  { rootMargin: "600px" },
);
for (const frame of document.querySelectorAll("iframe")) {
  frame.hidden = false;
  approach.observe(frame);
}

const links = [...document.querySelectorAll("nav a")];
const headings = links.map((link) => {
  return document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
});

/** Marks, in the contents, the last heading that has come into the top of the window. */
function markPlace() {
  const passed = headings.filter((heading) => {
    return heading && heading.getBoundingClientRect().top < innerHeight / 4;
  });
  links.forEach((link, rank) => {
    link.setAttribute("aria-current", String(rank === passed.length - 1));
  });
}
addEventListener("scroll", markPlace, { passive: true });
markPlace();
