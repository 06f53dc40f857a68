//! The book's Markdown: what it renders, what it refuses, and where its links lead.

use crate::book::Book;
use crate::course::{Course, text};
use backtracking::support::random::Random;

const HEADING: &str = "## Chapter 3: Mine\n";
const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">"#;

/// A course of one chapter, whose text has this body from line 2 on.
fn course(body: &str) -> Course {
    let mut course = Course::embedded().with_chapters("chess").unwrap();
    rewrite(&mut course, body);
    course
}

fn rewrite(course: &mut Course, body: &str) {
    let chapter = course.known.iter_mut().find(|chapter| chapter.name == "chess").unwrap();
    chapter.text = format!("{HEADING}{body}\n");
}

/// The HTML of that body.
fn body_of(course: &Course) -> String {
    let html = Book::of(course).unwrap().html;
    let (_, after) = html.split_once("<h2").unwrap().1.split_once("</h2>\n").unwrap();
    after.split_once("\n<h2").unwrap().0.into()
}

#[test]
fn each_construct_gives_the_html_that_commonmark_does() {
    for (markdown, html) in [
        ("a *b* **c** `d`\ne", "<p>a <em>b</em> <strong>c</strong> <code>d</code>\ne</p>"),
        ("**a *b***", "<p><strong>a <em>b</em></strong></p>"),
        ("2 * 3 < 7 & [1, 2] \\* a_b", "<p>2 * 3 &lt; 7 &amp; [1, 2] * a_b</p>"),
        ("`<b>*` and `` a`b ``", "<p><code>&lt;b&gt;*</code> and <code>a`b</code></p>"),
        (
            "[1] [`é`](https://a.example/?\"&)",
            "<p>[1] <a href=\"https://a.example/?&quot;&amp;\"><code>é</code></a></p>",
        ),
        ("- a\n  b\n- c", "<ul><li>a\n  b</li><li>c</li></ul>"),
        ("3. a\n4. b", "<ol start=\"3\"><li>a</li><li>b</li></ol>"),
        (
            "### Été `2`!",
            "<h3 id=\"été-2\">Été <code>2</code>!\
             <a class=\"up\" href=\"#to:été-2\" aria-label=\"Contents\"></a></h3>",
        ),
        ("`a  b\n  --c`", "<p><code>a  b <span class=\"word\">--c</span></code></p>"),
        ("```\n# <a>\n\n| b\n```", "<pre class=\"text\"><code># &lt;a&gt;\n\n| b</code></pre>"),
        (
            "| a | b |\n|---|:-:|\n| `x \\| y` | |",
            "<table><thead><tr><th>a</th><th>b</th></tr></thead>\n\
             <tr><td><code>x | y</code></td><td></td></tr>\n</table>",
        ),
        (
            "<details><summary>Hint 1</summary>\n\na\n\n</details>",
            "<details><summary>Hint 1</summary>\n<p>a</p>\n</details>",
        ),
        (
            "```rust\nlet s: &'a T = \"\\\"<\"; // if\n```",
            "<pre class=\"rust\"><code><span class=\"keyword\">let</span> s: &amp;'a \
             <span class=\"type\">T</span> = <span class=\"literal\">&quot;\\&quot;&lt;&quot;</span>; \
             <span class=\"comment\">// if</span></code></pre>",
        ),
    ] {
        assert_eq!(body_of(&course(markdown)), html);
    }
}

#[test]
fn anything_else_is_refused_with_its_file_line_and_cause() {
    for (markdown, line, cause) in [
        ("a\nb <script>c</script>", 3, "HTML is not supported"),
        ("a Vec<u8>", 2, "between backquotes"),
        ("\n> a", 3, "quotations"),
        ("a\n---", 3, "underlines"),
        ("- a\n  - b", 3, "at the margin"),
        ("* a", 2, "with `-`"),
        ("\n    a", 3, "indented code"),
        ("##### a", 2, "one to four"),
        ("a\n`b", 3, "backquote is never closed"),
        ("a\n*b\nc", 3, "`*` is never closed"),
        ("_a_", 2, "italics"),
        ("a&nbsp;b", 2, "the character itself"),
        ("a[^1]", 2, "footnotes"),
        ("```rust\na", 2, "never closed"),
        ("```rust\na\n```rust\nb\n```", 2, "not closed before"),
        ("```java\n```", 2, "`java`"),
        ("| a |\n| b |", 2, "second line"),
        ("| a |\n|---|\n| `b | c` |", 4, "has 2 cells"),
        ("<details><summary>Hint 1</summary>\na", 2, "a fold starts"),
        ("<details><summary>A</summary>\n<details><summary>B</summary>\n</details>", 2, "a fold"),
        ("<details><summary>A</summary>\n\n> b\n</details>", 4, "quotations"),
        ("| a |\n|---|\n| b |\n| *c |", 5, "never closed"),
        ("<details><summary>A</summary>\n### b\n</details>", 3, "cannot hold a heading"),
        ("[a](javascript:alert)", 2, "neither to a page"),
        ("[a](../rust.md#nowhere)", 2, "no heading"),
        ("a ![b](figures/groups.svg)", 2, "alone in its paragraph"),
        ("![a](figures/none.svg)", 2, "not an SVG file"),
        ("![a](steps.rs)", 2, "not an SVG file"),
        ("```replay\nls\n```", 2, "a replay is one of"),
        ("```replay\nsat f.cnf --html a\n```", 2, "a replay is one of"),
        ("```replay\nqueens 4 --unique --html a\n```", 2, "a replay is one of"),
        ("```replay\nsudoku Cargo.toml --html a\n```", 2, "81 digits"),
        ("```replay\nrooks 8 --html a\n```", 2, "2500 calls"),
        ("```replay\nqueens 30 --html replay.html\n```", 2, "too long"),
    ] {
        let error = Book::of(&course(markdown)).err().expect(markdown).to_string();
        let place = format!("course/chess/text.md: line {line}: ");
        assert!(error.starts_with(&place) && error.contains(cause), "{markdown}: {error}");
    }
}

#[test]
fn no_jumble_of_marks_panics_or_lets_a_tag_through() {
    let marks: Vec<&str> =
        "*,**,`,```,[,],](,),![,<,<q>,\\,|,|---|,\n,\n, ,é,- ,1. ,#,&,_,\",</details>"
            .split(',')
            .collect();
    let (mut course, mut random, mut rendered) = (course(""), Random::new(7), 0);
    for round in 0..super::common::sized(12, 600) {
        let body: String = (0..2 + round % 6).map(|_| marks[random.below(marks.len())]).collect();
        rewrite(&mut course, &body);
        if let Ok(book) = Book::of(&course) {
            assert!(!book.html.contains("<q>"), "{body}");
            rendered += 1;
        }
    }
    assert!(rendered > 0, "all were refused");
}

#[test]
fn a_figure_is_an_image_so_that_nothing_in_it_acts_on_the_page() {
    let mut course = course("![A \"b\".](figures/groups.svg)");
    let mut files = course.known.iter_mut().flat_map(|chapter| &mut chapter.files);
    files.find(|file| file.origin.ends_with("groups.svg")).unwrap().text =
        format!("{SVG}<script>a(\"#é\")</script></svg>");
    let html = body_of(&course);
    assert!(html.starts_with("<figure><img src=\"data:image/svg+xml,%3Csvg"), "{html}");
    assert!(html.contains("%3Ea(%22%23%C3%A9%22)%3C") && html.contains("alt=\"A &quot;b&quot;."));
    assert_eq!(html.matches('<').count(), 5, "{html}");
}

#[test]
fn the_replay_of_chapter_0_has_the_calls_of_its_figure() {
    let html = body_of(&course("```replay\nfirst all_words --html a\n```"));
    let letters = |rest: &str| rest.split(']').next().unwrap().replace(['[', '\'', ',', ' '], "");
    let words: Vec<String> = html.split("\"label\":\"").skip(1).map(letters).collect();
    assert_eq!(words.join(" "), " a aa aaa aab ab aba abb b ba baa bab bb bba bbb");
}

#[test]
fn steps_and_hints_are_found_by_the_blocks_that_the_book_shows() {
    let code = "```\n### 3.9\n<details><summary>Hint 1</summary>\nshown\n</details>\n```\n";
    let shown = format!("Use `<details>`.\n\n> Unsupported.\n\n{code}");
    let folds = "<details><summary>Hint 1</summary>a</details>\n\n\
                 <details>\n<summary>Hint 2</summary>\n\nb\n\n</details>\n";
    let section = format!("{shown}{folds}End.\n");
    assert_eq!(text::hints(&section), ["a", "b"]);
    assert_eq!(text::without_folds(&section), format!("{shown}End.\n"));
    assert_eq!(text::parts(&section, "### "), [&section]);
}

#[test]
fn a_link_leads_to_its_heading_or_becomes_text_if_its_chapter_is_left_out() {
    let course = course("### Option\n[a](../rust.md#option) [b](#option) [c](../sat/text.md)");
    let book = Book::of(&course).unwrap();
    assert!(book.markdown.contains("\n[a](#option-1) [b](#option) c\n"));
    assert!(book.html.contains(r##"<a href="#option-1">a</a> <a href="#option">b</a> c<"##));
}

#[test]
fn our_own_book_shows_every_step_and_figure_and_has_no_broken_link() {
    let course = Course::embedded().with_chapters("all").unwrap();
    let book = Book::of(&course).unwrap();
    for target in book.markdown.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0) {
        let is_there = match target.strip_prefix('#') {
            Some(id) => book.html.contains(&format!(" id=\"{id}\"")),
            None => book.figures.contains_key(target),
        };
        assert!(is_there, "{target}");
    }
    for chapter in course.chapters() {
        for step in &chapter.steps {
            assert!(book.html.contains(&format!("<code>{}</code>", step.function)), "{}", step.id);
        }
        for file in chapter.files.iter().filter(|file| file.origin.ends_with(".svg")) {
            assert!(book.figures.contains_key(&file.place), "no text shows {}", file.origin);
        }
    }
}

#[test]
fn without_hints_neither_form_has_a_fold() {
    let mut course = Course::embedded();
    let (hint, with) = ("One loop is easier than two", Book::of(&course).unwrap());
    course.hints = false;
    let without = Book::of(&course).unwrap();
    assert!(with.html.contains(hint) && with.markdown.contains(hint));
    assert!(with.html.len() < 3_000_000);
    for text in [without.html, without.markdown] {
        assert!(!text.contains(hint) && !text.contains("<details") && text.contains("valide_fou"));
    }
}
