"""The setter's job: start a problem, prove it, and make its tests strong."""
