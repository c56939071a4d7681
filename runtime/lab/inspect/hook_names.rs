//! What a modder calls each hook.

use crate::mods::Loaded;
use crate::rules::{Listens, Topic};

/// By the hook's id, a name such as `ability frost:bolt apply` or `on turn_start`.
pub fn hook_names(loaded: &Loaded) -> Vec<String> {
    let rules = &loaded.rules;
    let mut names = vec![None; rules.hooks.len()];
    let signals = rules.signals.ids().map(|id| &*rules.signals.label(id).id);
    let triggers = Topic::NAMES.iter().copied().chain(signals).zip(&rules.listeners).flat_map(|(topic, listeners)| {
        let unowned = listeners.iter().filter(|listener| matches!(listener.listens, Listens::Always(_)));
        unowned.map(move |listener| (listener.hook, format!("on {topic}")))
    });
    for (hook, name) in loaded.origins.hooks().chain(triggers) {
        // A function that is inherited goes by the definition that came first.
        names[hook.0 as usize].get_or_insert(name);
    }
    names.into_iter().map(|name| name.unwrap_or_else(|| "function".into())).collect()
}
