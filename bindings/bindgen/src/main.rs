//! `talchul-bindgen MODULE FOLDER` does what `wasm-bindgen` would. That program must be of just the
//! version that `Cargo.lock` has, and this one is so with nothing to install.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [module, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("give a module and a folder");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .web(true)?
        .typescript(true)
        .input_path(module)
        .generate(folder)
}
