use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::thread::{self, JoinHandle};

use super::*;

const COMMIT: &str = "200 OK\r\nContent-Length: 14\r\n\r\n{\"sha\":\"abc1\"}";
const WHOLE: &str = "200 OK\r\nContent-Length: 10\r\n\r\n0123456789";
const CUT_SHORT: &str = "200 OK\r\nContent-Length: 10\r\n\r\n01234";
const REST: &str = "206 Partial Content\r\nContent-Length: 6\r\n\r\n456789";

/// A hub that gives these answers in turn, and then returns the requests.
fn hub(answers: Vec<&'static str>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}/", listener.local_addr().unwrap());
    let answer = move |answer| {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        write!(stream, "HTTP/1.1 {answer}").unwrap();
        request.join("\n")
    };
    (endpoint, thread::spawn(|| answers.into_iter().map(answer).collect()))
}

fn cache(root: &Path, endpoint: &str, offline: &str) -> Cache {
    let variable = |name: &str| match name {
        "HF_HUB_CACHE" => Some(root.to_str()?.into()),
        "HF_ENDPOINT" => Some(endpoint.into()),
        "HF_HUB_OFFLINE" => Some(offline.into()),
        _ => None,
    };
    Cache::new("me/toy", variable).unwrap()
}

#[test]
fn a_file_is_fetched_once_into_the_usual_layout() {
    let root = tempfile::tempdir().unwrap();
    let (endpoint, requests) = hub(vec![COMMIT, WHOLE]);
    let refusal = cache(root.path(), &endpoint, "True").file("part/a.json").unwrap_err();
    assert!(refusal.to_string().contains("HF_HUB_OFFLINE is set"), "{refusal}");

    let path = cache(root.path(), &endpoint, "0").file("part/a.json").unwrap();
    assert_eq!(path, root.path().join("models--me--toy/snapshots/abc1/part/a.json"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "0123456789");
    assert!(requests.join().unwrap()[1].starts_with("GET /me/toy/resolve/abc1/part/a.json "));

    // The hub has gone by now.
    for offline in ["0", "1"] {
        assert_eq!(cache(root.path(), &endpoint, offline).file("part/a.json").unwrap(), path);
    }
}

#[test]
fn a_broken_download_is_never_used_and_resumes_if_the_hub_can() {
    for second_try in [REST, WHOLE] {
        let root = tempfile::tempdir().unwrap();
        let (endpoint, requests) = hub(vec![COMMIT, WHOLE, CUT_SHORT, second_try]);
        let cache = cache(root.path(), &endpoint, "0");
        cache.file("config").unwrap();
        assert!(cache.file("weights").unwrap_err().to_string().contains("broke off"));
        assert!(!cache.snapshot("abc1").join("weights").exists());

        assert_eq!(fs::read_to_string(cache.file("weights").unwrap()).unwrap(), "0123456789");
        assert!(requests.join().unwrap()[3].contains("range: bytes=4-"));
    }
}

#[test]
fn an_unknown_model_is_named_and_leaves_nothing() {
    let root = tempfile::tempdir().unwrap();
    let (endpoint, _) = hub(vec!["404 Not Found\r\nContent-Length: 0\r\n\r\n"]);
    let refusal = cache(root.path(), &endpoint, "0").file("config").unwrap_err().to_string();
    assert!(refusal.starts_with("cannot fetch me/toy: there is no public model"), "{refusal}");
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 0);
}
