//! What the tests ask of any browser.

/// The string that follows `"name":` in a reply. Ours never hold a quote.
pub fn field(reply: &str, name: &str) -> String {
    let (_, rest) = reply
        .split_once(&format!("\"{name}\":\""))
        .unwrap_or_else(|| panic!("no {name} in {reply}"));
    rest.split('"').next().unwrap().into()
}

/// What each browser does in its own way.
pub trait Driver {
    fn open(&mut self, address: &str);
    fn resize(&mut self, width: u32, height: u32);
    /// The string that a JavaScript promise gives.
    fn eval(&mut self, promise: &str) -> String;
    /// Presses a key, by its name in JavaScript.
    fn press(&mut self, key: &str);
    fn click_at(&mut self, x: u32, y: u32);
}

pub struct Browser(pub Box<dyn Driver>);

impl Browser {
    /// Opens a file. From then on, an error in its script fails the next `eval`.
    pub fn open(&mut self, path: &str) {
        self.0.open(&format!("file://{path}"));
        self.eval("addEventListener('error', e => document.body.dataset.error = e.message)");
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.0.resize(width, height);
    }

    pub fn press(&mut self, key: &str) {
        self.0.press(key);
    }

    /// The value of a JavaScript expression, as text.
    pub fn eval(&mut self, expression: &str) -> String {
        // The text comes back as the numbers of its bytes, which need no parser.
        let promise = format!(
            "(async () => {{ if (document.body.dataset.error) throw document.body.dataset.error; \
             return new TextEncoder().encode(String(await ({expression}))).join() }})()"
        );
        let numbers = self.0.eval(&promise.replace('\n', " "));
        String::from_utf8(numbers.split(',').filter_map(|byte| byte.parse().ok()).collect())
            .unwrap()
    }

    /// The text of each element that a selector matches, each followed by `|`.
    pub fn texts(&mut self, selector: &str) -> String {
        self.eval(&format!(
            "[...document.querySelectorAll({selector:?})].map(e => e.textContent + '|').join('')"
        ))
    }

    /// The number in an element.
    pub fn figure(&mut self, selector: &str) -> u128 {
        self.texts(selector).replace([',', '|'], "").parse().unwrap()
    }

    /// Clicks with the mouse, so far along an element: 0.5 is its middle.
    pub fn click(&mut self, selector: &str, along: f64) {
        let place = self.eval(&format!(
            "(e => (e.scrollIntoView({{block: 'nearest', inline: 'nearest'}}),
                    (r => [r.x + r.width * {along}, r.y + r.height / 2].map(Math.round))(e.getBoundingClientRect())
             ))(document.querySelector({selector:?}))"
        ));
        let (x, y) = place.split_once(',').unwrap();
        self.0.click_at(x.parse().unwrap(), y.parse().unwrap());
    }

    /// Waits until a JavaScript expression is true.
    pub fn wait_until(&mut self, condition: &str) {
        let reached = self.eval(&format!(
            "new Promise(done => (setInterval(() => ({condition}) && done(true), 20), setTimeout(done, 20000)))"
        ));
        assert_eq!(reached, "true", "{condition}");
    }

    /// The number of the step shown.
    pub fn step(&mut self) -> usize {
        self.eval("document.getElementById('scrub').value").parse().unwrap()
    }
}
