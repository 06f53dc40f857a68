//! A headless Firefox, driven by its Marionette protocol on a local port that it chooses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use super::common::Scratch;
use super::driver::{Driver, field};

/// Any free port, no use of the network, and a style sheet for the window itself.
const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);
"#;
/// Without this, a window cannot be as narrow as a phone.
const NARROW: &str = ":root { min-width: 0 !important } #navigator-toolbox { display: none }";

/// It ends the browser when dropped, even if no session was ever opened.
struct Running(Child);

pub struct Firefox {
    line: BufReader<TcpStream>,
    _process: Running,
    _profile: Scratch,
}

impl Firefox {
    /// Starts `firefox-esr`, or the program that the variable `FIREFOX` names.
    pub fn start() -> Self {
        let profile = Scratch::new();
        profile.write("user.js", PREFERENCES);
        fs::create_dir(profile.path("chrome")).unwrap();
        profile.write("chrome/userChrome.css", NARROW);
        let mut command = Command::new(env::var("FIREFOX").unwrap_or("firefox-esr".into()));
        command.args(["--headless", "--marionette", "--no-remote", "--profile", &profile.path("")]);
        command.env("HOME", &profile.0).stdout(Stdio::null()).stderr(Stdio::null());
        let process = Running(command.spawn().expect("is firefox-esr installed?"));
        let port = (0..1200).find_map(|_| {
            thread::sleep(Duration::from_millis(100));
            fs::read_to_string(profile.path("MarionetteActivePort"))
                .ok()?
                .trim()
                .parse::<u16>()
                .ok()
        });
        let line =
            TcpStream::connect(("127.0.0.1", port.expect("firefox names its port"))).unwrap();
        let mut firefox = Self { line: BufReader::new(line), _process: process, _profile: profile };
        firefox.receive();
        firefox.send("NewSession", "");
        firefox
    }

    /// A message is its length, a colon, and JSON.
    fn receive(&mut self) -> String {
        let mut length = Vec::new();
        self.line.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
        let mut message = vec![0; length];
        self.line.read_exact(&mut message).unwrap();
        String::from_utf8(message).unwrap()
    }

    fn send(&mut self, command: &str, parameters: &str) -> String {
        let message = format!("[0,1,\"WebDriver:{command}\",{{{parameters}}}]");
        let message = format!("{}:{message}", message.len());
        self.line.get_mut().write_all(message.as_bytes()).unwrap();
        let reply = self.receive();
        assert!(reply.starts_with("[1,1,null,"), "{command}: {reply}");
        reply
    }

    fn act(&mut self, device: &str, actions: &str) {
        let source = format!(r#"{{"type":"{device}","id":"{device}","actions":[{actions}]}}"#);
        self.send("PerformActions", &format!("\"actions\":[{source}]"));
    }
}

impl Driver for Firefox {
    fn open(&mut self, address: &str) {
        for address in ["about:blank", address] {
            self.send("Navigate", &format!("\"url\":\"{address}\""));
        }
    }

    fn resize(&mut self, width: u32, height: u32) {
        let bars = self.eval("String(outerHeight - innerHeight)").parse::<u32>().unwrap();
        self.send("SetWindowRect", &format!("\"width\":{width},\"height\":{}", height + bars));
    }

    fn eval(&mut self, promise: &str) -> String {
        let parameters = format!("\"script\":{:?},\"args\":[]", format!("return {promise}"));
        field(&self.send("ExecuteScript", &parameters), "value")
    }

    fn press(&mut self, key: &str) {
        let key = match key {
            "Tab" => "\\uE004",
            "Enter" => "\\uE007",
            "End" => "\\uE010",
            "Home" => "\\uE011",
            "ArrowLeft" => "\\uE012",
            "ArrowRight" => "\\uE014",
            letter => letter,
        };
        let [down, up] =
            ["keyDown", "keyUp"].map(|way| format!(r#"{{"type":"{way}","value":"{key}"}}"#));
        self.act("key", &format!("{down},{up}"));
    }

    fn click_at(&mut self, x: u32, y: u32) {
        let press = r#"{"type":"pointerDown","button":0},{"type":"pointerUp","button":0}"#;
        self.act("pointer", &format!(r#"{{"type":"pointerMove","x":{x},"y":{y}}},{press}"#));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
