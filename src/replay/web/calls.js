// A recursion of which only the calls are known. Its board is the stack.

import { html, keepInView } from "./dom.js";
import { asSentence } from "./story.js";
import { trail } from "./timeline.js";
import { WORDS, counted, say } from "./words.js";

/**
 * A move is a call, and its note has its label.
 * @param {object} _setting
 * @param {string} name
 * @returns {import("./story.js").Scene}
 */
export function callsScene(_setting, name) {
  const words = WORDS.recursion;
  return {
    title: say(words.title, { name }),
    key: words.key,
    name: () => "",
    label: () => "",
    say({ kind, top, undone, note, counts }) {
      if (kind === "start") return words.start;
      if (kind === "choose") return say(words.call, { state: top.label });
      const calls = counted(WORDS.calls, (undone?.below ?? counts).calls);
      if (undone) return say(words.back, { state: undone.label, calls });
      const said = asSentence(note.words ?? "");
      return kind === "end" ? `${said} ${say(words.total, { calls })}`.trim() : said;
    },
    mount: (board) => (moment) => {
      const frames = trail(moment.top).map(({ label }) => html("li", {}, [label]));
      if (moment.undone) frames.push(html("li", { class: "returned" }, [moment.undone.label]));
      board.replaceChildren(html("ol", { class: "stack" }, frames));
      keepInView(board, frames[frames.length - 1] ?? null);
    },
  };
}
