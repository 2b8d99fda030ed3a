const power = (base, exponent) => base ** BigInt(exponent);
