def check(args, expected, got):
    return got.strip().isdigit() and int(got) > 1 and int(args["input"]) % int(got) == 0
