"""Looking for inputs on which a submission fails, and making them small."""
