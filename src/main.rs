//! The `talchul` program.

fn main() -> std::process::ExitCode {
    talchul::cli::main()
}
