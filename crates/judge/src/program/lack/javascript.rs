//! What a JavaScript program may need and this computer may lack: a package that LeetCode has, or a
//! later version of Node.

use super::{FailedProgram, LackKind, Missing};

/// Finds what this computer lacks, according to the program's error `output`.
pub(super) fn find(program: &FailedProgram<'_>, output: &str) -> Option<Missing> {
    output.lines().find_map(|line| find_in_line(program, line))
}

fn find_in_line(program: &FailedProgram<'_>, line: &str) -> Option<Missing> {
    // The harness (talchul's code that calls the solution's function) throws this error itself.
    if let Some(what) = line.strip_prefix("Error: talchul lacks ") {
        let kind = if what.starts_with("Node") {
            LackKind::NewerVersion
        } else {
            LackKind::Unsupported
        };
        // The line says no more than `what`, so it is not quoted.
        let evidence = "";
        return Some(Missing::new(kind, what, evidence));
    }
    if line == "ReferenceError: structuredClone is not defined" {
        return Some(Missing::new(LackKind::NewerVersion, "Node 17", line));
    }

    let package = missing_package(line)?;
    let is_on_leetcode = package == "lodash" || package.starts_with("@datastructures-js/");
    if is_on_leetcode && program.is_for_leetcode() {
        return Some(Missing::new(LackKind::NodePackage, package, line));
    }
    // The online judge is not known to have this package either, so the program is at fault.
    None
}

/// The package that Node could not find, if `line` reports one.
fn missing_package(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("Error: Cannot find module '")?;
    let (path, _) = rest.split_once('\'')?;
    if path.starts_with("lodash/") {
        return Some("lodash");
    }
    Some(path)
}
