use std::io::{stdin, Read};

fn main() {
    let mut text = String::new();
    stdin().read_to_string(&mut text).unwrap();
    let mut total = 0i64;
    for word in text.split_whitespace().skip(1) {
        total += word.parse::<i64>().unwrap();
        println!("{total}");
    }
}
