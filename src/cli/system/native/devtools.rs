//! Starts a headless Chrome, and carries calls of the DevTools protocol to one tab of it.

use super::snap;
use base64::prelude::{BASE64_STANDARD, Engine};
use cutaway_audit::{BrowserError, BrowserTab};
use serde_json::{Value as Json, json};
use std::io::{BufRead, BufReader, ErrorKind};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

/// How long Chrome may say nothing.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long the log is read after the program has ended well: a launcher may have left the browser running.
const AFTER_LAUNCHER: Duration = Duration::from_secs(5);
const GLANCE: Duration = Duration::from_millis(100);
/// Of its log, in a message.
const LINES_QUOTED: usize = 3;
/// The page is given through the protocol, since a confined Chrome sees none of our files. It has the origin of a file,
/// as it will for a reader who opens it.
const PAGE: &str = "file:///figure.html";
/// A browser that asks nothing of the network or the user, never rests, and draws the same on any screen.
const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-port=0",
    "--enable-automation",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-quic",
    "--disable-sync",
    "--metrics-recording-only",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
];

/// A running Chrome, which ends when this is dropped.
struct ChromeProcess {
    child: Child,
    _profile: TempDir,
}

impl ChromeProcess {
    fn start(program: &Path) -> Result<Self, BrowserError> {
        let folder = snap::writable_folder(program).map_or_else(tempfile::tempdir, tempfile::tempdir_in)?;
        let mut command = Command::new(program);
        command.args(FLAGS).arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
        // Chrome refuses to run as root with its sandbox; a folder that we have just made tells who we are.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata()?) == 0 {
            command.arg("--no-sandbox");
        }
        command.arg("about:blank").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        Ok(Self { child: command.spawn()?, _profile: folder })
    }

    /// The URL of its socket, which it prints once it listens.
    fn address(&mut self) -> Result<String, BrowserError> {
        let log = BufReader::new(self.child.stderr.take().ok_or("it has no log")?);
        let (sender, lines) = std::sync::mpsc::channel();
        // The log is read to its end, since a full pipe would stall Chrome.
        std::thread::Builder::new().spawn(move || {
            for line in log.split(b'\n').map_while(Result::ok) {
                let _ = sender.send(String::from_utf8_lossy(&line).trim().to_owned());
            }
        })?;
        let (mut deadline, mut ended, mut said) = (Instant::now() + PATIENCE, None, Vec::new());
        while Instant::now() < deadline {
            // The end of the log is no sign of the program's, as its children may keep the pipe open.
            ended = self.child.try_wait()?;
            match (lines.recv_timeout(GLANCE), ended) {
                (Ok(line), _) => match line.strip_prefix("DevTools listening on ") {
                    Some(address) => return Ok(address.into()),
                    None => said.extend((!line.is_empty()).then_some(line)),
                },
                (Err(RecvTimeoutError::Disconnected), Some(_)) => break,
                (Err(RecvTimeoutError::Disconnected), None) => std::thread::sleep(GLANCE),
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            if let Some(status) = ended {
                deadline = deadline.min(Instant::now() + if status.success() { AFTER_LAUNCHER } else { 5 * GLANCE });
            }
            said.drain(..said.len().saturating_sub(LINES_QUOTED));
        }
        Err(failure_to_start(ended, &said).into())
    }
}

fn failure_to_start(ended: Option<ExitStatus>, said: &[String]) -> String {
    let failure = match ended {
        Some(status) => format!("it ended as it started ({status})"),
        None => format!("it was not ready after {} s", PATIENCE.as_secs()),
    };
    if said.is_empty() { failure } else { format!("{failure}, and said: {}", said.join(" ")) }
}

impl Drop for ChromeProcess {
    fn drop(&mut self) {
        // One that has been asked to close gets a moment to end its children, which write to the folder.
        for _ in 0..40 {
            if !matches!(self.child.try_wait(), Ok(None)) {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct ChromeTab {
    socket: WebSocket<TcpStream>,
    /// Names the tab in each call. Without it, a call goes to the browser.
    session: Option<Json>,
    calls: u64,
    /// What Chrome has said that nobody has waited for yet.
    unread: Vec<Json>,
    _process: ChromeProcess,
}

impl ChromeTab {
    pub fn launch(program: &Path) -> Result<Self, BrowserError> {
        let mut process = ChromeProcess::start(program)?;
        let socket = connect(&process.address()?)?;
        let mut tab = Self { socket, session: None, calls: 0, unread: Vec::new(), _process: process };
        let target = tab.call("Target.createTarget", json!({ "url": "about:blank" }))?;
        let attached = tab.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }))?;
        tab.session = Some(attached["sessionId"].clone());
        tab.call("Page.enable", json!({}))?;
        tab.call("Page.setLifecycleEventsEnabled", json!({ "enabled": true }))?;
        Ok(tab)
    }

    /// Sends a call, and returns the id that its answer will have.
    fn send(&mut self, method: &str, parameters: Json) -> Result<u64, BrowserError> {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        self.socket.send(Message::text(call.to_string()))?;
        Ok(self.calls)
    }

    fn answer(&mut self, id: u64, method: &str) -> Result<Json, BrowserError> {
        let mut answer = self.wait_for(|message| message["id"] == id)?;
        match answer["error"]["message"].as_str() {
            Some(refusal) => Err(format!("{method}: {refusal}").into()),
            None => Ok(answer["result"].take()),
        }
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Json) -> bool) -> Result<Json, BrowserError> {
        loop {
            if let Some(place) = self.unread.iter().position(&is_wanted) {
                return Ok(self.unread.remove(place));
            }
            match self.socket.read() {
                Ok(Message::Text(text)) => self.unread.push(serde_json::from_str(&text)?),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error))
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                {
                    return Err(format!("it gave no answer for {} s", PATIENCE.as_secs()).into());
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
}

fn connect(address: &str) -> Result<WebSocket<TcpStream>, BrowserError> {
    let request = address.into_client_request()?;
    let stream = TcpStream::connect(request.uri().authority().ok_or("its DevTools port has no address")?.as_str())?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    // A screenshot comes as one frame.
    let unlimited = WebSocketConfig::default().max_frame_size(None).max_message_size(None);
    Ok(tungstenite::client::client_with_config(request, stream, Some(unlimited))?.0)
}

impl BrowserTab for ChromeTab {
    fn call(&mut self, method: &str, parameters: Json) -> Result<Json, BrowserError> {
        let id = self.send(method, parameters)?;
        self.answer(id, method)
    }

    fn load(&mut self, page: &str) -> Result<(), BrowserError> {
        self.call("Fetch.enable", json!({ "patterns": [{ "urlPattern": PAGE }] }))?;
        let id = self.send("Page.navigate", json!({ "url": PAGE }))?;
        let asked = self.wait_for(|message| message["method"] == "Fetch.requestPaused" || message["id"] == id)?;
        let response = json!({
            "requestId": asked["params"].get("requestId").ok_or("it would not open the page")?,
            "responseCode": 200,
            "responseHeaders": [{ "name": "Content-Type", "value": "text/html" }],
            "body": BASE64_STANDARD.encode(page),
        });
        self.call("Fetch.fulfillRequest", response)?;
        let navigation = self.answer(id, "Page.navigate")?;
        if let Some(failure) = navigation["errorText"].as_str() {
            return Err(format!("the page did not load: {failure}").into());
        }
        let is_parsed =
            |event: &Json| event["name"] == "DOMContentLoaded" && event["loaderId"] == navigation["loaderId"];
        self.wait_for(|message| message["method"] == "Page.lifecycleEvent" && is_parsed(&message["params"])).map(drop)
    }
}

impl Drop for ChromeTab {
    fn drop(&mut self) {
        self.session = None;
        // If it does not hear this, it is killed.
        let _ = self.send("Browser.close", json!({}));
    }
}
