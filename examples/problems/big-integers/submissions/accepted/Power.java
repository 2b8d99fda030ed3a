import java.math.BigInteger;

class Solution {
    BigInteger power(BigInteger base, int exponent) {
        return base.pow(exponent);
    }
}
