CREATE TABLE accounts (
    username TEXT NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    listed_hash TEXT,
    student_id TEXT NOT NULL,
    numbers JSON NOT NULL,
    logins JSON NOT NULL,
    rostered BOOLEAN NOT NULL,
    dropped BOOLEAN NOT NULL,
    PRIMARY KEY (username)
);
CREATE TABLE items (
    id INTEGER NOT NULL,
    assignment TEXT NOT NULL,
    text TEXT NOT NULL,
    points FLOAT NOT NULL,
    criterion TEXT NOT NULL,
    deleted BOOLEAN NOT NULL,
    PRIMARY KEY (id)
);
CREATE TABLE log (
    id INTEGER NOT NULL,
    time FLOAT NOT NULL,
    assignment TEXT NOT NULL,
    student TEXT NOT NULL,
    author TEXT NOT NULL,
    what TEXT NOT NULL,
    "before" FLOAT,
    "after" FLOAT,
    PRIMARY KEY (id)
);
CREATE INDEX log_by_student ON log (assignment, student);
CREATE TABLE receipts (
    form TEXT NOT NULL,
    location TEXT NOT NULL,
    PRIMARY KEY (form)
);
CREATE TABLE rosters (
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (id)
);
CREATE TABLE sessions (
    token_hash TEXT NOT NULL,
    username TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    PRIMARY KEY (token_hash)
);
CREATE TABLE settings (
    "key" TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY ("key")
);
CREATE TABLE hand_ins (
    id INTEGER NOT NULL,
    owner TEXT NOT NULL,
    assignment TEXT NOT NULL,
    time FLOAT NOT NULL,
    submitted FLOAT,
    digest TEXT NOT NULL,
    names JSON NOT NULL,
    size INTEGER NOT NULL,
    notes JSON NOT NULL,
    loaded_by TEXT NOT NULL,
    flagged_late BOOLEAN NOT NULL,
    team TEXT NOT NULL,
    doubts JSON NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(owner) REFERENCES accounts (username)
);
CREATE TABLE regrades (
    id INTEGER NOT NULL,
    assignment TEXT NOT NULL,
    student TEXT NOT NULL,
    text TEXT NOT NULL,
    time FLOAT NOT NULL,
    answer TEXT NOT NULL,
    answered_by TEXT NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(student) REFERENCES accounts (username)
);
CREATE TABLE sheets (
    assignment TEXT NOT NULL,
    student TEXT NOT NULL,
    points JSON NOT NULL,
    comment TEXT NOT NULL,
    work TEXT NOT NULL,
    annotations JSON NOT NULL,
    extension TEXT NOT NULL,
    mark FLOAT,
    reason TEXT NOT NULL,
    PRIMARY KEY (assignment, student),
    FOREIGN KEY(student) REFERENCES accounts (username)
);
CREATE TABLE files (
    hand_in INTEGER NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (hand_in, name),
    FOREIGN KEY(hand_in) REFERENCES hand_ins (id)
);
CREATE TABLE submissions (
    id INTEGER NOT NULL,
    team TEXT NOT NULL,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    file_name TEXT NOT NULL,
    time FLOAT NOT NULL,
    receipt INTEGER NOT NULL,
    digest TEXT NOT NULL,
    source TEXT NOT NULL,
    companions JSON DEFAULT '[]' NOT NULL,
    entry_point TEXT,
    PRIMARY KEY (id),
    FOREIGN KEY(team) REFERENCES accounts (username),
    FOREIGN KEY(receipt) REFERENCES hand_ins (id)
);
CREATE TABLE rulings (
    id INTEGER NOT NULL,
    submission INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    score FLOAT NOT NULL,
    groups JSON NOT NULL,
    slowest_ms FLOAT NOT NULL,
    fingerprint TEXT NOT NULL,
    started FLOAT NOT NULL,
    ended FLOAT NOT NULL,
    judgement TEXT NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(submission) REFERENCES submissions (id)
);
CREATE TABLE explanations (
    ruling INTEGER NOT NULL,
    judgement TEXT NOT NULL,
    PRIMARY KEY (ruling),
    FOREIGN KEY(ruling) REFERENCES rulings (id)
);
CREATE TABLE results (
    ruling INTEGER NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (ruling),
    FOREIGN KEY(ruling) REFERENCES rulings (id)
);
