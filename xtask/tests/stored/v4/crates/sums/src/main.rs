fn main() {
    let mut sum = 0.0;
    for word in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace() {
        let Ok(number) = word.parse::<f64>() else {
            eprintln!("`{word}` is no number");
            std::process::exit(1);
        };
        if number < 0.0 {
            eprintln!("warning: {number} is negative");
        }
        sum += number;
    }
    println!("{sum}");
}
