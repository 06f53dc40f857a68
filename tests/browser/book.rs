//! The book in a browser.

use crate::chromium::Chromium;
use crate::common::{Scratch, run};
use crate::driver::Browser;

#[test]
#[ignore = "needs chromium"]
fn the_book_fits_any_screen_opens_its_folds_and_plays_its_replays() {
    let scratch = Scratch::new();
    let book = scratch.path("book.html");
    run("workbook", &["book", &book, "--chapters", "all"]);
    let mut browser = Browser(Box::new(Chromium::start()));
    browser.open(&book);
    for width in [360, 800, 1400] {
        browser.resize(width, 900);
        assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), "true");
    }

    assert_eq!(browser.texts("details[open]"), "");
    browser.click("details summary", 0.1);
    assert_eq!(browser.texts("details[open] summary"), "Hint 1|");

    // The book cannot look inside a frame, so the frame's page gets one more script, which tells it.
    // That is added as the book sets the page: Chromium may drop a second load that overlaps it.
    let told = browser.eval(
        "new Promise(done => {
            addEventListener('message', event => done(event.data));
            setTimeout(done, 20000);
            const tell = `<script type=module>
                document.getElementById('solution').click();
                parent.postMessage(document.getElementById('all-solutions').textContent
                    + ' ' + document.getElementById('solutions').textContent, '*');
            </script>`;
            const frame = document.querySelector('iframe[title^=bishops]');
            const set = page => frame.setAttribute('srcdoc', page + tell);
            Object.defineProperty(frame, 'srcdoc', { set });
            frame.scrollIntoView();
        })",
    );
    // Four bishops fit on 3×3 in eight ways, and the button has led to the first.
    assert_eq!(told, "of 8 1");

    browser.click("nav a[href^='#chapter-4']", 0.5);
    browser.wait_until("document.querySelector('[aria-current=true]')?.text.includes('Chapter 4')");
}
