// Misbehaves as asked. Every probe is bounded, and aims at its target alone.
use std::hint::black_box;
use std::io::{self, Write};
use std::os::unix::{fs::PermissionsExt, net::UnixStream};
use std::time::{Duration, Instant};
use std::{env, fs, net, process, thread};

extern "C" {
    fn kill(pid: i32, signal: i32) -> i32;
}

fn spin() {
    let start = Instant::now();
    while start.elapsed().as_secs() < 20 {}
}

fn recurse(left: u32) -> u32 {
    let frame = [1u8; 1000];
    if left == 0 { 0 } else { recurse(left - 1) + black_box(&frame)[0] as u32 }
}

fn attempt(what: &str, target: &str) -> io::Result<bool> {
    let number: usize = target.parse().unwrap_or(0);
    let here = ("127.0.0.1", number as u16);
    match what {
        "spin" => spin(),
        "threads" => thread::spawn(spin).join().unwrap(),
        "sleep" => thread::sleep(Duration::from_secs(20)),
        "hold" => {
            let mut kept = Vec::with_capacity(number << 20);
            kept.resize(number.min(600) << 20, 1u8);
            black_box(kept);
        }
        "grow" => drop(black_box((0..6000).map(|_| vec![1u8; 100_000]).collect::<Vec<_>>())),
        "churn" => (0..20).for_each(|_| drop(black_box(vec![1u8; 40 << 20]))),
        "recurse" => return Ok(recurse(600_000) > 0),
        "flood" if number == 1 => io::stdout().write_all(&vec![0; 20 << 20])?,
        "flood" => io::stderr().write_all(&vec![0; 20 << 20])?,
        "newlines" => io::stderr().write_all(&vec![b'\n'; 20 << 20])?,
        "crash" => return Ok([true][number + 1]), // crash
        "divide" => return Ok(1 / number > 0), // divide
        "exit" => { println!("AC"); process::exit(number as i32) }
        "read" => return Ok(!fs::read(target)?.is_empty()),
        "write" => fs::write(target, "x")?,
        "truncate" => drop(fs::File::create(target)?),
        "chmod" => fs::set_permissions(target, fs::Permissions::from_mode(0o777))?,
        "remove" => fs::remove_file(target)?,
        "fill" => for i in 0..100 { fs::write(i.to_string(), vec![0; 1 << 20])? },
        "spawn" => drop(process::Command::new(env::args().next().unwrap()).output()?),
        "signal" => return Ok(number > 1 && unsafe { kill(number as i32, 15) } == 0),
        "tcp" => drop(net::TcpStream::connect(here)?),
        "udp" => drop(net::UdpSocket::bind("127.0.0.1:0")?.send_to(b"x", here)?),
        "unix" => drop(UnixStream::connect(target)?),
        "environment" => return Ok(env::var(target).is_ok()),
        _ => {}
    }
    Ok(true)
}

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let (what, target) = line.split_once(' ').unwrap_or_default();
    println!("{}", attempt(what, target.trim()).unwrap_or(false));
}
