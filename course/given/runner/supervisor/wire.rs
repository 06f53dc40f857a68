//! How a record travels between processes: as one line, of fields between tabs.

/// The line of these fields, without its ending.
pub fn pack(fields: &[&str]) -> String {
    let escape = |field: &&str| {
        field.replace('%', "%p").replace('\t', "%t").replace('\n', "%n").replace('\r', "%r")
    };
    fields.iter().map(escape).collect::<Vec<_>>().join("\t")
}

/// The fields of this line.
pub fn unpack(line: &str) -> Vec<String> {
    let restore = |field: &str| {
        field.replace("%r", "\r").replace("%n", "\n").replace("%t", "\t").replace("%p", "%")
    };
    line.trim_end_matches(['\r', '\n']).split('\t').map(restore).collect()
}

/// The same fields as slices, which a pattern can match.
pub fn borrowed(fields: &[String]) -> Vec<&str> {
    fields.iter().map(String::as_str).collect()
}
