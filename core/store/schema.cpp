#include "core/store/schema.h"

#include "core/base/text.h"
#include "core/store/migration.h"

namespace cupel {
namespace {

constexpr int applicationId = 0x4355504c; // "CUPL"

// docs/project-file.md describes these tables. What was received never changes.
constexpr const char* received = R"(
CREATE TABLE originals (
    id INTEGER PRIMARY KEY,
    sha256 TEXT NOT NULL,
    size INTEGER NOT NULL
) STRICT;
CREATE TABLE original_pieces (
    original_id INTEGER NOT NULL,
    piece INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (original_id, piece)
) STRICT;
CREATE TABLE grids (
    id INTEGER PRIMARY KEY,
    original_id INTEGER NOT NULL REFERENCES originals,
    sheet TEXT,
    column_count INTEGER NOT NULL,
    details TEXT NOT NULL
) STRICT;
CREATE TABLE grid_blocks (
    grid_id INTEGER NOT NULL REFERENCES grids,
    block INTEGER NOT NULL,
    row_count INTEGER NOT NULL,
    filled_cells TEXT NOT NULL,
    idle_rows TEXT NOT NULL,
    PRIMARY KEY (grid_id, block)
) STRICT;
CREATE TABLE grid_flaws (
    grid_id INTEGER NOT NULL REFERENCES grids,
    row_index INTEGER NOT NULL,
    column_index INTEGER NOT NULL,
    flaw INTEGER NOT NULL,
    PRIMARY KEY (grid_id, row_index, column_index)
) STRICT, WITHOUT ROWID;
CREATE TABLE chunks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    grid_id INTEGER NOT NULL,
    block INTEGER NOT NULL,
    column_index INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (grid_id, block, column_index)
) STRICT;
)";

// Every catalog table has an integer `id`, by which the command log knows its rows.
constexpr const char* catalog = R"(
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL UNIQUE,
    duplicates TEXT NOT NULL DEFAULT 'one_per_key',
    history TEXT NOT NULL DEFAULT 'type2',
    report_date_column TEXT,
    retention_days INTEGER
) STRICT;
CREATE TABLE vendors (
    id INTEGER PRIMARY KEY,
    vendor_id TEXT NOT NULL UNIQUE,
    priority INTEGER NOT NULL,
    decimal_mark TEXT,
    thousands_mark TEXT,
    date_order TEXT,
    missing_words TEXT,
    time_zone TEXT,
    inbox_folder TEXT,
    inbox_pattern TEXT
) STRICT;
CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    vendor_id TEXT NOT NULL REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    dataset TEXT REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    sheet TEXT,
    header TEXT NOT NULL,
    read_options TEXT NOT NULL,
    layout TEXT,
    left_out_labels TEXT NOT NULL,
    kept_labels TEXT NOT NULL,
    end_label TEXT,
    unit_label TEXT,
    names_outside TEXT NOT NULL
) STRICT;
CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY,
    vendor_id TEXT NOT NULL REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    file_name TEXT NOT NULL,
    original_id INTEGER NOT NULL REFERENCES originals DEFERRABLE INITIALLY DEFERRED,
    received_at TEXT NOT NULL,
    job_id TEXT NOT NULL,
    read_options TEXT NOT NULL,
    read_as TEXT,
    replaces INTEGER REFERENCES deliveries DEFERRABLE INITIALLY DEFERRED,
    withdrawn_at TEXT
) STRICT;
CREATE TABLE delivery_tables (
    id INTEGER PRIMARY KEY,
    delivery_id INTEGER NOT NULL REFERENCES deliveries DEFERRABLE INITIALLY DEFERRED,
    grid_id INTEGER NOT NULL REFERENCES grids DEFERRABLE INITIALLY DEFERRED,
    dataset TEXT REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    feed_id INTEGER REFERENCES feeds DEFERRABLE INITIALLY DEFERRED,
    layout TEXT NOT NULL,
    is_reviewed INTEGER NOT NULL
) STRICT;
CREATE INDEX tables_of_delivery ON delivery_tables (delivery_id);
CREATE TABLE canonical_column_definitions (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    canonical_column_id TEXT NOT NULL,
    canonical_column_name TEXT NOT NULL,
    position INTEGER NOT NULL,
    column_category TEXT,
    data_type TEXT NOT NULL,
    description TEXT,
    is_key INTEGER NOT NULL,
    unit TEXT,
    min TEXT,
    max TEXT,
    required INTEGER NOT NULL,
    synonyms TEXT,
    non_detects TEXT NOT NULL,
    tolerance TEXT,
    formula TEXT,
    UNIQUE (dataset, canonical_column_id)
) STRICT;
INSERT INTO datasets (id, dataset) VALUES (1, 'main');
)";

constexpr const char* rules = R"(
CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    canonical_column_id TEXT,
    rule TEXT NOT NULL,
    argument TEXT,
    severity TEXT NOT NULL,
    FOREIGN KEY (dataset, canonical_column_id)
        REFERENCES canonical_column_definitions (dataset, canonical_column_id) DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE TABLE filters (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    vendor_id TEXT REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    vendor_column_name TEXT,
    canonical_column_id TEXT,
    test TEXT NOT NULL,
    argument TEXT,
    action TEXT NOT NULL,
    reason TEXT,
    FOREIGN KEY (dataset, canonical_column_id)
        REFERENCES canonical_column_definitions (dataset, canonical_column_id) DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE TABLE value_maps (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    canonical_column_id TEXT NOT NULL,
    vendor_id TEXT REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    from_value TEXT NOT NULL,
    to_value TEXT,
    FOREIGN KEY (dataset, canonical_column_id)
        REFERENCES canonical_column_definitions (dataset, canonical_column_id) DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE TABLE defaults (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    vendor_id TEXT NOT NULL REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    canonical_column_id TEXT NOT NULL,
    value TEXT NOT NULL,
    is_constant INTEGER NOT NULL,
    FOREIGN KEY (dataset, canonical_column_id)
        REFERENCES canonical_column_definitions (dataset, canonical_column_id) DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE TABLE reference_values (
    id INTEGER PRIMARY KEY,
    reference TEXT NOT NULL,
    key TEXT NOT NULL,
    field TEXT,
    value TEXT
) STRICT;
CREATE TABLE unit_spellings (
    id INTEGER PRIMARY KEY,
    spelling TEXT NOT NULL,
    means TEXT
) STRICT;
CREATE TABLE unit_factors (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    canonical_column_id TEXT NOT NULL,
    unit TEXT NOT NULL,
    factor TEXT NOT NULL,
    to_unit TEXT NOT NULL,
    FOREIGN KEY (dataset, canonical_column_id)
        REFERENCES canonical_column_definitions (dataset, canonical_column_id) DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE TABLE flags (
    id INTEGER PRIMARY KEY,
    vendor_id TEXT REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    flag TEXT NOT NULL,
    meaning TEXT NOT NULL
) STRICT;
CREATE TABLE vocabulary (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    term TEXT NOT NULL,
    spellings TEXT
) STRICT;
CREATE TABLE dismissals (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    vendor_id TEXT NOT NULL REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    vendor_column_name TEXT NOT NULL,
    canonical_column_id TEXT NOT NULL
) STRICT;
CREATE TABLE acknowledgements (
    id INTEGER PRIMARY KEY,
    delivery_id INTEGER NOT NULL REFERENCES deliveries DEFERRABLE INITIALLY DEFERRED,
    sheet TEXT,
    kind TEXT NOT NULL,
    vendor_column_name TEXT,
    author TEXT,
    acknowledged_at TEXT
) STRICT;
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    decision TEXT NOT NULL,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    vendor_id TEXT NOT NULL REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    delivery_id INTEGER REFERENCES deliveries DEFERRABLE INITIALLY DEFERRED,
    sheet TEXT,
    cell TEXT,
    lab_provided_attribute TEXT,
    lab_provided_value TEXT,
    record_key TEXT NOT NULL,
    canonical_column_id TEXT,
    cause TEXT,
    severity TEXT,
    value TEXT,
    rivals TEXT NOT NULL,
    reason TEXT,
    author TEXT,
    decided_at TEXT,
    FOREIGN KEY (dataset, canonical_column_id)
        REFERENCES canonical_column_definitions (dataset, canonical_column_id) DEFERRABLE INITIALLY DEFERRED
) STRICT;
)";

constexpr const char* analysis = R"(
CREATE TABLE row_rules (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    name TEXT NOT NULL,
    formula TEXT NOT NULL,
    severity TEXT NOT NULL
) STRICT;
CREATE TABLE summaries (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    name TEXT NOT NULL,
    columns TEXT NOT NULL,
    group_by TEXT,
    by_vendor INTEGER NOT NULL,
    by_month_of TEXT,
    statistics TEXT,
    non_detects TEXT NOT NULL
) STRICT;
CREATE TABLE queries (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    name TEXT NOT NULL,
    sql TEXT NOT NULL,
    description TEXT
) STRICT;
CREATE TABLE query_tests (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    query_name TEXT NOT NULL,
    test TEXT NOT NULL,
    columns TEXT,
    accepted_values TEXT
) STRICT;
)";

// What format 2 added or changed.
constexpr const char* newInFormat2 = R"(
CREATE TABLE vendor_column_mapping (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    vendor_id TEXT REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    feed_id INTEGER REFERENCES feeds DEFERRABLE INITIALLY DEFERRED,
    vendor_column_name TEXT NOT NULL,
    canonical_column_id TEXT,
    notes TEXT,
    unit TEXT,
    factor TEXT,
    author TEXT,
    mapped_at TEXT,
    table_id INTEGER REFERENCES delivery_tables DEFERRABLE INITIALLY DEFERRED,
    offset TEXT,
    ignore_stated_unit INTEGER NOT NULL,
    decimal_mark TEXT,
    date_order TEXT,
    date_format TEXT,
    unit_attribute TEXT,
    flag_attribute TEXT,
    limit_attribute TEXT,
    limit_unit_attribute TEXT,
    join_attribute TEXT,
    split_on TEXT,
    split_part INTEGER,
    extract TEXT,
    find TEXT,
    replace_with TEXT,
    letter_case TEXT,
    reference TEXT,
    reference_field TEXT,
    FOREIGN KEY (dataset, canonical_column_id)
        REFERENCES canonical_column_definitions (dataset, canonical_column_id) DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE TABLE declined_steps (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    step_id TEXT NOT NULL
) STRICT;
CREATE TABLE encodings (
    id INTEGER PRIMARY KEY,
    vendor_id TEXT REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    encoding TEXT NOT NULL
) STRICT;
CREATE TABLE packed_references (
    id INTEGER PRIMARY KEY,
    reference TEXT NOT NULL,
    fields TEXT NOT NULL,
    cell_count INTEGER NOT NULL,
    cells TEXT NOT NULL
) STRICT;
CREATE TABLE pieces (
    id INTEGER PRIMARY KEY,
    sha256 TEXT UNIQUE,
    data BLOB NOT NULL
) STRICT;
ALTER TABLE releases RENAME COLUMN catalog TO catalog_pieces;
ALTER TABLE release_files ADD COLUMN pieces TEXT;
ALTER TABLE canonical_column_definitions ADD COLUMN letter_case TEXT;
ALTER TABLE canonical_column_definitions ADD COLUMN format TEXT;
ALTER TABLE summaries ADD COLUMN filter TEXT;
ALTER TABLE summaries ADD COLUMN across TEXT;
ALTER TABLE summaries ADD COLUMN top INTEGER;
ALTER TABLE summaries ADD COLUMN totals INTEGER NOT NULL DEFAULT 0;
CREATE TABLE outputs (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    output TEXT NOT NULL,
    "table" TEXT NOT NULL,
    heading TEXT NOT NULL,
    position INTEGER,
    "column" TEXT,
    constant TEXT,
    pattern TEXT,
    format TEXT,
    vocabulary TEXT,
    required INTEGER NOT NULL,
    filter TEXT,
    sort TEXT
) STRICT;
CREATE TABLE objectives (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    canonical_column_id TEXT,
    "check" TEXT NOT NULL,
    test TEXT NOT NULL,
    "from" TEXT,
    "to" TEXT,
    start TEXT,
    "end" TEXT,
    frequency TEXT
) STRICT;
CREATE TABLE standards (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    standard TEXT NOT NULL,
    canonical_column_id TEXT NOT NULL,
    min TEXT,
    max TEXT,
    unit TEXT,
    applies_when TEXT,
    source TEXT
) STRICT;
CREATE TABLE detail_uses (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    canonical_column_id TEXT NOT NULL,
    use TEXT NOT NULL
) STRICT;
CREATE TABLE result_details (
    id INTEGER PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets (dataset) DEFERRABLE INITIALLY DEFERRED,
    vendor_id TEXT REFERENCES vendors (vendor_id) DEFERRABLE INITIALLY DEFERRED,
    canonical_column_id TEXT NOT NULL,
    detail TEXT NOT NULL,
    vendor_column_name TEXT,
    value TEXT
) STRICT;
)";

// A delivery that is listed here can be neither purged nor removed.
constexpr const char* releases = R"(
CREATE TABLE releases (
    name TEXT PRIMARY KEY,
    dataset TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    note TEXT,
    released_at TEXT NOT NULL,
    engine_version TEXT NOT NULL,
    catalog TEXT NOT NULL,
    catalog_sha256 TEXT NOT NULL
) STRICT;
CREATE TABLE release_originals (
    release_name TEXT NOT NULL REFERENCES releases,
    original_id INTEGER NOT NULL REFERENCES originals,
    PRIMARY KEY (original_id, release_name)
) STRICT;
CREATE TABLE release_files (
    release_name TEXT NOT NULL REFERENCES releases,
    table_name TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    row_count INTEGER NOT NULL,
    table_schema TEXT NOT NULL,
    schema_sha256 TEXT NOT NULL,
    PRIMARY KEY (release_name, table_name)
) STRICT;
)";

constexpr const char* commandLog = R"(
CREATE TABLE command_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    action TEXT NOT NULL CHECK (action IN ('do', 'undo', 'redo', 'purge', 'release')),
    name TEXT NOT NULL,
    author TEXT NOT NULL,
    logged_at TEXT NOT NULL,
    state TEXT CHECK (state IN ('done', 'undone', 'abandoned', 'sealed'))
) STRICT;
CREATE INDEX commands_by_state ON command_log (state, id);
CREATE TABLE command_changes (
    id INTEGER PRIMARY KEY,
    command_id INTEGER NOT NULL REFERENCES command_log,
    table_name TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    row_before TEXT,
    row_after TEXT
) STRICT;
CREATE INDEX changes_of_command ON command_changes (command_id);
)";

} // namespace

Status createTablesOfFormat2(Database& database)
{
    for (const QString& statement : QString(newInFormat2).trimmed().split(';', Qt::SkipEmptyParts))
        CUPEL_TRY(database.run(statement));
    return {};
}

Status createSchema(Database& database)
{
    for (const char* part : {received, catalog, rules, analysis, releases, commandLog})
        for (const QString& statement : QString(part).trimmed().split(';', Qt::SkipEmptyParts))
            CUPEL_TRY(database.run(statement));
    CUPEL_TRY(createTablesOfFormat2(database));
    CUPEL_TRY(database.run(QString("PRAGMA application_id = %1").arg(applicationId)));
    return database.run(QString("PRAGMA user_version = %1").arg(newestFormat()));
}

Result<int> checkFormat(Database& database)
{
    CUPEL_ASSIGN(const QVariant id, database.value("PRAGMA application_id"));
    CUPEL_ASSIGN(const QVariant version, database.value("PRAGMA user_version"));
    if (id.toInt() != applicationId || version.toInt() < 1)
        return fail(tr("This is not a Cupel project."), tr("Choose a .cupel file, or create one."));
    if (version.toInt() > newestFormat())
        return fail(tr("The project has format %1, and this Cupel reads up to format %2.")
                        .arg(version.toInt())
                        .arg(newestFormat()),
                    tr("Open it with a newer Cupel."));
    // Triggers, views and virtual tables have no pages. They would run someone's SQL when Cupel reads or writes.
    CUPEL_ASSIGN(const QVariant foreign,
                 database.value("SELECT name FROM sqlite_schema WHERE type NOT IN ('table', 'index') OR "
                                "ifnull(rootpage, 0) = 0"));
    if (!foreign.isNull())
        return fail(tr("Another program has added the trigger, view or virtual table %1 to the project.")
                        .arg(inQuotes(foreign.toString())),
                    tr("Drop it with an SQLite client, or restore the project from a copy."));
    return version.toInt();
}

} // namespace cupel
