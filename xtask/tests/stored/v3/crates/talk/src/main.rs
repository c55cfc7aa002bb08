fn main() {
    eprintln!("no judge is talking");
    std::process::exit(1);
}
