//! The book on a phone, at a desk, by keyboard and on paper.

use crate::common::{Scratch, run};
use crate::driver::Browser;

pub fn check(browser: &mut Browser, language: &str) {
    let scratch = Scratch::new();
    let book = scratch.path("book.html");
    run("workbook", &["book", &book, "--chapters", "all", "--lang", language]);
    browser.resize(360, 640);
    browser.open(&book);
    tab_goes_through_a_replay_that_was_never_in_sight(browser);
    a_phone_shows_whole_tables_and_figures(browser);
    code_keeps_its_spaces(browser);
    for (width, height) in [(360, 640), (1000, 700), (1280, 720)] {
        browser.resize(width, height);
        browser.assert_none("html", "e.scrollWidth > innerWidth");
        the_keyboard_leads_to_a_step_and_back(browser);
    }
    browser.click("summary", 0.1);
    assert_eq!(browser.eval("document.querySelectorAll('details[open]').length"), "1");
    each_frame_shows_the_whole_of_its_replay(browser);
    paper_cuts_no_command(browser);
}

fn tab_goes_through_a_replay_that_was_never_in_sight(browser: &mut Browser) {
    browser.eval(
        "(all => all[all.findIndex(e => e.title.startsWith('sat')) - 1].focus({preventScroll: true}))
         ([...document.querySelectorAll('main :is(a, summary, iframe, [tabindex])')]
             .filter(e => e.checkVisibility()))",
    );
    // The slider and seven buttons, at least. The focus takes a moment to enter a frame.
    for _ in 0..8 {
        browser.press("Tab");
        browser.wait_until("document.activeElement.title.startsWith('sat')");
    }
}

fn a_phone_shows_whole_tables_and_figures(browser: &mut Browser) {
    browser.assert_none("table, figure", "e.scrollWidth > e.clientWidth");
    let sizes = r"[...decodeURIComponent(e.src).matchAll(/font-size=.([\d.]+)/g)].map(it => it[1])";
    browser.eval("document.querySelectorAll('details').forEach(e => e.open = true)");
    browser
        .assert_none("img", &format!("!(Math.min(...{sizes}) * e.width / e.naturalWidth > 8.5)"));
    browser.eval("document.querySelectorAll('details').forEach(e => e.open = false)");
}

fn code_keeps_its_spaces(browser: &mut Browser) {
    let example = "[...document.querySelectorAll('code')].find(e => /^\\| 1 /.test(e.textContent))";
    assert_eq!(browser.eval(&format!("{example}.innerText")), "| 1     |       |     6 |");
}

fn the_keyboard_leads_to_a_step_and_back(browser: &mut Browser) {
    let has_focus = "document.activeElement.textContent.startsWith('4.9')";
    browser.eval("scrollTo(0, 0), document.querySelector('nav [href*=chapter-3], nav [href*=chapitre-3]').focus()");
    let is_reached = |_| {
        browser.press("Tab");
        browser.eval(has_focus) == "true"
    };
    assert!((0..30).any(is_reached));
    browser.press("Enter");
    browser.wait_until("document.querySelector('[aria-current=true]')?.text.startsWith('4.9')");
    browser.press("Tab");
    browser.press("Enter");
    browser.wait_until(has_focus);
    browser.assert_in_view("nav :focus");
}

/// The book cannot look inside its frames, so they are replaced by some without a sandbox.
fn each_frame_shows_the_whole_of_its_replay(browser: &mut Browser) {
    browser.eval(
        "Promise.all([...document.querySelectorAll('iframe')].map(e => new Promise(loaded => {
            e.removeAttribute('sandbox');
            e.onload = loaded;
            e.parentElement.insertBefore(e, e.nextSibling);
        })))",
    );
    assert_eq!(browser.eval("frames[0].document.title.endsWith('all_words')"), "true");
    for width in [1280, 360] {
        browser.resize(width, 640);
        for frame in 0..browser.eval("frames.length").parse().unwrap() {
            let page = format!("frames[{frame}].document");
            browser.eval(&format!(
                "frames[{frame}].frameElement.scrollIntoView(), {page}.getElementById('dead-end').click()"
            ));
            browser.wait_until(&format!(
                "(e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)
                 ({page}.documentElement) && {page}.getElementById('tree').clientHeight > 150"
            ));
        }
    }
}

fn paper_cuts_no_command(browser: &mut Browser) {
    browser.print();
    let is_broken = "e.getClientRects().length > 1 || e.offsetHeight > 28";
    browser.assert_none(".word, p > code", is_broken);
    browser.assert_none("pre, table, figure", "e.scrollWidth > e.clientWidth");
    assert!(browser.texts(".word").contains("--test|"));
}
