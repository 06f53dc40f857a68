// Prints what each page named says, by the page's own script. `transcript.rs` reads it.

const { readFileSync } = require("node:fs");

for (const path of process.argv.slice(2)) {
  const page = readFileSync(path, "utf8");
  const [, recording] = /id="recording">([^<]*)/.exec(page);
  const [, script] = /<script type="module">(.*)<\/script>/s.exec(page);
  const read = new Function(`"use strict"; ${script}; return { storyOf, heldAt, outcome };`);
  const { storyOf, heldAt, outcome } = read();
  const story = storyOf(JSON.parse(recording));
  const lines = story.moments.map((moment) => {
    const { kind, undone, counts, note, lasting } = moment;
    const { sentence, marks } = story.tell(moment);
    const shown = story.shownAt(moment);
    return [
      kind,
      undone ? outcome(undone, story.manner) : "",
      heldAt(undone ? { ...moment, top: undone } : moment).join(" "),
      (note.cells ?? note.culprits ?? marks).join(" "),
      [counts.calls, counts.solutions, shown.length].join(" "),
      lasting.marks ?? "",
      sentence,
    ].join("\t");
  });
  console.log(`${lines.join("\n")}\n`);
}
