// Where a thread starts that was asked to run one of the submission's files. See workers.js.
"use strict";
const { aliasStandardInput } = require("./stdio.js");
const { Submission } = require("./submission.js");
const { KEY } = require("./workers.js");

const { files, main } = require("worker_threads").getEnvironmentData(KEY);
aliasStandardInput();
new Submission(files, main).runAsMain();
