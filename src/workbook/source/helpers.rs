//! Following a function to its *helpers*: the functions that it names, those that they name, and so on.

use super::{Item, Kind, code_of, without_closing_comment, words};

/// The functions among `items`, which are of `text`, that `code` leads to, as it comes to them.
fn reached<'a>(code: &str, text: &str, items: &'a [Item]) -> Vec<&'a Item> {
    let (mut found, mut done, mut code) = (Vec::<&Item>::new(), 0, code_of(code));
    loop {
        for (_, word) in words(&code) {
            for item in items.iter().filter(|item| item.kind == Kind::Function && item.name == word)
            {
                if found.iter().all(|known| known.range != item.range) {
                    found.push(item);
                }
            }
        }
        let Some(next) = found.get(done) else { return found };
        (code, done) = (code_of(&text[next.range.clone()]), done + 1);
    }
}

/// `function`, followed by its helpers among `items`, which are of `text`.
pub fn with_helpers(function: &str, text: &str, items: &[Item]) -> String {
    let helpers = reached(function, text, items).into_iter().map(|item| &text[item.range.clone()]);
    [function].into_iter().chain(helpers).collect::<Vec<_>>().join("\n\n")
}

/// `text`, whose `items` these are, less the functions that `code` can do without.
pub fn without_unused(code: &str, text: &str, items: &[Item]) -> String {
    let (functions, others): (Vec<&Item>, _) =
        items.iter().partition(|item| item.kind == Kind::Function);
    // The other items all stay, and the `impl` of a trait may call a function too.
    let staying: Vec<&str> = others.iter().map(|item| &text[item.range.clone()]).collect();
    let used = reached(&format!("{code}\n{}", staying.join("\n")), text, items);
    let (mut kept, mut done) = (String::new(), 0);
    for item in functions.iter().filter(|item| used.iter().all(|one| one.range != item.range)) {
        kept += without_closing_comment(&text[done..item.range.start]).trim_end();
        done = item.range.end;
    }
    (kept + &text[done..]).trim().into()
}
