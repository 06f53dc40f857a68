//! Writing text as JSON.

/// `text` as a JSON string, which is also safe inside a web page's `<script>`.
pub fn string(text: &str) -> String {
    let mut json = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => json.extend(['\\', letter]),
            '\n' => json.push_str("\\n"),
            '\0'..' ' | '<' | '\u{2028}' | '\u{2029}' => {
                json += &format!("\\u{:04x}", u32::from(letter))
            }
            _ => json.push(letter),
        }
    }
    json + "\""
}
