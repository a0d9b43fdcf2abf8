#include "ui/steps/spellings_dialog.h"
#include "core/advise/spellings/column_spellings.h"
#include "core/catalog/references.h"
#include "ui/look/widgets.h"
#include "ui/steps/spellings_model.h"
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QTableView>

namespace cupel::ui {

namespace {

/// Those of one thing come together, and first the things that leave something to decide.
std::vector<Spelling> inGroups(std::vector<Spelling> spellings)
{
    QHash<QString, std::tuple<bool, bool, int64_t>> ranks;
    for (const Spelling& one : spellings) {
        auto& [isOpen, hasChanges, records] = ranks[one.proposed];
        isOpen |= one.proposed.isEmpty() || (one.isChanged() && !one.isConfident);
        hasChanges |= one.isChanged();
        records += one.count;
    }
    std::ranges::stable_sort(spellings, [&](const Spelling& a, const Spelling& b) {
        return std::tuple(ranks.value(b.proposed), a.proposed, a.isChanged()) <
               std::tuple(ranks.value(a.proposed), b.proposed, b.isChanged());
    });
    return spellings;
}

} // namespace

SpellingsDialog::SpellingsDialog(Session& session, int column, QWidget* parent)
    : EditDialog(session, tr("Spellings of %1").arg(session.projectView()->silver().columns[column]->name), parent),
      m_silver(session.projectView()->snapshot->silver), m_column(column), m_reference(new QComboBox),
      m_model(new SpellingsModel(this)), m_found(new QSortFilterProxyModel(this)), m_view(new QTableView)
{
    setObjectName("spellingsDialog");
    const Catalog& catalog = *m_silver->bronze->catalog;
    m_reference->setObjectName("spellingsReference");
    m_reference->addItem(listOf(catalog, *m_silver->columns[column]).empty() ? tr("Each other")
                                                                             : tr("The column's own list"),
                         QString());
    for (const QString& name : referenceNames(catalog))
        m_reference->addItem(name, name);
    m_found->setSourceModel(m_model);
    m_found->setFilterKeyColumn(-1);
    m_found->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_found->setDynamicSortFilter(false);
    m_view->setObjectName("spellings");
    m_view->setAccessibleName(tr("Spellings"));
    m_view->setModel(m_found);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setTabKeyNavigation(false);
    m_view->setWordWrap(false);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    m_view->horizontalHeader()->setStretchLastSection(true);
    for (const int wide : {SpellingsModel::ValueColumn, SpellingsModel::BecomesColumn})
        m_view->setColumnWidth(wide, fontMetrics().averageCharWidth() * 38);

    m_form->addRow(tr("Match them &to"), m_reference);
    m_form->setRowVisible(m_reference, m_reference->count() > 1);
    m_form->addRow(paragraph(
        tr("A ticked value becomes what stands beside it, in every vendor's files. One without a tick stays as it is."),
        Tone::Muted));
    m_form->addRow(makeTools());
    m_form->addRow(m_view);
    connect(m_reference, &QComboBox::currentIndexChanged, this, &SpellingsDialog::findSpellings);
    connect(m_model, &SpellingsModel::edited, this, &SpellingsDialog::describe);
    resize(1000, 620);
    findSpellings();
}

QLayout* SpellingsDialog::makeTools()
{
    QLineEdit* search = searchField("findSpelling", tr("Find a value"));
    connect(search, &QLineEdit::textChanged, m_found, &QSortFilterProxyModel::setFilterFixedString);
    auto* row = new QHBoxLayout;
    row->addWidget(search, 1);
    const auto offer = [&](const char* name, const QString& text, qsizetype leastSelected,
                           const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        const auto enable = [this, button, leastSelected] {
            button->setEnabled(m_view->selectionModel()->selectedRows().size() >= leastSelected);
        };
        enable();
        connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, button, enable);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
    };
    offer("mergeSpellings", tr("&Merge"), 2, [this] { m_model->merge(selectedRows()); });
    offer("renameSpellings", tr("&Rename…"), 1, [this] {
        askForName(this, tr("Rename"), tr("What should these, and all that is merged with them, be called?"),
                   [this](const QString& name) { m_model->merge(selectedRows(), name); });
    });
    offer("splitSpellings", tr("&Split off"), 1, [this] { m_model->split(selectedRows()); });
    offer("tickSpellings", tr("Tick &all"), 0, [this] {
        m_view->selectAll();
        m_model->tick(selectedRows());
        m_view->clearSelection();
    });
    return row;
}

std::vector<int> SpellingsDialog::selectedRows() const
{
    std::vector<int> rows;
    for (const QModelIndex& index : m_view->selectionModel()->selectedRows())
        rows.push_back(m_found->mapToSource(index).row());
    return rows;
}

void SpellingsDialog::findSpellings()
{
    showOutcome(tr("Comparing the values…"), Severity::Valid);
    m_preview.start([silver = m_silver, column = m_column, reference = m_reference->currentData().toString()](
                        Job& job) { return proposeSpellings(*silver, column, reference, job).map(inGroups); },
                    [this](const Result<std::vector<Spelling>>& found) {
                        found ? m_model->setSpellings(*found) : showOutcome(found.error().text(), Severity::Fatal);
                    });
}

void SpellingsDialog::describe()
{
    QSet<QString> names;
    int64_t records = 0;
    int64_t open = 0;
    for (const Spelling& one : m_model->spellings()) {
        const bool changes = one.isChanged() && one.isConfident;
        names << (changes ? one.proposed : one.value);
        records += changes ? one.count : 0;
        open += one.isChanged() && !changes ? 1 : 0;
    }
    showOutcome(tr("%1 values become %2, which changes %3.")
                        .arg(grouped(std::ssize(m_model->spellings())), grouped(names.size()),
                             counted(records, tr("%1 record"), tr("%1 records"))) +
                    (open == 0 ? QString()
                               : ' ' + counted(open, tr("%1 proposal has no tick."), tr("%1 proposals have no tick."))),
                Severity::Valid);
}

Command SpellingsDialog::command() const
{
    std::vector<Spelling> spellings = m_model->spellings();
    for (Spelling& one : spellings)
        if (one.isChanged() && !one.isConfident)
            one.proposed = one.value;
    return [column = *m_silver->columns[m_column], spellings](Edit& edit) {
        saveSpellings(edit, column, spellings);
        return Status();
    };
}

} // namespace cupel::ui
