//! Who may come in: the names that the server answers to, and the keys in links.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use axum::http::uri::{Authority, Uri};

use crate::server::links::{Key, Links};

pub(super) struct Access {
    /// `http://name:port`, as the host reaches it.
    host_origin: String,
    /// They have at least one origin.
    pub links: Links,
    /// Those that it was told that it has.
    names: Vec<String>,
    /// Where others can reach the server, the host proves itself with this.
    host_key: Option<Key>,
}

impl Access {
    pub fn new(bound: SocketAddr, name: Option<&str>, public: Option<&str>) -> io::Result<Self> {
        let origin = |ip| format!("http://{}", SocketAddr::new(ip, bound.port()));
        let (near, far) = if bound.ip().is_unspecified() {
            let up = if_addrs::get_if_addrs()?.into_iter().filter(if_addrs::Interface::is_oper_up);
            usable_addresses(bound.ip(), up.map(|interface| interface.ip()))
        } else {
            (bound.ip(), vec![bound.ip()])
        };
        let (host_origin, mut guest_origins) = (origin(near), far.into_iter().map(origin).collect());
        let mut names = Vec::from_iter(name.map(str::to_owned));
        if let Some(public) = public {
            let uri = public.parse::<Uri>().ok().filter(|uri| uri.path_and_query().is_some_and(|path| path == "/"));
            let uri = uri.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
            let unfit = || io::Error::other(format!("`{public}` is not like https://games.example.org, with no path"));
            names.push(uri.as_ref().and_then(Uri::host).ok_or_else(unfit)?.into());
            guest_origins = vec![public.trim_end_matches('/').into()];
        }
        let links = Links { origins: guest_origins, is_open: !names.is_empty() };
        let host_key = links.is_open.then(Key::new).transpose().map_err(io::Error::other)?;
        Ok(Self { host_origin, links, host_key, names })
    }

    pub fn host_link(&self) -> String {
        format!(
            "{}/{}",
            self.host_origin,
            self.host_key.as_ref().map_or(String::new(), |key| format!("#{}", key.text()))
        )
    }

    pub fn is_host(&self, key: &str) -> bool {
        self.host_key.as_ref().map_or(key.is_empty(), |own| own.is(key))
    }

    /// Whether an `Origin` header is that of this server's own page. A proxy may have changed the `Host`.
    pub fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        origin.strip_prefix("http://") == Some(host) || origin.eq_ignore_ascii_case(&self.links.origins[0])
    }

    /// Whether a `Host` header names this server. Any other name may be an outside site's, which
    /// its owner has pointed at this machine.
    pub fn answers_to(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host().trim_matches(['[', ']']);
        match name.parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback() || self.links.is_open,
            Err(_) => ["localhost"]
                .into_iter()
                .chain(self.names.iter().map(String::as_str))
                .any(|own| own.eq_ignore_ascii_case(name)),
        }
    }
}

/// The host's address and those for guests, of a server that listens on all of one family. Only a person can
/// tell which network a guest is on, so each is offered. Link-local ones need a zone, or mean that there is no network.
fn usable_addresses(bound: IpAddr, all: impl Iterator<Item = IpAddr>) -> (IpAddr, Vec<IpAddr>) {
    let near = if bound.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
    let is_link_local = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    };
    let mut far = Vec::new();
    for ip in all.filter(|ip| ip.is_ipv4() == bound.is_ipv4() && !ip.is_loopback() && !is_link_local(ip)) {
        if !far.contains(&ip) {
            far.push(ip);
        }
    }
    (near, if far.is_empty() { vec![near] } else { far })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_usable_address_is_offered() {
        let offered = |bound: &str, all: &str| {
            let all = all.split(' ').map(|ip| ip.parse().unwrap());
            format!("{:?}", super::usable_addresses(bound.parse().unwrap(), all))
        };
        let all = "127.0.0.1 ::1 169.254.3.4 172.17.0.1 fe80::1 192.168.1.7 fd00::7 192.168.1.7";
        assert_eq!(offered("0.0.0.0", all), "(127.0.0.1, [172.17.0.1, 192.168.1.7])");
        assert_eq!(offered("::", all), "(::1, [fd00::7])");
        assert_eq!(offered("0.0.0.0", "127.0.0.1 fd00::7"), "(127.0.0.1, [127.0.0.1])");
    }
}
