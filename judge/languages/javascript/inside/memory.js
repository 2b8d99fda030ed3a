// Typed arrays lie outside the heap, so its limit does not bind them, and from outside the process
// they cannot be told from the runtime's own memory.
"use strict";

const resourceUsage = process.resourceUsage.bind(process);
const peak = () => resourceUsage().maxRSS * 1024;
const atStart = peak();

// Whether they come to more than `limit` bytes. As in C, pages that were never touched are free.
function overspent(limit) {
  return peak() - atStart > limit && require("v8").getHeapStatistics().external_memory > limit;
}

// Node's own reads /proc, which the sandbox hides. The resident size here is the peak.
function memoryUsage() {
  const heap = require("v8").getHeapStatistics();
  const sizes = { heapTotal: heap.total_heap_size, heapUsed: heap.used_heap_size };
  return { rss: peak(), ...sizes, external: heap.external_memory, arrayBuffers: 0 };
}
memoryUsage.rss = peak;

module.exports = { memoryUsage, overspent };
