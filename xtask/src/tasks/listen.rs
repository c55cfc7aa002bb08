//! `cargo xtask listen`: imports each problem that the Competitive Companion extension posts.
//!
//! The extension waits only half a second, so a post is answered as soon as it is read, and
//! imported afterwards.

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{anyhow, Context, Error, Result};
use itertools::Itertools;
use oxhttp::model::header::{CONTENT_TYPE, ORIGIN};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use oxhttp::Server;

use crate::judge::diff;
use crate::process::MB;
use crate::tasks::new::companion::{self, Page};
use crate::tasks::new::import::import;
use crate::workspace::Workspace;

/// The extension posts to each of these. Other tools listen on them too.
const USUAL_PORTS: [u16; 7] = [10045, 10043, 10042, 6174, 4244, 1327, 27121];

const MAX_BODY_MB: u64 = 16;
const MAX_CONNECTIONS: usize = 64;

/// How long a connection may stay silent.
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct ListenArgs {
    /// The port on 127.0.0.1, or 0 for any [default: the first free one of the extension's]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// Why a request is turned away.
struct Refusal {
    status: StatusCode,
    reason: Error,
}

pub fn run(args: &ListenArgs) -> Result<ExitCode> {
    // A wrong folder should show now, and not at the first post.
    Workspace::find()?;
    let address = args.port.map_or_else(usual_address, free_address)?;

    let (sender, posts) = mpsc::channel();
    let server = Server::new(move |request| {
        let post = read_post(request);
        let response = respond(&post);
        // It fails only while xtask is ending.
        let _ = sender.send(post);
        response
    });
    let server =
        server.with_global_timeout(TIMEOUT).with_max_concurrent_connections(MAX_CONNECTIONS);
    server.bind(address).spawn().with_context(|| format!("cannot listen on {address}"))?;
    println!("Listening on {address}. Click Competitive Companion's button, or Ctrl-C to stop.");

    for post in posts {
        match post {
            Ok(pages) => {
                let errors = pages.iter().filter_map(|page| import(page, None).err());
                errors.for_each(|error| crate::print_error(&error));
            }
            Err(refusal) => crate::print_error(&anyhow!("a post was refused: {}", refusal.words())),
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn usual_address() -> Result<SocketAddr> {
    let free = USUAL_PORTS.into_iter().find_map(|port| free_address(port).ok());
    let ports = USUAL_PORTS.iter().join(", ");
    free.with_context(|| format!("the ports {ports} are all taken: use --port"))
}

/// The loopback address with this port, if it is free. The system turns 0 into a free one.
fn free_address(port: u16) -> Result<SocketAddr> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    Ok(listener.with_context(|| format!("cannot listen on port {port}"))?.local_addr()?)
}

fn read_post(request: &mut Request<Body>) -> Result<Vec<Page>, Refusal> {
    let refuse = |status, reason| Err(Refusal { status, reason });
    if !is_from_extension(request) {
        return refuse(StatusCode::FORBIDDEN, anyhow!("its Origin is a web page"));
    }
    if request.method() != Method::POST {
        return refuse(StatusCode::METHOD_NOT_ALLOWED, anyhow!("the method must be POST"));
    }
    if !is_json(request) {
        let reason = anyhow!("the content type must be application/json");
        return refuse(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason);
    }

    let bad_request = |reason| Refusal { status: StatusCode::BAD_REQUEST, reason };
    let mut body = Vec::new();
    let read = request.body_mut().take(MAX_BODY_MB * MB + 1).read_to_end(&mut body);
    if read.context("cannot read its body").map_err(bad_request)? as u64 > MAX_BODY_MB * MB {
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, anyhow!("its body is over {MAX_BODY_MB} MB"));
    }
    companion::parse(body).map_err(bad_request)
}

/// Any web page can post to a local port, but the browser then names the page as the Origin, or
/// says `null`. An extension's is such as `moz-extension://…`, and other programs send none.
fn is_from_extension(request: &Request<Body>) -> bool {
    request.headers().get_all(ORIGIN).iter().all(|origin| {
        let scheme = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        scheme.is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    })
}

fn is_json(request: &Request<Body>) -> bool {
    let header = request.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let media_type = header.and_then(|value| value.split(';').next());
    media_type.is_some_and(|it| it.trim().eq_ignore_ascii_case("application/json"))
}

fn respond(post: &Result<Vec<Page>, Refusal>) -> Response<Body> {
    let (status, text) = match post {
        Ok(_) => (StatusCode::OK, String::new()),
        Err(refusal) => (refusal.status, refusal.words() + "\n"),
    };
    let response = Response::builder().status(status).header(CONTENT_TYPE, "text/plain");
    response.body(text.into()).expect("the header is valid")
}

impl Refusal {
    /// One line that is safe to print, although the reason may quote the post.
    fn words(&self) -> String {
        diff::excerpt(format!("{:#}", self.reason).as_bytes(), 1)
    }
}
