//! A headless Chromium, driven over its debugging pipe: no port, and no package.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::common::Scratch;
use super::driver::{Driver, field};

pub struct Chromium {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: String,
    sent: u32,
    _profile: Scratch,
}

impl Chromium {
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
}

impl Driver for Chromium {
    fn open(&mut self, address: &str) {
        for address in ["about:blank", address] {
            self.send("Page.navigate", &format!("\"url\":\"{address}\""));
            self.wait_for("{\"method\":\"Page.loadEventFired\"");
        }
    }

    fn resize(&mut self, width: u32, height: u32) {
        let metrics =
            format!(r#""width":{width},"height":{height},"deviceScaleFactor":1,"mobile":false"#);
        self.send("Emulation.setDeviceMetricsOverride", &metrics);
    }

    fn eval(&mut self, promise: &str) -> String {
        let parameters = format!("\"expression\":{promise:?},\"awaitPromise\":true");
        let reply = self.send("Runtime.evaluate", &parameters);
        assert!(!reply.contains("exceptionDetails"), "{reply}");
        field(&reply, "value")
    }

    fn press(&mut self, key: &str) {
        // The browser itself acts on these three only if they come with their codes.
        let codes = match key {
            " " => r#","text":" ","code":"Space","windowsVirtualKeyCode":32"#,
            "Enter" => r#","text":"\r","code":"Enter","windowsVirtualKeyCode":13"#,
            "Tab" => r#","code":"Tab","windowsVirtualKeyCode":9"#,
            _ => "",
        };
        for kind in ["keyDown", "keyUp"] {
            self.send(
                "Input.dispatchKeyEvent",
                &format!(r#""type":"{kind}","key":"{key}"{codes}"#),
            );
        }
    }

    fn click_at(&mut self, x: u32, y: u32) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event =
                format!(r#""type":"{kind}","button":"left","clickCount":1,"x":{x},"y":{y}"#);
            self.send("Input.dispatchMouseEvent", &event);
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // It ends by itself when its pipe closes.
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
