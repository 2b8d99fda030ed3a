"""What Rust needs beyond its entry in languages.yaml."""
