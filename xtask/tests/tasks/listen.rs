//! `cargo xtask listen`, on a loopback port that it chooses itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Stdio};

use serde_json::json;

use crate::import::{hollow_workspace, page};
use crate::scratch::{files, Scratch};

const JSON: &str = "Content-Type: application/json\r\n";

/// Dropping it ends the process.
struct Listener {
    child: Child,
    address: SocketAddr,
}

impl Listener {
    fn start(scratch: &Scratch) -> Self {
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        xtask.args(["listen", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = xtask.spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let address = greeting.split(' ').find_map(|word| word.trim_end_matches('.').parse().ok());
        Self { child, address: address.expect(&greeting) }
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
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn bad_posts_are_refused_and_the_next_good_ones_are_imported() {
    let scratch = hollow_workspace();
    let listener = Listener::start(&scratch);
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
    // It is killed at once, and what it has acknowledged is there.
    drop(listener);
    assert_eq!(scratch.read("fixtures/example-1-b/sample-2.out"), "2\n");
    assert_eq!(files(&scratch.path("fixtures")).len(), 8, "two problems of two samples");
}

#[test]
fn a_post_that_cannot_be_stored_is_not_acknowledged() {
    let scratch = hollow_workspace();
    scratch.write("fixtures", "a file where the folder should be");
    let post = page("A", json!({})).to_string();
    assert_eq!(Listener::start(&scratch).request("POST", JSON, &post), 500);
    assert!(!scratch.path("crates/example-1-a").exists());
}

#[test]
fn it_takes_both_loopback_addresses_or_neither() {
    let Ok(other_tool) = TcpListener::bind((Ipv6Addr::LOCALHOST, 0)) else {
        // Straight to the stream, which the test runner does not capture.
        return writeln!(std::io::stderr(), "skipped: `listen` on ::1 needs IPv6").unwrap();
    };
    let scratch = hollow_workspace();
    let port = other_tool.local_addr().unwrap().port().to_string();
    scratch.xtask(&["listen", "--port", &port]).fails().says("cannot listen on port");

    let mut listener = Listener::start(&scratch);
    listener.address.set_ip(Ipv6Addr::LOCALHOST.into());
    assert_eq!(listener.request("POST", JSON, &page("A", json!({})).to_string()), 200);
}
