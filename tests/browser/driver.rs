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
        self.wait_until(&format!("innerWidth == {width} && innerHeight == {height}"));
        self.eval("new Promise(requestAnimationFrame)");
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
            "new Promise(done => {{
                const [look, end] = [() => ({condition}), Date.now() + 20000];
                const again = () => look() || Date.now() > end ? done(Boolean(look())) : setTimeout(again, 20);
                again();
            }})"
        ));
        assert_eq!(reached, "true", "{condition}");
    }

    /// Fails unless `selector` matches something, and the JavaScript `fault` is true of no `e` of them.
    #[track_caller]
    pub fn assert_none(&mut self, selector: &str, fault: &str) {
        let found = self.eval(&format!(
            "(all => all.length ? all.filter(e => {fault}).map(e => e.alt ?? e.outerHTML.slice(0, 200)) : 'no match')
             ([...document.querySelectorAll({selector:?})])"
        ));
        assert_eq!(found, "", "{selector} in {}", self.eval("[document.title, innerWidth]"));
    }

    /// Fails unless all that `selector` matches can be seen in the window and in each pane around it.
    #[track_caller]
    pub fn assert_in_view(&mut self, selector: &str) {
        let is_cut = "{
            const r = e.getBoundingClientRect();
            const within = b => r.left >= b.left - 2 && r.right <= b.right + 2 && r.top >= b.top - 2 && r.bottom <= b.bottom + 2;
            for (let pane = e.parentElement; pane != document.body; pane = pane.parentElement)
                if (getComputedStyle(pane).overflowY == 'auto' && !within(pane.getBoundingClientRect())) return true;
            return !r.width || !within(new DOMRect(0, 0, innerWidth, innerHeight));
        }";
        self.assert_none(selector, is_cut);
    }

    /// Lays the page out by its rules for paper, as wide as the text of a sheet of A4.
    pub fn print(&mut self) {
        self.resize(660, 800);
        self.eval(
            "[...document.styleSheets[0].cssRules].forEach(({media}) => media && (media.mediaText =
                media.mediaText.replace(/print|screen/g, it => it == 'print' ? 'screen' : 'print')))",
        );
    }

    /// The number of the step shown.
    pub fn step(&mut self) -> usize {
        self.eval("document.getElementById('scrub').value").parse().unwrap()
    }
}
