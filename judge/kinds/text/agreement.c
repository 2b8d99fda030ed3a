/* Passes over the tokens on which two texts surely agree. It never says that they differ: what it
   stops at is decided by comparison.py. */

#include <stdint.h>

typedef const unsigned char *Place;

struct rules {
    double absolute, relative;
    int tolerant, ignore_case, keeps_lines;
};

static int is_space(unsigned char c) { return (c == ' ') | ((unsigned char)(c - '\t') <= '\r' - '\t'); }
static int is_digit(unsigned char c) { return c >= '0' && c <= '9'; }
static unsigned char lower(unsigned char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }
static double size_of(double x) { return x < 0 ? -x : x; }

/* Within ERROR of what Python reads. False for what is no number, or is too large or small. */
#define ERROR 4e-15
static int read_number(Place at, Place end, double *value) {
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const uint64_t full = 100000000000000000;
    if (end - at > 400) return 0;
    int negative = *at == '-', digits = 0, power = 0;
    uint64_t whole = 0;
    at += negative || *at == '+';
    for (; at < end && is_digit(*at); at++, digits++)
        if (whole < full) whole = whole * 10 + (*at - '0');
        else power++;
    if (at < end && *at == '.')
        for (at++; at < end && is_digit(*at); at++, digits++)
            if (whole < full) whole = whole * 10 + (*at - '0'), power--;
    if (!digits) return 0;
    if (at < end && lower(*at) == 'e') {
        if (++at == end) return 0;
        int sign = *at == '-' ? -1 : 1, exponent = 0;
        at += *at == '-' || *at == '+';
        if (at == end || end - at > 4) return 0;
        for (; at < end && is_digit(*at); at++) exponent = exponent * 10 + (*at - '0');
        power += sign * exponent;
    }
    if (at != end || power < -250 || power > 250) return 0;
    double x = (double)(int64_t)whole;
    for (; power > 22; power -= 22) x *= 1e22;
    for (; power < -22; power += 22) x /= 1e22;
    x = power < 0 ? x / tens[-power] : x * tens[power];
    *value = negative ? -x : x;
    return 1;
}

static int surely_alike(Place a, Place a_end, Place b, Place b_end, const struct rules *rules) {
    if (rules->ignore_case && a_end - a == b_end - b) {
        Place p = a, q = b;
        while (p < a_end && lower(*p) == lower(*q)) p++, q++;
        if (p == a_end) return 1;
    }
    double expected, got;
    if (!rules->tolerant || !read_number(a, a_end, &expected) || !read_number(b, b_end, &got)) return 0;
    double allowed = rules->relative * size_of(expected);
    if (allowed < rules->absolute) allowed = rules->absolute;
    double at_most = size_of(expected - got) + ERROR * (size_of(expected) + size_of(got));
    /* Just short of the hair that Comparison.close_enough adds. */
    return allowed < 1e300 && at_most <= allowed * (1 + 0.9e-8);
}

static Place next_item(Place at, Place end, int keeps_lines) {
    while (at < end && is_space(*at) && !(keeps_lines && *at == '\n')) at++;
    return at;
}

/* From the end of a token, how many bytes of whole tokens differ only in which spaces part them. It
   has no branches within a block, so that the compiler can take many bytes at once. */
#define BLOCK 64
static int64_t same_but_for_spaces(Place a, Place b, int64_t size, int64_t *tokens) {
    int64_t at = 1, count = 0;
    if (size < 1) return 0;
    for (; at + BLOCK <= size; at += BLOCK) {
        unsigned char differs = 0, ends = 0;
        for (Place p = a + at, q = b + at, end = p + BLOCK; p < end; p++, q++) {
            differs |= (*p != *q) & !(is_space(*p) & is_space(*q));
            ends += is_space(*p) & !is_space(p[-1]);
        }
        if (differs) break;
        count += ends;
    }
    while (!is_space(a[at - 1])) at--;
    *tokens += count;
    return at;
}

/* Moves both offsets on, until one reaches its end or a token is in doubt. Neither text may end
   within a token. Gives how many tokens it passed or, if they keep to lines, how many lines. */
int64_t agree(Place expected, int64_t expected_size, Place got, int64_t got_size, int64_t *offsets,
              const struct rules *rules) {
    Place a = expected + offsets[0], a_end = expected + expected_size;
    Place b = got + offsets[1], b_end = got + got_size;
    const int keeps_lines = rules->keeps_lines;
    int64_t count = 0;
    for (;;) {
        a = next_item(a, a_end, keeps_lines), b = next_item(b, b_end, keeps_lines);
        if (a == a_end || b == b_end) break;
        if (*a == '\n' || *b == '\n') {
            if (*a != *b) break;
            a++, b++, count++;
            continue;
        }
        Place p = a, q = b;
        while (p < a_end && q < b_end && *p == *q && *p > ' ') p++, q++;
        if ((p < a_end && !is_space(*p)) || (q < b_end && !is_space(*q))) {
            int64_t same = p - a;
            while (p < a_end && !is_space(*p)) p++;
            while (q < b_end && !is_space(*q)) q++;
            if (p - a == q - b)
                while (same < p - a && a[same] == b[same]) same++;
            if ((p - a != q - b || same < p - a) && !surely_alike(a, p, b, q, rules)) break;
        } else if (!keeps_lines) {
            int64_t size = a_end - p < b_end - q ? a_end - p : b_end - q;
            size = same_but_for_spaces(p, q, size, &count);
            p += size, q += size;
        }
        a = p, b = q, count += !keeps_lines;
    }
    offsets[0] = a - expected, offsets[1] = b - got;
    return count;
}
