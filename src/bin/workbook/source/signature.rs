//! A function's parameters and result.

use crate::runner::mask::{code_of, squeezed};

/// What comes before a function's body.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// Each parameter but `self`, as it is written before its colon: `mut g`.
    pub patterns: Vec<String>,
    /// All that callers depend on: the generics, the parameters' types and the result.
    pub shape: String,
    /// The type of the result, if any.
    pub result: String,
    /// Where the body starts in the function's text: just after its opening brace.
    pub body_at: usize,
}

impl Signature {
    /// That of the function whose text this is.
    pub fn of(function: &str) -> Self {
        // An arrow is no closing bracket.
        let code = code_of(function).replace("->", "-=");
        let start = code.find("fn ").unwrap_or(0);
        let body = code[start..].find('{').map_or(code.len(), |at| start + at);
        let (mut fields, mut from, mut depth) = (Vec::new(), start, 0);
        for (at, letter) in code[..body].char_indices().skip_while(|&(at, _)| at < start) {
            // The fields are the name with its generics, then each parameter.
            let is_outermost = depth == usize::from(!fields.is_empty());
            let ends_field = if fields.is_empty() { letter == '(' } else { ",)".contains(letter) };
            if is_outermost && ends_field {
                fields.push(&code[from..at]);
                from = at + 1;
                if letter == ')' {
                    break;
                }
            }
            depth += usize::from("(<[".contains(letter));
            depth = depth.saturating_sub(usize::from(")>]".contains(letter)));
        }
        let result = squeezed(code[from..body].split("where").next().unwrap_or(""));
        let typed = || fields.iter().skip(1).map(|field| field.split_once(':'));
        let types =
            fields.iter().skip(1).zip(typed()).map(|(&all, cut)| cut.map_or(all, |cut| cut.1));
        let parts = fields.first().copied().into_iter().chain(types).chain([&code[from..body]]);
        Self {
            patterns: typed().flatten().map(|(pattern, _)| pattern.trim().into()).collect(),
            shape: parts
                .map(squeezed)
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(" "),
            result,
            body_at: (body + 1).min(code.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_parameters_are_no_part_of_the_shape() {
        let ours =
            "pub fn f<F: Fn(u8) -> u8>(&self, mut a: (u8, u8), f: Map<A, B>) -> bool { g(a) }";
        let signature = Signature::of(ours);
        assert_eq!(signature.patterns, ["mut a", "f"]);
        assert_eq!(&ours[signature.body_at..], " g(a) }");
        assert_eq!(Signature::of(&ours.replace("mut a", "\nb")).shape, signature.shape);
        assert_ne!(Signature::of(&ours.replace("(u8, u8)", "u8")).shape, signature.shape);
        assert_ne!(Signature::of(&ours.replace("bool", "u8")).result, signature.result);
    }
}
