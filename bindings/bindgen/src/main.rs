//! `talchul-bindgen MODULE FOLDER` writes the JavaScript bindings of a WebAssembly module.
//!
//! The program `wasm-bindgen` does the same, but its version must be exactly the one in
//! `Cargo.lock`. Building this tool from the same lock file ensures that, with nothing to install.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        bail!("give a module and a folder");
    };

    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .web(true)?
        .typescript(true)
        .input_path(module)
        .generate(folder)
}
