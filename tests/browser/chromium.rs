//! A headless Chromium, driven over its debugging pipe: no port, and no package.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::common::Scratch;

pub struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: String,
    sent: u32,
    _profile: Scratch,
}

/// The string that follows `"name":` in a reply. Ours never hold a quote.
fn field(reply: &str, name: &str) -> String {
    let (_, rest) = reply
        .split_once(&format!("\"{name}\":\""))
        .unwrap_or_else(|| panic!("no {name} in {reply}"));
    rest.split('"').next().unwrap().into()
}

impl Browser {
    /// Starts `chromium`, or the program that the variable `CHROMIUM` names.
    pub fn start() -> Self {
        // It reads descriptor 3 and writes to 4. As root it starts only without its sandbox.
        let script = r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
            exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 >/dev/null 2>&1"#;
        let flags = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
                     --disable-background-networking --disable-component-update --disable-sync";
        let profile = Scratch::new();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script, "sh"])
            .args(flags.split_whitespace())
            .arg(format!("--user-data-dir={}", profile.path("")));
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser =
            Self { child, replies, session: String::new(), sent: 0, _profile: profile };
        let target =
            field(&browser.send("Target.createTarget", r#""url":"about:blank""#), "targetId");
        let attached = browser
            .send("Target.attachToTarget", &format!(r#""targetId":"{target}","flatten":true"#));
        browser.session = format!(r#","sessionId":"{}""#, field(&attached, "sessionId"));
        for domain in ["Page", "Runtime", "Network"] {
            browser.send(&format!("{domain}.enable"), "");
        }
        browser
    }

    /// Reads up to a message that starts so. A script's error, or any use of the network, fails.
    fn wait_for(&mut self, start: &str) -> String {
        loop {
            let mut message = Vec::new();
            assert!(
                self.replies.read_until(0, &mut message).unwrap() > 0,
                "is chromium installed?"
            );
            let message = String::from_utf8(message).unwrap();
            assert!(
                !message.contains("Runtime.exceptionThrown") && !message.contains("\"url\":\"http"),
                "{message}"
            );
            if message.starts_with(start) {
                return message;
            }
        }
    }

    fn send(&mut self, method: &str, parameters: &str) -> String {
        self.sent += 1;
        let (id, session) = (self.sent, &self.session);
        let message = format!(
            "{{\"id\":{id},\"method\":\"{method}\",\"params\":{{{parameters}}}{session}}}\0"
        );
        self.child.stdin.as_mut().unwrap().write_all(message.as_bytes()).unwrap();
        self.wait_for(&format!("{{\"id\":{id},"))
    }

    pub fn open(&mut self, path: &str) {
        self.send("Page.navigate", &format!("\"url\":\"file://{path}\""));
        self.wait_for("{\"method\":\"Page.loadEventFired\"");
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics =
            format!(r#""width":{width},"height":{height},"deviceScaleFactor":1,"mobile":false"#);
        self.send("Emulation.setDeviceMetricsOverride", &metrics);
    }

    /// The value of a JavaScript expression, as text.
    pub fn eval(&mut self, expression: &str) -> String {
        // The text comes back as the numbers of its bytes, which need no parser.
        let wrapped = format!(
            "(async () => new TextEncoder().encode(String(await ({expression}))).join())()"
        );
        let reply = self.send(
            "Runtime.evaluate",
            &format!("\"expression\":{:?},\"awaitPromise\":true", wrapped.replace('\n', " ")),
        );
        assert!(!reply.contains("exceptionDetails"), "{reply}");
        String::from_utf8(
            field(&reply, "value").split(',').filter_map(|byte| byte.parse().ok()).collect(),
        )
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

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.send("Input.dispatchKeyEvent", &format!(r#""type":"{kind}","key":"{key}""#));
        }
    }

    /// Clicks with the mouse, so far along an element: 0.5 is its middle.
    pub fn click(&mut self, selector: &str, along: f64) {
        let place = self.eval(&format!(
            "(e => (e.scrollIntoView({{block: 'nearest', inline: 'nearest'}}), (r => `\"x\":${{r.x + r.width * {along}}},\"y\":${{r.y + r.height / 2}}`)(e.getBoundingClientRect())))(document.querySelector({selector:?}))"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            self.send(
                "Input.dispatchMouseEvent",
                &format!(r#""type":"{kind}","button":"left","clickCount":1,{place}"#),
            );
        }
    }

    /// The number of the step shown.
    pub fn step(&mut self) -> usize {
        self.eval("document.getElementById('scrub').value").parse().unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends by itself when its pipe closes.
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
