//! Starts a headless Chrome, and carries calls of the DevTools protocol to one tab of it.

use cutaway_audit::{BrowserError, BrowserTab};
use serde_json::{Value as Json, json};
use std::io::{BufRead, BufReader, ErrorKind};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

/// How long Chrome may say nothing.
const PATIENCE: Duration = Duration::from_secs(60);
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
    /// Holds its profile and the page.
    folder: TempDir,
}

impl ChromeProcess {
    fn start(program: &Path) -> Result<Self, BrowserError> {
        let folder = tempfile::tempdir()?;
        let mut command = Command::new(program);
        command.args(FLAGS).arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
        // Chrome refuses to run as root with its sandbox; a folder that we have just made tells who we are.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata()?) == 0 {
            command.arg("--no-sandbox");
        }
        command.arg("about:blank").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        Ok(Self { child: command.spawn()?, folder })
    }

    /// The URL of its socket, which it prints once it listens.
    fn address(&mut self) -> Result<String, BrowserError> {
        let log = BufReader::new(self.child.stderr.take().ok_or("it has no log")?);
        let (sender, addresses) = std::sync::mpsc::channel();
        // The log is read to its end, since a full pipe would stall Chrome.
        std::thread::Builder::new().spawn(move || {
            for line in log.split(b'\n').map_while(Result::ok) {
                if let Some(address) = String::from_utf8_lossy(&line).strip_prefix("DevTools listening on ") {
                    let _ = sender.send(address.trim().to_owned());
                }
            }
        })?;
        Ok(addresses.recv_timeout(PATIENCE).map_err(|_| "it did not open its DevTools port")?)
    }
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
    process: ChromeProcess,
}

impl ChromeTab {
    pub fn launch(program: &Path) -> Result<Self, BrowserError> {
        let mut process = ChromeProcess::start(program)?;
        let socket = connect(&process.address()?)?;
        let mut tab = Self { socket, session: None, calls: 0, unread: Vec::new(), process };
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
        let mut answer = self.wait_for(|message| message["id"] == id)?;
        match answer["error"]["message"].as_str() {
            Some(refusal) => Err(format!("{method}: {refusal}").into()),
            None => Ok(answer["result"].take()),
        }
    }

    fn load(&mut self, page: &str) -> Result<(), BrowserError> {
        let file = self.process.folder.path().join("figure.html");
        std::fs::write(&file, page)?;
        let navigation = self.call("Page.navigate", json!({ "url": format!("file://{}", file.display()) }))?;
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
