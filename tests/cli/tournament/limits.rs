//! The limits that bound a tournament's memory.

use crate::support::Sandbox;

#[test]
fn a_request_past_a_limit_is_refused() {
    let sandbox = Sandbox::new();
    let crowd = "random ".repeat(200);
    sandbox.refused(&format!("tournament rps:target={{1..6}} {crowd}"), "100000 tables in all");
    sandbox.refused(&format!("tournament kuhn {}=random random", "a".repeat(100_000)), "shorter");

    let sizes = (1..=60).map(|blocks| format!("{{agents = 200, games = {}}},", 2 * blocks));
    let (agents, sizes) = (["random"; 200], sizes.collect::<String>());
    sandbox.write(
        "long.toml",
        format!("game = 'kuhn'\nagents = {agents:?}\nextended_from = [{sizes}]"),
    );
    sandbox.refused("tournament --config long.toml", "once for each extension");
}
