#include "ui/overview/mappings_page.h"

#include "core/commands/bulk_edits.h"
#include "core/engine/mapping_history.h"
#include "core/preview/what_if.h"
#include "ui/board/history_dialog.h"
#include "ui/board/mapping_dialog.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QStandardItemModel>
#include <QTableView>
#include <QVBoxLayout>

namespace cupel::ui {

MappingsPage::MappingsPage(Session& session)
    : m_session(session), m_model(new QStandardItemModel(this)), m_shown(new QSortFilterProxyModel(this)),
      m_view(new QTableView), m_columns(new QComboBox), m_vendors(new QComboBox), m_outcome(paragraph()),
      m_overwritten(paragraph())
{
    m_shown->setSourceModel(m_model);
    m_shown->setFilterKeyColumn(-1);
    m_shown->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_shown->setSortCaseSensitivity(Qt::CaseInsensitive);
    m_view->setObjectName("allMappings");
    m_view->setAccessibleName(tr("Mappings"));
    m_view->setModel(m_shown);
    m_view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setTabKeyNavigation(false);
    m_view->verticalHeader()->hide();
    m_view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    m_outcome->setObjectName("mappingsOutcome");
    m_overwritten->setObjectName("bulkOverwrites");
    QLineEdit* search = searchField("mappingSearch", tr("Search"));
    auto* actions = new QWidget;
    addActions(*new QHBoxLayout(actions));
    actions->setEnabled(false);
    auto* column = new QVBoxLayout(this);
    column->addWidget(search);
    column->addWidget(m_view, 1);
    column->addWidget(actions);
    column->addWidget(m_overwritten);
    column->addWidget(m_outcome);

    connect(search, &QLineEdit::textChanged, m_shown, &QSortFilterProxyModel::setFilterFixedString);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this, actions] { actions->setEnabled(m_view->selectionModel()->hasSelection()); });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &MappingsPage::preview);
    connect(m_columns, &QComboBox::currentIndexChanged, this, &MappingsPage::preview);
    connect(m_view, &QTableView::activated, this, &MappingsPage::open);
    connect(&session, &Session::projectViewChanged, this, &MappingsPage::fill);
    fill();
}

void MappingsPage::addActions(QLayout& row)
{
    row.setContentsMargins({});
    const auto add = [&](const char* name, const QString& text, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        row.addWidget(button);
    };
    add("bulkMap", tr("&Map to"), [this] {
        if (m_columns->currentIndex() >= 0)
            apply(mapSelected());
    });
    row.addWidget(m_columns);
    add("bulkIgnore", tr("&Ignore"), [this] {
        changeSelected(tr("Ignore %1"),
                       [](Edit& edit, const Mapping& one) { return mapAttribute(edit, attributeOf(one), {}); });
    });
    add("bulkUnmap", tr("&Unmap"), [this] {
        changeSelected(tr("Unmap %1"), [](Edit& edit, const Mapping& one) {
            return unmapAttribute(edit, attributeOf(one), one.columnId);
        });
    });
    add("bulkCopy", tr("&Copy to vendor"), [this] {
        std::vector<AttributeRef> attributes;
        for (const Line& line : selected())
            if (std::ranges::count(attributes, attributeOf(line.mapping)) == 0)
                attributes.push_back(attributeOf(line.mapping));
        apply([attributes, vendor = m_vendors->currentText()](Edit& edit) {
            return copyMappings(edit, attributes, vendor);
        });
    });
    row.addWidget(m_vendors);
    add("editMapping", tr("&Edit…"), [this] { open(); });
    add("mappingHistory", tr("&History…"),
        [this] { present(new HistoryDialog(m_session, attributeOf(selected().front().mapping), this)); });
    m_columns->setObjectName("bulkColumn");
    m_columns->setAccessibleName(tr("Column to map to"));
    m_vendors->setObjectName("bulkVendor");
    m_vendors->setAccessibleName(tr("Vendor to copy to"));
    m_vendors->setEditable(true);
    for (QComboBox* list : {m_columns, m_vendors})
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
}

void MappingsPage::fill()
{
    const Silver& silver = m_session.projectView()->silver();
    const Catalog& catalog = *silver.bronze->catalog;
    std::map<int64_t, int> tableOf;
    m_view->clearSelection();
    m_lines.clear();
    for (const BoardEntry& entry : boardEntries(silver, silver.scope)) {
        const Occurrence& last = entry.occurrences.back();
        if (entry.state == MappingState::Unmapped)
            m_lines.push_back(
                {{.dataset = silver.dataset, .vendor = entry.ref.vendor, .attribute = entry.ref.attribute},
                 last.table});
        for (const Mapping* mapping : silver.tables[last.table].mappings[last.attribute])
            tableOf[mapping->id] = last.table;
    }
    for (const Mapping& mapping : catalog.all<Mapping>())
        if (mapping.dataset == silver.dataset)
            m_lines.push_back({mapping, tableOf.contains(mapping.id) ? tableOf[mapping.id] : -1});

    m_model->removeRows(0, m_model->rowCount());
    m_model->setHorizontalHeaderLabels({tr("Vendor"), tr("Attribute"), tr("Column"), tr("Unit and factor"),
                                        tr("Applies to"), tr("Note"), tr("Mapped by")});
    for (const auto& [mapping, table] : m_lines) {
        const int column = silver.columnIndex(mapping.columnId);
        const QString reach = mapping.tableId != 0  ? tr("One table")
                              : mapping.feedId != 0 ? tr("One feed")
                              : table < 0           ? tr("No file yet")
                                                    : tr("All files");
        QList<QStandardItem*> items;
        for (const QString& text :
             {mapping.vendor, mapping.attribute,
              column >= 0       ? silver.columns[column]->name
              : mapping.id != 0 ? tr("(ignored)")
                                : tr("(unmapped)"),
              (mapping.unit + (mapping.factor.isEmpty() ? QString() : " × " + mapping.factor)).trimmed(), reach,
              mapping.notes, mapping.author + ' ' + mapping.mappedAt.left(10)})
            items << new QStandardItem(text.simplified());
        if (column < 0)
            items[2]->setForeground(colourOf(mapping.id == 0 ? Tone::Warning : Tone::Muted));
        m_model->appendRow(items);
    }

    const QVariant column = m_columns->currentData();
    const QString vendor = m_vendors->currentText();
    m_columns->clear();
    m_vendors->clear();
    for (const CanonicalColumn* one : silver.columns)
        m_columns->addItem(one->name, one->columnId);
    for (const Vendor& one : catalog.all<Vendor>())
        m_vendors->addItem(one.name);
    m_columns->setCurrentIndex(std::max(0, m_columns->findData(column)));
    m_vendors->setCurrentText(vendor);
}

std::vector<MappingsPage::Line> MappingsPage::selected() const
{
    std::vector<Line> lines;
    for (const QModelIndex& index : m_view->selectionModel()->selectedRows())
        lines.push_back(m_lines[m_shown->mapToSource(index).row()]);
    return lines;
}

Command MappingsPage::mapSelected() const
{
    return [lines = selected(), columnId = m_columns->currentData().toString()](Edit& edit) -> Status {
        // Each line is one mapping, so the attribute's others stay, and its unit and transforms go along.
        for (const Line& line : lines) {
            std::vector<Mapping> wanted = mappingsOf(edit.catalog(), attributeOf(line.mapping));
            std::erase_if(wanted, [&](const Mapping& one) {
                return one.columnId == line.mapping.columnId || one.columnId == columnId;
            });
            wanted.emplace_back(line.mapping).columnId = columnId;
            CUPEL_TRY(setMappings(edit, attributeOf(line.mapping), wanted));
        }
        edit.setName(tr("Map %1").arg(counted(std::ssize(lines), tr("%1 attribute"), tr("%1 attributes"))));
        return {};
    };
}

void MappingsPage::preview()
{
    m_whatIf.drop();
    m_overwritten->clear();
    std::vector<Mapping> mappings;
    std::ranges::transform(selected(), std::back_inserter(mappings), &Line::mapping);
    if (mappings.empty() || m_columns->currentIndex() < 0)
        return;
    const QString lost = describeOverwritten(m_session.projectView()->snapshot->catalog(), mappings,
                                             m_columns->currentData().toString());
    const QString text = (tr("Map to %1:").arg(m_columns->currentText()) + ' ' + lost).trimmed();
    m_overwritten->setText(text);
    setTone(m_overwritten, lost.isEmpty() ? Tone::Muted : Tone::Warning);
    m_whatIf.start([project = m_session.project(), dataset = m_session.dataset(),
                    command = mapSelected()](Job& job) { return whatIfMerged(*project, dataset, command, job); },
                   [this, text](const Result<WhatIf>& outcome) {
                       m_overwritten->setText(text + ' ' + (outcome ? outcome->text : outcome.error().text()));
                   });
}

void MappingsPage::changeSelected(const QString& name, const std::function<Status(Edit&, const Mapping&)>& change)
{
    apply([lines = selected(), name, change](Edit& edit) -> Status {
        for (const Line& line : lines)
            CUPEL_TRY(change(edit, line.mapping));
        edit.setName(name.arg(counted(std::ssize(lines), tr("%1 attribute"), tr("%1 attributes"))));
        return {};
    });
}

void MappingsPage::apply(const Command& command)
{
    m_session.apply(command, [outcome = QPointer(m_outcome)](const Result<Report>& report) {
        if (!outcome)
            return;
        outcome->setText(!report
                             ? report.error().text()
                             : (report->name.isEmpty() ? tr("Nothing changed.") : tr("Done: %1.").arg(report->name)) +
                                   ' ' + report->notices.join(' '));
        setTone(outcome, report ? Tone::Muted : Tone::Fatal);
    });
}

void MappingsPage::open()
{
    if (const std::vector<Line> lines = selected(); !lines.empty() && lines.front().mapping.id != 0)
        present(new MappingDialog(m_session, lines.front().mapping, lines.front().table, this));
    else
        m_outcome->setText(tr("Map it to a column first."));
}

} // namespace cupel::ui
