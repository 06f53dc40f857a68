//! The text of Knuth's program `dlx1`, read and written.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::io::{self, Write};

use crate::cover::{Item, Kind, MAX_ITEMS, Problem, Refusal};
use crate::input::quote;

#[derive(Default)]
pub(super) struct Reader {
    /// Each item, under the first of its name's keys that was free. With a million items, to keep a
    /// copy of each name would take most of the time.
    items: HashMap<u32, u32>,
}

impl Reader {
    /// Takes a line that is not blank, and adds to `problem` what it says.
    pub fn take(&mut self, text: &str, problem: &mut Problem) -> Result<(), String> {
        if problem.items().is_empty() {
            self.take_items(text, problem)
        } else {
            self.take_option(text, problem)
        }
    }

    /// The item that has this name; or else the key that is free for it.
    fn find(&self, name: &str, problem: &Problem) -> Result<Item, u32> {
        let mut key = self.items.hasher().hash_one(name) as u32;
        while let Some(&item) = self.items.get(&key) {
            if problem.name(item as Item) == name {
                return Ok(item as Item);
            }
            key = key.wrapping_add(1);
        }
        Err(key)
    }

    fn take_items(&mut self, text: &str, problem: &mut Problem) -> Result<(), String> {
        // Counting the names takes a hundredth of the time that keeping them does.
        if text.split_whitespace().filter(|&name| name != "|").nth(MAX_ITEMS).is_some() {
            return Err(Refusal::TooManyItems.to_string());
        }
        let mut kind = Kind::Primary;
        for mut name in text.split_whitespace() {
            if let Some(rest) = name.strip_prefix('|') {
                if kind == Kind::Secondary {
                    return Err("a second `|`: one parts the primary items from the others".into());
                }
                (kind, name) = (Kind::Secondary, rest);
            }
            if !name.is_empty() {
                self.add_item(name, kind, problem)?;
            }
        }
        Ok(())
    }

    /// Adds an item, if DLX text can spell its name and no other item has it.
    pub fn add_item(&mut self, name: &str, kind: Kind, to: &mut Problem) -> Result<(), String> {
        let is_bound = |text: &str| text.split(':').all(|number| number.parse::<u64>().is_ok());
        if name.split_once('|').is_some_and(|(before, _)| is_bound(before)) {
            return Err(format!("{} has a multiplicity, which is not supported", quote(name)));
        }
        if name.contains(|letter: char| matches!(letter, ':' | '|') || letter.is_control()) {
            return Err(format!("{}: a name has no `:`, `|` or control character", quote(name)));
        }
        let Err(key) = self.find(name, to) else {
            return Err(format!("the item {} is named twice", quote(name)));
        };
        self.items.insert(key, to.add_item(name, kind).map_err(|why| why.to_string())? as u32);
        Ok(())
    }

    fn take_option(&self, text: &str, problem: &mut Problem) -> Result<(), String> {
        let find = |name: &str| match self.find(name, problem).ok() {
            Some(item) => Ok(item),
            None if name.contains(':') => {
                Err(format!("{} has a colour, which is not supported", quote(name)))
            }
            None if name.contains('|') => Err("an option has no `|`; a comment is a line".into()),
            None if problem.name(0).starts_with(['#', '%', '/', ';']) => Err(format!(
                "unknown item {}: the line that opens with {} is read as the items; a comment opens with `|`",
                quote(name),
                quote(problem.name(0))
            )),
            None => Err(format!("unknown item {}: the line of items lacks it", quote(name))),
        };
        // One name more than there are items is enough to show a repeat.
        let names = text.split_whitespace().take(problem.items().len() + 1);
        let items: Vec<Item> = names.map(find).collect::<Result<_, String>>()?;
        problem.add_option(&items).map(drop).map_err(|refusal| match refusal {
            Refusal::RepeatedItem(item) => {
                format!("the item {} is named twice in this option", quote(problem.name(item)))
            }
            other => other.to_string(),
        })
    }
}

/// Writes a problem whose names are single words, less the options that no search chooses.
#[doc(hidden)]
pub fn write(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let spell =
        |items: &[Item]| items.iter().map(|&k| problem.name(k)).collect::<Vec<_>>().join(" ");
    let (primary, secondary): (Vec<Item>, Vec<Item>) =
        problem.items().partition(|&item| problem.is_primary(item));
    let bar = if secondary.is_empty() { "" } else { " | " };
    writeln!(out, "{}{bar}{}", spell(&primary), spell(&secondary))?;
    for items in problem.options().map(|option| problem.items_of(option)) {
        if items.iter().any(|&item| problem.is_primary(item)) {
            writeln!(out, "{}", spell(items))?;
        }
    }
    Ok(())
}
