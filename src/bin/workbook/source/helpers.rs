//! Following a function to its *helpers*: the functions that it names, those that they name, and so on.

use super::{Item, ItemKind, code_of, items, words};

/// Those of these `items` that `code` leads to, in the order in which they are met.
pub fn reached<'a>(code: &str, items: &[&'a Item]) -> Vec<&'a Item> {
    let (mut found, mut done, mut code) = (Vec::<&Item>::new(), 0, code_of(code));
    loop {
        for (_, word) in words(&code) {
            for &item in items.iter().filter(|item| item.name == word) {
                if found.iter().all(|&known| !std::ptr::eq(known, item)) {
                    found.push(item);
                }
            }
        }
        let Some(next) = found.get(done) else { return found };
        (code, done) = (code_of(&next.text), done + 1);
    }
}

/// `function`, followed by its helpers among the functions of `text`.
pub fn with_helpers(function: &str, text: &str) -> String {
    let items = items(text);
    let functions = Vec::from_iter(items.iter().filter(|item| item.kind == ItemKind::Function));
    reached(function, &functions).iter().fold(function.into(), |all, it| all + "\n\n" + &it.text)
}

/// What `code` needs of `text`, which holds helpers and their imports: all of it if it names one
/// of them, and else the imports alone.
pub fn needed_by(code: &str, text: &str) -> Needed {
    // A format string names things too, as in `"{LIMIT}"`.
    let in_braces =
        code.split('{').skip(1).filter_map(|rest| words(rest).next().filter(|&(at, _)| at == 0));
    let code = in_braces.fold(code_of(code), |all, (_, word)| all + " " + word);
    let all = items(text);
    let names = |text: &str, item: &Item| words(text).any(|(_, word)| word == item.name);
    // A method or a trait of a type that is a helper itself cannot be used without that type.
    let comes_with_a_type =
        |heading: &str| all.iter().any(|item| item.kind == ItemKind::Other && names(heading, item));
    let is_used = |item: &&Item| match (item.kind, &item.owner) {
        (_, Some(owner)) => names(&code, item) && !comes_with_a_type(owner),
        // These can serve without being named, so they are taken to: an import from a helper, a
        // macro's call, a trait, and the `impl` of one.
        (ItemKind::Use, _) => comes_with_a_type(&item.text),
        (ItemKind::Macro, _) => true,
        _ if text[..item.name_at].trim_end().ends_with("trait") => true,
        _ if item.name.contains(' ') => !comes_with_a_type(&item.name),
        _ => names(&code, item),
    };
    match all.iter().find(is_used) {
        Some(item) => Needed { text: text.into(), first_used: Some(item.name.clone()) },
        None => {
            let imports = all.iter().filter(|item| item.kind == ItemKind::Use);
            let imports: Vec<&str> = imports.map(|item| &item.text[..]).collect();
            Needed { text: imports.join("\n"), first_used: None }
        }
    }
}

/// What a function needs of some helpers.
#[derive(Clone, Debug)]
pub struct Needed {
    pub text: String,
    /// The name of the first helper that it uses, if it uses any.
    pub first_used: Option<String>,
}
