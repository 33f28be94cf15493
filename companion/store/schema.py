"""The database format. A released step is never edited: a change is a new step at the end."""

APPLICATION_ID = 0x47524247  # "GRBG"

MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            started TEXT NOT NULL,
            played TEXT NOT NULL,
            deals INTEGER NOT NULL,
            over INTEGER NOT NULL
        )""",
        "CREATE INDEX games_by_time ON games (played)",
        """CREATE TABLE events (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            position INTEGER NOT NULL,
            entry TEXT NOT NULL,
            PRIMARY KEY (game, position)
        ) WITHOUT ROWID""",
        # Derived from the events, in the same transaction, so that lists and statistics replay nothing.
        """CREATE TABLE results (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL,
            name TEXT NOT NULL,
            won INTEGER NOT NULL,
            place INTEGER NOT NULL,
            deals_won INTEGER NOT NULL,
            deal_streak INTEGER NOT NULL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        """CREATE TABLE players (
            number INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            seen TEXT NOT NULL,
            merged_into TEXT
        )""",
        "CREATE INDEX players_by_name ON players (name_key)",
        "CREATE TABLE decisions (id TEXT PRIMARY KEY, question TEXT NOT NULL, answer TEXT NOT NULL, at TEXT NOT NULL)",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        # Empty for somebody who has not sat down since: theirs are those of their last game.
        "ALTER TABLE players ADD COLUMN colour TEXT",
        "ALTER TABLE players ADD COLUMN animal TEXT",
        "ALTER TABLE games ADD COLUMN abandoned INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX results_by_player ON results (player)",
        # A game that was stopped before any deal counts for nobody, and some summaries say otherwise.
        "UPDATE results SET won = 0 WHERE game IN (SELECT number FROM games WHERE deals = 0)",
    ),
]
