def power(base, exponent):
    return (base**exponent + 2**63) % 2**64 - 2**63
