//! A server on loopback that answers as a test says.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};

pub const TLS_FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/tls");

#[derive(Clone)]
pub struct Request {
    /// The request line and the headers.
    pub head: String,
    pub body: String,
}

/// A status with any further header lines, and a body.
pub type Reply = (String, Value);

pub struct Mock {
    pub host: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

pub fn ok(body: Value) -> Option<Reply> {
    Some(("200 OK".to_owned(), body))
}

pub fn refusal(status: &str, reason: &str) -> Option<Reply> {
    Some((status.to_owned(), json!({ "error": { "type": "mock", "reason": reason } })))
}

impl Request {
    pub fn is(&self, part: &str) -> bool {
        self.head.lines().next().is_some_and(|line| line.contains(part))
    }

    /// The ids in a bulk request.
    pub fn ids(&self) -> Vec<String> {
        let lines = self.body.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.filter_map(|line| Some(line["index"]["_id"].as_str()?.to_owned())).collect()
    }

    /// What an empty index that Thedal made would say.
    fn usual_reply(&self) -> Reply {
        let body = if self.is("_field_caps") {
            let text = json!({ "text": { "searchable": true, "meta": { "thedal": ["1"] } } });
            json!({ "indices": ["news"], "fields": { "text": text } })
        } else if self.is("_mget") {
            let ids = &serde_json::from_str::<Value>(&self.body).unwrap()["ids"];
            json!({ "docs": vec![json!({ "found": false }); ids.as_array().unwrap().len()] })
        } else if self.is("_bulk") {
            json!({ "items": vec![json!({ "index": { "status": 201 } }); self.ids().len()] })
        } else {
            let shards = json!({ "total": 1, "successful": 1, "failed": 0 });
            json!({ "_shards": shards, "hits": { "total": { "value": 0 }, "hits": [] } })
        };
        ("200 OK".to_owned(), body)
    }
}

impl Mock {
    /// Where `answer` gives None, it answers as an empty index.
    pub fn new(answer: impl FnMut(&Request) -> Option<Reply> + Send + 'static) -> Self {
        Self::start(None, answer)
    }

    pub fn with_tls() -> Self {
        #[allow(deprecated, reason = "the library's provider")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let certificate = CertificateDer::from_pem_file(format!("{TLS_FILES}/server.pem")).unwrap();
        let key = PrivateKeyDer::from_pem_file(format!("{TLS_FILES}/server.key")).unwrap();
        let config =
            ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let config = config.unwrap().with_no_client_auth().with_single_cert(vec![certificate], key);
        Self::start(Some(Arc::new(config.unwrap())), |_| None)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    fn start(
        tls: Option<Arc<ServerConfig>>,
        mut answer: impl FnMut(&Request) -> Option<Reply> + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock =
            Self { host: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let requests = Arc::clone(&mock.requests);
        let mut reply = move |request: Request| {
            requests.lock().unwrap().push(request.clone());
            answer(&request).unwrap_or_else(|| request.usual_reply())
        };
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                _ = match tls.clone().map(|config| ServerConnection::new(config).unwrap()) {
                    Some(tls) => serve(StreamOwned::new(tls, stream), &mut reply),
                    None => serve(stream, &mut reply),
                };
            }
        });
        mock
    }
}

fn serve(stream: impl Read + Write, reply: &mut impl FnMut(Request) -> Reply) -> io::Result<()> {
    let (mut stream, mut head, mut body) = (BufReader::new(stream), String::new(), String::new());
    while stream.read_line(&mut head)? > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    stream.by_ref().take(length.unwrap_or(0)).read_to_string(&mut body)?;
    let (status, body) = reply(Request { head, body });
    let (body, stream) = (body.to_string(), stream.get_mut());
    let length = body.len();
    let whole =
        format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
    stream.write_all(whole.as_bytes())?;
    stream.flush()
}
