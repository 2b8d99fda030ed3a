// `new Worker(__filename)`, by which templates get a deeper stack, though no such file exists.
"use strict";

const KEY = "judge: the worker's files";

// Node's `worker_threads`, with a Worker that can start in any of the submission's files.
function withOwnWorkers(files, pathOf) {
  const threads = require("worker_threads");
  class Worker extends threads.Worker {
    constructor(name, options) {
      const main = Object.keys(files).find((file) => pathOf(file) === (name?.pathname ?? name));
      threads.setEnvironmentData(KEY, { files, main });
      super(main ? require.resolve("./worker.js") : name, options);
    }
  }
  return { ...threads, Worker };
}

module.exports = { KEY, withOwnWorkers };
