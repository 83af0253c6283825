//! The script that trains Coyote's shipped networks again.

use std::fs::{Permissions, remove_file, set_permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Sandbox, repository};

#[test]
fn it_begins_a_run_and_resumes_one_that_was_stopped() {
    let (sandbox, parlor) = (Sandbox::new(), env!("CARGO_BIN_EXE_parlor"));
    let briefly = "--iterations 1 --set samples=64 --set evaluation.opponents=[]";
    sandbox.write("brief", format!("#!/bin/sh\nexec '{parlor}' \"$@\" {briefly}\n"));
    set_permissions(sandbox.path("brief"), Permissions::from_mode(0o755)).unwrap();
    for _ in 0..2 {
        let mut script = Command::new(repository("scripts/remake_coyote.sh"));
        script.args(["learned", "advantage"]).current_dir(sandbox.path(""));
        script.env("PARLOR", sandbox.path("brief")).env("XDG_STATE_HOME", sandbox.path("state"));
        let output = script.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert!(String::from_utf8_lossy(&output.stdout).contains("coyote-champion.safetensors"));
        remove_file(sandbox.path("runs/champion/learned/summary.json")).unwrap();
    }
}
