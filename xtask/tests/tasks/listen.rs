//! `cargo xtask listen`, on a loopback port that it chooses itself.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::json;

use crate::import::page;
use crate::scratch::{files, Scratch};

const JSON: &str = "Content-Type: application/json\r\n";

/// Dropping it ends the process.
struct Listener {
    child: Child,
    said: Lines<BufReader<ChildStdout>>,
    address: SocketAddr,
}

impl Listener {
    fn start(scratch: &Scratch) -> Self {
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        let mut child =
            xtask.args(["listen", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stdout.take().unwrap()).lines();
        let greeting = said.next().unwrap().unwrap();
        let address = greeting.split(' ').find_map(|word| word.trim_end_matches('.').parse().ok());
        Self { child, said, address: address.expect(&greeting) }
    }

    /// The status of the response.
    fn request(&self, method: &str, headers: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let head =
            format!("Host: localhost\r\nConnection: close\r\nContent-Length: {}", body.len());
        write!(stream, "{method} / HTTP/1.1\r\n{head}\r\n{headers}\r\n{body}").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn wait_for(&mut self, text: &str) {
        assert!(self.said.any(|line| line.unwrap().contains(text)), "it never said {text:?}");
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn bad_posts_are_refused_and_the_next_good_ones_are_imported() {
    let scratch = Scratch::with_libraries();
    let mut listener = Listener::start(&scratch);
    assert!(listener.address.ip().is_loopback());
    let port = listener.address.port().to_string();
    scratch.xtask(&["listen", "--port", &port]).fails().says("cannot listen on port");
    let _silent = TcpStream::connect(listener.address).unwrap();

    let refused = page("X", json!({})).to_string();
    for origin in ["http://example.org", "HTTPS://example.org", "https://a-extension", "null"] {
        assert_eq!(listener.request("POST", &format!("{JSON}Origin: {origin}\r\n"), &refused), 403);
    }
    for headers in ["", "Content-Type: text/plain; application/json\r\n"] {
        assert_eq!(listener.request("POST", headers, &refused), 415);
    }
    assert_eq!(listener.request("PUT", JSON, &refused), 405);
    assert_eq!(listener.request("POST", JSON, &(refused + &" ".repeat(16 << 20))), 413);
    for body in ["", "{", "[]", "{\"name\": 1}"] {
        assert_eq!(listener.request("POST", JSON, body), 400);
    }

    let extension =
        "Content-Type: application/json; charset=utf-8\r\nOrigin: moz-extension://1\r\n";
    for (letter, headers) in [("A", JSON), ("B", extension), ("A", JSON)] {
        assert_eq!(listener.request("POST", headers, &page(letter, json!({})).to_string()), 200);
    }
    listener.wait_for("imported already, as example-1-a");
    assert_eq!(scratch.read("fixtures/example-1-b/sample-2.out"), "2\n");
    assert_eq!(files(&scratch.path("fixtures")).len(), 8, "two problems of two samples");
}
