#include "ui/layers/sql_tab.h"

#include "core/expr/sqlite.h"
#include "core/query/query.h"
#include "ui/gold/query_dialog.h"
#include "ui/look/widgets.h"

#include "core/catalog/categories.h"
#include "core/gold/listings/listings.h"
#include <QAbstractItemView>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QToolButton>
#include <QVBoxLayout>

namespace cupel::ui {

namespace {

/// In SQL a non-detect is NULL. Where its qualifier and its limit stand beside it, the window shows it as `<0.5`.
ListingPtr withNonDetectsShown(const ListingPtr& answer)
{
    const TypedColumns typed = answer->columns();
    const QStringList names = namesOf(typed);
    if (names.filter("qualifier").isEmpty())
        return answer;
    std::vector<MadeColumn> columns;
    for (int column = 0; column < names.size(); ++column) {
        const QString stem = names[column] == "value" ? QString() : names[column] + '_';
        const auto qualifier = static_cast<int>(names.indexOf(stem + "qualifier"));
        const auto limit = static_cast<int>(names.indexOf(stem + "limit"));
        columns.push_back({typed[column], [=](Rows rows) -> Result<TextColumn> {
                               CUPEL_ASSIGN(TextColumn values, answer->read(rows, column));
                               if (qualifier < 0 || limit < 0)
                                   return values;
                               CUPEL_ASSIGN(const TextColumn qualifiers, answer->read(rows, qualifier));
                               CUPEL_ASSIGN(const TextColumn limits, answer->read(rows, limit));
                               TextColumn cells;
                               for (size_t i = 0; i < values.size(); ++i)
                                   values[i].empty() && !qualifiers[i].empty()
                                       ? cells.append({Value{limits[i], qualifiers[i]}.spelled(), true})
                                       : cells.append(values.cell(i));
                               return cells;
                           }});
    }
    return typedTableOf(answer->rowCount(), std::move(columns)).listing;
}

QString noteOnNonDetects(const Listing& answer, const Silver& silver)
{
    const QStringList names = answer.headings();
    for (const CanonicalColumn* column : silver.columns)
        if (isMeasurement(*column) && isNumeric(column->type) && formatOf(*column).isEmpty() &&
            names.contains(column->name) && !names.contains(column->name + "_qualifier"))
            return tr("A non-detect of %1 is empty here. Select %1_qualifier and %1_limit too, and it is shown.")
                .arg(column->name);
    return {};
}

} // namespace

SqlTab::SqlTab(Session& session, QWidget* parent)
    : GridPane(session, "sql", parent), m_text(sqlBox("sqlText", tr("Query"), 6))
{
    view().setAccessibleName(tr("Answer"));
    view().setEmptyText(tr("Write a query, or choose a table. Ctrl+Enter runs it."));

    m_text->setPlaceholderText("SELECT vendor_id, count(*) FROM records GROUP BY 1");
    m_text->addAction(tr("Run"), tr("Ctrl+Return"), this, &SqlTab::run)->setShortcutContext(Qt::WidgetShortcut);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_text);

    connect(m_text, &QPlainTextEdit::blockCountChanged, this, [this](int lines) {
        m_text->setFixedHeight(m_text->fontMetrics().lineSpacing() * std::clamp(lines + 1, 6, 16) + 14);
    });
    QToolButton* button = toolButton("runQuery", "play", tr("Run"));
    auto* tables = new QComboBox;
    tables->setObjectName("sqlTables");
    tables->setAccessibleName(tr("Tables"));
    tables->setPlaceholderText(tr("Tables"));
    tables->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    tables->setMinimumContentsLength(10);
    tables->view()->setMinimumWidth(fontMetrics().averageCharWidth() * 34);
    tables->setMaxVisibleItems(20);
    QToolButton* save = toolButton("saveQuery", "table", tr("Save…"));
    save->setToolTip(tr("Keep this query as a table of gold, with tests"));
    connect(save, &QToolButton::clicked, this,
            [this] { present(new QueryDialog(m_session, {.sql = m_text->toPlainText()}, this)); });
    controls().addWidget(button);
    controls().addWidget(save);
    controls().addWidget(tables);
    connect(button, &QToolButton::clicked, this, &SqlTab::run);
    connect(tables, &QComboBox::textActivated, this, [this](const QString& name) {
        // Through the cursor, so that Undo in the box brings the old query back.
        m_text->selectAll();
        m_text->insertPlainText("SELECT * FROM " +
                                (name.contains(QRegularExpression(R"(\W|^\d)")) ? quotedName(name) : name) +
                                " LIMIT 1000");
        run();
    });
    connect(&session, &Session::projectViewChanged, this, [this, tables] {
        const Catalog& catalog = m_session.projectView()->snapshot->catalog();
        tables->clear();
        tables->addItems(allTableNames(catalog, m_session.dataset()));
        for (const Dataset& dataset : catalog.all<Dataset>())
            if (dataset.name != m_session.dataset())
                tables->addItem(goldNameOf(dataset.name));

        if (m_isFresh && snapshot() && snapshot()->silver != m_session.projectView()->snapshot->silver)
            setNote(tr("This answer may be out of date: run the query again."), Tone::Warning);
    });
}

void SqlTab::takeFocus()
{
    m_text->setFocus();
}

void SqlTab::run()
{
    if (!m_session.projectView())
        return;
    setNote(tr("Running…"), Tone::Muted);
    m_query.start(
        [project = m_session.project(), dataset = m_session.dataset(), sql = m_text->toPlainText()](Job& job) {
            return runQuery(*project, dataset, sql, job);
        },
        [this, asked = m_session.projectView()->snapshot,
         sql = m_text->toPlainText()](const Result<ListingPtr>& answer) {
            m_isFresh = answer.has_value();
            setNote(answer ? noteOnNonDetects(**answer, *asked->silver) : answer.error().text(),
                    answer ? Tone::Muted : Tone::Fatal);
            setContent({asked, [rows = answer.value_or(listingOf({}, {}))](Job&) { return withNonDetectsShown(rows); },
                        sql, answer ? tr("No rows.") : QString()});
        },
        tr("Running the query"));
}

} // namespace cupel::ui
