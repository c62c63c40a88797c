-- Format 1 of a learner's progress. Every later release must open it: see docs/formats.md.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    problem TEXT NOT NULL UNIQUE,
    skill TEXT NOT NULL,
    source TEXT NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('right', 'hinted', 'wrong')),
    time TEXT NOT NULL
);
CREATE INDEX attempts_by_skill ON attempts (skill);
CREATE TABLE mistakes (
    name TEXT NOT NULL,
    problem TEXT NOT NULL,
    PRIMARY KEY (name, problem)
) WITHOUT ROWID;
CREATE TABLE documents (
    name TEXT PRIMARY KEY,
    json TEXT NOT NULL
);
