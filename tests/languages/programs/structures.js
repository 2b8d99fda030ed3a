class Refused extends Error {}
class Unparsable extends RangeError {}

class Kit {
  #size;

  constructor(size) {
    if (size < 0) throw new RangeError("negative");
    this.#size = size;
  }

  get size() { return this.#size; }
  set size(value) { this.#size = value; }
  get is_big() { return this.#size > 9; }

  invert(map) { return new Map([...map].map(([key, value]) => [value, key])); }
  swap([one, other]) { return [other, one]; }
  same(rows) { return rows instanceof Set && rows; }
  negate(n) { return -n; }

  fail(how) {
    console.log("trying", how);
    console.error("not this");
    if (how === 4) return how.no.such;
    if (how) throw new [TypeError, Unparsable, Refused][how - 1]("no");
    return how;
  }
}
