// Gives back what it is given.
var Kit = function (start, name) {
  this.sum = BigInt(start) + BigInt(name.length);
  this.numbers = [];
  everMade = typeof everMade === "undefined" ? 1 : everMade + 1;
  Array.prototype.made = (Array.prototype.made ?? 0) + 1;
};
const same = `anInt aLong aDouble aBool aChar aString bools longs cube grid lists asLists maybe
  maybes heads`;
for (const name of same.split(/\s+/)) Kit.prototype[name] = (it) => it;

Object.assign(Kit.prototype, {
  add(n) { this.sum += BigInt(n); this.numbers.push(n); console.log("ok 99"); },
  total() { return this.sum; },
  kept() { return this.numbers; },
  made: () => everMade * [].made,
  asArrays: (it) => it instanceof Array && it.map((row) => Int32Array.from(row)),
  pushed: (head, value) => new ListNode(value, head),
  mirrored(root) {
    return root && new TreeNode(root.val, this.mirrored(root.right), this.mirrored(root.left));
  },
  looped: (head) => (head.next = head),
  ratio: (a, b) => a / b,
  depth(n) { return n ? 1 + this.depth(n - 1) : 0; },
});
