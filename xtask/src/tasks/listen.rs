//! `cargo xtask listen`: imports each problem that the Competitive Companion extension posts.
//!
//! A post is answered only once it is stored. The extension ignores the answer, and waits for it at
//! most half a second, so a slow import holds nothing up.

use std::io::{ErrorKind, Read};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, Context, Error, Result};
use itertools::Itertools;
use oxhttp::model::header::{CONTENT_TYPE, ORIGIN};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use oxhttp::Server;

use crate::process::MB;
use crate::tasks::new::companion::{self, Page};
use crate::tasks::new::import::import_all;
use crate::text;
use crate::workspace::Workspace;

/// The extension posts to each of these. Other tools listen on them too.
const USUAL_PORTS: [u16; 7] = [10045, 10043, 10042, 6174, 4244, 1327, 27121];

const MAX_BODY_MB: u64 = 16;
const MAX_CONNECTIONS: usize = 64;

/// How long a connection may stay silent.
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct ListenArgs {
    /// The port on 127.0.0.1 and ::1, or 0 for any [default: the first free one of the extension's]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// Why a request is turned away.
struct Refusal {
    status: StatusCode,
    reason: Error,
}

pub fn run(args: &ListenArgs) -> Result<ExitCode> {
    let root = Workspace::find()?.root;
    let addresses = args.port.map_or_else(usual_addresses, free_addresses)?;
    let place = addresses.iter().join(" and ");

    let server = Server::new(move |request| respond(request, &root))
        .with_global_timeout(TIMEOUT)
        .with_max_concurrent_connections(MAX_CONNECTIONS);
    let server = addresses.into_iter().fold(server, Server::bind);
    let listening = server.spawn().with_context(|| format!("cannot listen on {place}"))?;
    println!("Listening on {place}. Click Competitive Companion's button, or Ctrl-C to stop.");
    listening.join()?;
    Ok(ExitCode::SUCCESS)
}

fn usual_addresses() -> Result<Vec<SocketAddr>> {
    let free = USUAL_PORTS.into_iter().find_map(|port| free_addresses(port).ok());
    let ports = USUAL_PORTS.iter().join(", ");
    free.with_context(|| format!("the ports {ports} are all taken: use --port"))
}

/// Each address that `localhost` may stand for, with this port, if all of them are free. The system
/// turns 0 into a free port.
fn free_addresses(port: u16) -> Result<Vec<SocketAddr>> {
    let taken = || format!("cannot listen on port {port}");
    let v4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(taken)?.local_addr()?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, v4.port())) {
        Ok(v6) => Ok(vec![v4, v6.local_addr()?]),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error).with_context(taken),
        // This machine has no IPv6.
        Err(_) => Ok(vec![v4]),
    }
}

fn respond(request: &mut Request<Body>, root: &Path) -> Response<Body> {
    let (status, text) = match read_post(request) {
        Ok(pages) if import_all(root, &pages, None) => (StatusCode::OK, String::new()),
        Ok(_) => (StatusCode::INTERNAL_SERVER_ERROR, "the import failed\n".into()),
        Err(Refusal { status, reason }) => {
            // The reason may quote the post.
            let reason = text::escaped(&format!("{reason:#}"));
            crate::print_error(&anyhow!("a post was refused: {reason}"));
            (status, reason + "\n")
        }
    };
    let response = Response::builder().status(status).header(CONTENT_TYPE, "text/plain");
    response.body(text.into()).expect("the header is valid")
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
    companion::parse(&body).map_err(bad_request)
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
