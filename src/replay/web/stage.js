// The board at a moment; or, at the end, the solutions that were found.

import { byId, html } from "./dom.js";
import { WORDS, say } from "./words.js";

const MOST_SOLUTIONS_SHOWN = 24;

/**
 * Returns the function that shows a moment.
 * @param {import("./story.js").Story} story
 * @param {(moment: number) => void} goTo
 */
export function makeStage(story, goTo) {
  const [board, gallery] = [byId("board"), byId("gallery")];
  const draw = story.scene.mount(board);

  /** @param {import("./timeline.js").Moment} solution */
  function thumbnail(solution) {
    draw(solution, []);
    const picture = story.scene.sketch?.(solution) ?? board.querySelector("svg")?.cloneNode(true);
    const caption = say(WORDS.numbered, { number: solution.counts.solutions });
    const button = html("button", {}, [picture ?? "", html("span", { class: "note" }, [caption])]);
    button.addEventListener("click", () => goTo(solution.index));
    return button;
  }

  /** @type {(moment: import("./timeline.js").Moment, marks: number[]) => void} */
  return (moment, marks) => {
    const solutions = story.shownAt(moment);
    const isGallery = solutions.length > 1;
    if (isGallery && !gallery.hasChildNodes()) {
      const shown = solutions.slice(0, MOST_SOLUTIONS_SHOWN);
      const count = moment.counts.solutions - shown.length;
      gallery.append(...shown.map(thumbnail));
      if (count > 0) gallery.append(html("p", {}, [say(WORDS.andMore, { count })]));
      gallery.style.setProperty("--across", `${Math.min(4, Math.ceil(Math.sqrt(shown.length)))}`);
    }
    [board.hidden, gallery.hidden] = [isGallery, !isGallery];
    const drawn = solutions[0] ?? moment;
    draw(drawn, marks);
    board.classList.toggle("solved", drawn.kind === "solution");
  };
}
