//! Makes `web/protocol.d.ts` from the types of the server's messages and of the player's orders.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

/// The declaration of each type that it has been led to, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            self.1.insert(T::ident(&self.0), T::docs().unwrap_or_default() + &T::decl(&self.0));
            T::visit_dependencies(self);
        }
    }
}

/// After a change to the protocol, write the file with `INSTA_UPDATE=always cargo test --lib protocol`.
#[test]
fn the_clients_types_are_current() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    crate::server::visit_types(&mut declarations);
    super::orders::visit_types(&mut declarations);
    let header = "// Made from the server's types by the test in site/protocol_types.rs. Do not edit it.".to_owned();
    let text = [header].into_iter().chain(declarations.1.into_values()).collect::<Vec<_>>().join("\n\n") + "\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/runtime/web/protocol.d.ts");
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "runtime/web/protocol.d.ts is out of date");
}
